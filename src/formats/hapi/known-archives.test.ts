import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { HpiError } from "../../bytes/error.ts";
import { concatBytes, memorySink, memorySource } from "../../bytes/source.ts";
import { groupBy } from "../../collections/collections.ts";
import { readPlainly } from "../../dev/testing/plain-archive.ts";
import { FIXTURES, hasSamples, readEntryTable, SAMPLES, sha256 } from "../../dev/testing/samples.ts";
import type { ArchiveEntry } from "./archive.ts";
import { contentsOf } from "./entry-source.ts";
import { openArchive } from "./open-archive.ts";
import { readFile, readWholeFiles } from "./read-files.ts";
import { verifyFiles } from "./verify.ts";
import { writeArchive } from "./write-archive.ts";

const open = (folder: string, name: string) =>
  openArchive(memorySource(readFileSync(join(folder, name))), name);

/** In at least two ranges, none of which ends where a chunk does. */
async function readByRange(entry: ArchiveEntry) {
  const source = contentsOf(entry);
  const step = Math.min(50_001, Math.ceil(entry.size / 2));
  const parts = [];
  for (let at = 0; at < entry.size; at += step)
    parts.push(await source.read(at, Math.min(step, entry.size - at)));
  return concatBytes(parts);
}

function testTable(folder: string, rows: ReturnType<typeof readEntryTable>) {
  const archives = [...groupBy(rows, (row) => row.archive)];

  test.each(archives)("%s reads whole and by range, and verifies", async (name, expected) => {
    const { entries } = await open(folder, name);
    const found = [];
    for await (const read of readWholeFiles(entries)) {
      if (read.error) throw read.error;
      found.push({ archive: name, path: read.file.path, size: read.file.size, hash: sha256(read.bytes) });
      expect(sha256(await readByRange(read.file))).toBe(sha256(read.bytes));
    }
    const byPath = (list: typeof rows) => list.toSorted((a, b) => (a.path < b.path ? -1 : 1));
    expect(byPath(found)).toEqual(byPath(expected));
    expect((await verifyFiles(entries)).damaged).toEqual([]);
  });

  test.each(archives)("%s repacks to what a plain reader agrees with", async (name, expected) => {
    const { entries, emptyFolders, version } = await open(folder, name);
    const options = version === 1 ? ({ method: "zlib" } as const) : ({ format: "v2" } as const);
    const result = await writeArchive({ files: entries, emptyFolders }, memorySink(), options);
    const hashes = readPlainly(await result.read(0, result.size)).map(({ bytes }) => sha256(bytes));
    expect(hashes.sort()).toEqual(expected.map(({ hash }) => hash).sort());
    const repacked = await openArchive(result, name);
    expect(repacked.entries.map(({ path }) => path)).toEqual(entries.map(({ path }) => path));
    expect(repacked.emptyFolders).toEqual(emptyFolders);
  });
}

describe.skipIf(!hasSamples)("the real samples", () => {
  const rows = hasSamples ? readEntryTable(join(SAMPLES, "entries.tsv")) : [];
  test("have 2,813 entries", () => expect(rows).toHaveLength(2813));
  testTable(SAMPLES, rows);
});

describe("odd archives", () => {
  const folder = join(FIXTURES, "odd");
  const rows = readEntryTable(join(FIXTURES, "odd.entries.tsv"));
  testTable(folder, rows);

  test("only empty.ufo has no entries", async () => {
    expect(readdirSync(folder).filter((name) => !rows.some((row) => row.archive === name))).toEqual([
      "empty.ufo",
    ]);
    expect(await open(folder, "empty.ufo")).toMatchObject({
      entries: [],
      emptyFolders: [],
      hasTrailer: true,
    });
  });

  test.each([
    ["no-adler.ufo", /has no Adler-32/],
    ["wrong-adler.ufo", /Adler-32 is 0x\w{8} but/],
  ])("%s earns a remark", async (name, remark) => {
    const { remarks } = await verifyFiles((await open(folder, name)).entries);
    expect(remarks[0].remark.message).toMatch(remark);
  });
});

describe("broken archives", () => {
  const folder = join(FIXTURES, "broken");
  const directories = {
    "directory-doubling.ufo": /folder record at byte \d+ is reached twice/,
    "directory-huge-count.ufo": /a list of \d+ entries .* lies outside the directory/,
    "directory-huge-size.ufo": /directory ends at byte \d+, but the file has 2251 bytes/,
    "directory-loop.ufo": /folder record at byte \d+ is reached twice/,
  };
  const files = {
    "file-checksum.ufo": /checksum is 0x\w{8} but its bytes sum to/,
    "file-declares-4gb.ufo": /declares [\d,]+ bytes, more than [\d,]+ packed bytes could hold/,
    "file-inflates-too-far.ufo": /unpacks to more than its declared/,
    "file-lz77-cut.ufo": /LZ77 data ends early/,
    "file-truncated.ufo": /cut short/,
  };

  test("are all tried", () =>
    expect(readdirSync(folder).sort()).toEqual(Object.keys({ ...directories, ...files })));

  test.each(Object.entries(directories))("%s is refused", async (name, cause) => {
    const error = (await open(folder, name).catch((thrown: unknown) => thrown)) as HpiError;
    expect(error).toMatchObject({ code: "bad-directory", message: `${name}: ${error.reason}` });
    expect(error.reason).toMatch(cause);
  });

  test.each(Object.entries(files))("%s loses only bad.txt", async (name, cause) => {
    const { entries, hasTrailer } = await open(folder, name);
    const [good, bad] = ["good.txt", "bad.txt"].map((path) => entries.find((entry) => entry.path === path)!);
    expect(hasTrailer).toBe(name !== "file-truncated.ufo");
    expect(await readFile(good)).toHaveLength(good.size);

    const { damaged } = await verifyFiles(entries);
    expect(damaged.map(({ file }) => file.path)).toEqual(["bad.txt"]);
    const { reason } = damaged[0].error;
    expect(reason).toMatch(cause);
    const failure = { code: "damaged", message: `${name}: bad.txt: ${reason}` };
    await expect(readFile(bad)).rejects.toMatchObject(failure);
    await expect(contentsOf(bad).read(1, bad.size - 1)).rejects.toMatchObject(failure);
    await expect(writeArchive({ files: entries }, memorySink(), { method: "stored" })).rejects.toMatchObject(
      failure,
    );
  });
});
