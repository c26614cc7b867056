import { describe, expect, test, vi } from "vitest";
import { u32 } from "../../bytes/byte-writer.ts";
import { concatBytes, memorySink } from "../../bytes/source.ts";
import { encodeText } from "../../bytes/text.ts";
import {
  headerV1,
  nestedV1,
  oneFileV1,
  openBytes,
  packContents,
  sparseSource,
} from "../../dev/testing/made-archives.ts";
import { plainChunk } from "../../dev/testing/plain-codecs.ts";
import type { GameFile } from "./archive.ts";
import { contentsOf } from "./entry-source.ts";
import { loadKernelMemory } from "./kernel/kernel-memory.ts";
import { LIMITS } from "./limits.ts";
import { openArchive } from "./open-archive.ts";
import { plainFile } from "./pack-files.ts";
import { readFile, readWholeFiles } from "./read-files.ts";
import { writeArchive, type ArchiveContents } from "./write-archive.ts";

const GB = 1024 ** 3;
const headerV2 = (...blocks: number[]) => concatBytes([encodeText("HAPI"), u32(0x20000, ...blocks, 32, 0)]);
const refusal = (reason: string) => ({ code: "limit", reason: expect.stringContaining(reason) as string });

/** `start` opens 2 GB of zeros, of which next to nothing may be read. */
async function expectRefusal(
  start: Uint8Array,
  expected: object,
  use?: (file: GameFile) => Promise<unknown>,
) {
  const source = sparseSource(2 * GB, { 0: start });
  await expect(openArchive(source, "big.ufo").then(({ entries }) => use?.(entries[0]))).rejects.toMatchObject(
    expected,
  );
  expect(source.bytesRead).toBeLessThan(100_000);
}

describe("reading refuses", () => {
  const tooLarge = LIMITS.directoryBytes + 1;

  test("a large directory or name block, packed or not", async () => {
    const reason = "(67,108,865 bytes) is over the limit of 67,108,864 bytes";
    await expectRefusal(headerV1(tooLarge), refusal(`the directory ${reason}`));
    await expectRefusal(headerV2(32, tooLarge, 32, 1), refusal(`the directory ${reason}`));
    await expectRefusal(headerV2(32, 20, 32, tooLarge), refusal(`the name block ${reason}`));
    const packed = concatBytes([headerV2(32, 20, 52, 1), plainChunk(2, new Uint8Array(1), tooLarge)]);
    await expectRefusal(packed, refusal(`the directory ${reason}`));
  });

  test.each([
    ["the number of entries is over the limit of 1,000,000", 0, LIMITS.entries + 1, 1],
    ["the depth of folders is over the limit of 64", LIMITS.depth + 1, 1, 1],
    ["the length of a name is over the limit of 1,024", 0, 1, LIMITS.nameLength + 1],
    ["the length of all paths together", LIMITS.depth, 3000, LIMITS.nameLength],
  ])("where %s", async (reason, depth, count, nameLength) => {
    await expect(openBytes(nestedV1(depth, count, nameLength))).rejects.toMatchObject(refusal(reason));
  });

  test("a size that the packed bytes could not hold", async () => {
    const reason = expect.stringContaining("packed bytes could hold") as string;
    const tinyChunks = concatBytes([oneFileV1(GB / 4, 1), u32(...new Array<number>(4096).fill(19))]);
    await expectRefusal(tinyChunks, { code: "damaged", reason }, (file) =>
      contentsOf(file).read(1, file.size - 1),
    );
    const block = concatBytes([
      headerV2(32, 20, 52, 1),
      plainChunk(2, new Uint8Array(1), 20 * LIMITS.expansion + 1),
    ]);
    await expectRefusal(block, { code: "bad-directory", reason });
  });

  test("a large version 2 chunk", async () => {
    const records = u32(0, 0, 0, 20, 1, 0, 76, LIMITS.chunkBytes + 1, 1_000_000, 0, 0);
    await expectRefusal(concatBytes([headerV2(32, 44, 76, 1), records]), refusal("its one chunk"), readFile);
  });

  test("to hold a large file in memory, by any route", async () => {
    const start = oneFileV1(LIMITS.wholeFileBytes + 2, 0);
    await expectRefusal(start, refusal("a file that is read into memory"), readFile);
    await expectRefusal(start, refusal("a range that is read into memory"), (file) =>
      contentsOf(file).read(1, file.size - 1),
    );

    const source = sparseSource(2 * GB, {});
    const large = { path: "large", size: source.size, source };
    const small = plainFile({ path: "small", bytes: new Uint8Array(1) });
    const found = [];
    for await (const { file, error } of readWholeFiles([large, small, large, large, small, large])) {
      found.push(error?.code ?? file.path);
    }
    expect([found, source.reads]).toEqual([["limit", "small", "limit", "limit", "small", "limit"], 0]);
  });

  test("a chunk that there is no memory for", () => {
    expect(() => loadKernelMemory(new Uint8Array(0), 4 * GB)).toThrow(
      "not enough memory for a chunk that needs 4.0 GB",
    );
  });
});

describe("writing refuses, before it reads or writes,", () => {
  const source = sparseSource(4 * GB, {});
  const file = (path: string, size = 1) => ({ path, size, source });
  const longest = new Array<string>(LIMITS.depth + 1).fill("n".repeat(LIMITS.nameLength));
  const many = (count: number, path: string) => new Array<GameFile>(count).fill(file(path));

  test.each<[string, () => ArchiveContents]>([
    ["the number of entries", () => ({ files: many(LIMITS.entries + 1, "a") })],
    // The folder is an entry too.
    ["the number of entries", () => ({ files: many(LIMITS.entries, "a/b") })],
    ["the depth of folders", () => ({ files: [file([...longest, "a"].join("/"))] })],
    ["the depth of folders", () => ({ files: [], emptyFolders: [longest] })],
    ["the length of a name", () => ({ files: [file(`${longest[0]}n`)] })],
    ["the length of all paths together", () => ({ files: many(2100, longest.join("/")) })],
    ["the directory", () => ({ files: many(65_000, longest[0]) })],
    ["the archive", () => ({ files: [file("a", 4 * GB)] })],
    ["the archive", () => ({ files: [file("a", 2 * GB), file("b", 2 * GB)] })],
  ])("past the limit on %s", async (reason, contents) => {
    const sink = { ...memorySink(), write: vi.fn() };
    await expect(writeArchive(contents(), sink, { method: "stored" })).rejects.toMatchObject(refusal(reason));
    expect([source.reads, sink.write.mock.calls.length]).toEqual([0, 0]);
  });

  test.each(["v1", "v2"] as const)("but not the deepest and longest path, in %s", async (format) => {
    const { entries } = await openBytes(await packContents({ [longest.join("/")]: "" }, { format }));
    expect(entries[0].path).toBe(longest.join("/"));
  });
});
