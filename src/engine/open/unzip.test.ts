import { zipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { concatBytes, equalBytes, memorySource } from "../../bytes/source.ts";
import { noise } from "../../dev/testing/packable-bytes.ts";
import { SILENT_JOB } from "../../jobs/job.ts";
import { memoryOutput } from "../output.ts";
import { unpackFiles } from "./unpack.ts";

async function open(bytes: Uint8Array) {
  const source = memorySource(bytes);
  const read = vi.spyOn(source, "read");
  const { files, damage } = await unpackFiles(
    { path: "a.zip", size: bytes.length, source },
    memoryOutput,
    SILENT_JOB,
  );
  return { files, damage, reads: read.mock.calls.length };
}

const texts = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `${index}.txt`,
      Buffer.from(`unit ${index};`.repeat(index % 40)),
    ]),
  );

test.each([
  ["stored", 0, 0],
  ["deflated", 6, 0],
  ["after a self-extractor", 6, 5000],
] as const)("small files share their reads: %s", async (_, level, prefix) => {
  const contents = texts(2000);
  const { files, damage, reads } = await open(
    concatBytes([new Uint8Array(prefix), zipSync(contents, { level })]),
  );
  expect(damage).toEqual([]);
  const unzipped = await Promise.all(
    files.map(async ({ source, size }) => Buffer.from(await source.read(0, size))),
  );
  expect(unzipped.map(String)).toEqual(Object.values(contents).map(String));
  expect(reads).toBeLessThan(30);
});

test("large files lie whole between small ones", async () => {
  const contents = {
    a: noise(10),
    b: noise(700_000),
    c: noise(100_000),
    d: new Uint8Array(900_000),
    e: noise(7),
  };
  const { files } = await open(zipSync(contents));
  for (const [index, bytes] of Object.values(contents).entries())
    expect(equalBytes(await files[index].source.read(0, files[index].size), bytes)).toBe(true);
});

test.each([0, 6] as const)(
  "a changed byte in a small file is damage to it alone (level %d)",
  async (level) => {
    const zip = zipSync(
      { a: Buffer.from("the first file ".repeat(9)), b: Buffer.from("the second") },
      { level },
    );
    zip[35] ^= 4;
    const { files, damage } = await open(zip);
    expect(damage).toEqual([expect.stringMatching(/^a: /)]);
    await expect(files[0].source.read(0, 1)).rejects.toThrow("could not be unpacked from a.zip");
    expect(Buffer.from(await files[1].source.read(0, 10)).toString()).toBe("the second");
  },
);
