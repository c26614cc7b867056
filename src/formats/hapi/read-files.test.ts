import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { u32 } from "../../bytes/byte-writer.ts";
import { concatBytes, failingSource, sourceChanged } from "../../bytes/source.ts";
import { decodeText, encodeText } from "../../bytes/text.ts";
import {
  oneFileV1,
  openBytes,
  openDamaged,
  packContents,
  sparseSource,
} from "../../dev/testing/made-archives.ts";
import { noise } from "../../dev/testing/packable-bytes.ts";
import { plainChunk, plainCipher } from "../../dev/testing/plain-codecs.ts";
import { sha256 } from "../../dev/testing/samples.ts";
import { cancelled, type Progress } from "../../jobs/job.ts";
import { readPacking } from "./entry-layout.ts";
import { contentsOf } from "./entry-source.ts";
import { openArchive } from "./open-archive.ts";
import { CHECKSUM_MISMATCH, readFile, readWholeFiles } from "./read-files.ts";
import { INLINE_WORK } from "./runner.ts";
import { verifyFiles } from "./verify.ts";

const MB = 1024 * 1024;
const LZ77_CHUNK = plainChunk(1, Buffer.from("e861626317002dd500a1000000", "hex"), 23);
const readOnlyFile = async (bytes: Uint8Array) =>
  decodeText(await readFile((await openBytes(bytes)).entries[0]));

describe("an archive laid out by hand", () => {
  test.each([
    [0x7d, 0xf5],
    [0xa6, 0x9a],
    [0xbf, 0xfe],
  ])("with key %i is ciphered with %i", async (key, mask) => {
    const plain = concatBytes([oneFileV1(23, 1), u32(LZ77_CHUNK.length), LZ77_CHUNK]);
    const bytes = plain.map((byte, position) => (position < 20 ? byte : byte ^ mask ^ position));
    bytes[12] = key;
    expect(await readOnlyFile(bytes)).toBe("abcabcabcabc--------abc");
  });

  test("is decoded by each chunk's method, whatever the file's says", async () => {
    const chunks = [plainChunk(2, deflateSync("x".repeat(65536)), 65536), LZ77_CHUNK];
    const table = u32(...chunks.map(({ length }) => length));
    const text = await readOnlyFile(concatBytes([oneFileV1(65536 + 23, 2), table, ...chunks]));
    expect(text.slice(65533)).toBe("xxxabcabcabcabc--------abc");
  });

  test("in version 2 is held to its checksum, however it is read whole", async () => {
    const withChecksum = (checksum: number) =>
      concatBytes([
        encodeText("HAPI"),
        u32(0x20000, 44, 44, 41, 3, 32, 0),
        encodeText("123456789\0f\0"),
        u32(0, 0xdeadbeef, 0, 20, 1, 1, 32, 9, 0, 1234, checksum),
      ]);
    expect(await readOnlyFile(withChecksum(0x41d131dd))).toBe("123456789");
    const [entry] = (await openBytes(withChecksum(0x41d131de))).entries;
    expect(entry.date).toBe(1234);
    await expect(readFile(entry)).rejects.toThrow(`test.ufo: f: ${CHECKSUM_MISMATCH}`);
    await expect(contentsOf(entry).read(0, 9)).rejects.toThrow(CHECKSUM_MISMATCH);
    expect((await verifyFiles([entry])).damaged).toHaveLength(1);
  });
});

describe("reading by range", () => {
  test("takes under 40 KB for the last file of 3 GB", async () => {
    const [offset, key] = [3 * 1024 * MB + 5, 0xbf];
    const data = plainCipher(concatBytes([u32(LZ77_CHUNK.length), LZ77_CHUNK]), offset, key);
    const directory = oneFileV1(23, 1, offset);
    directory.set(plainCipher(directory.subarray(20), 20, key), 20);
    directory[12] = key;
    const source = sparseSource(offset + data.length, { 0: directory, [offset]: data });
    const { entries } = await openArchive(source, "big.ufo");
    expect(decodeText(await readFile(entries[0]))).toBe("abcabcabcabc--------abc");
    expect(source.bytesRead).toBeLessThan(40_000);
  });

  test.each(["lz77", "zlib", "stored"] as const)("touches only the %s chunks of a range", async (method) => {
    const plain = noise(3 * MB);
    const bytes = await packContents({ big: plain }, { method });
    const source = sparseSource(bytes.length, { 0: bytes });
    const { entries } = await openArchive(source, "big.ufo");
    expect(await contentsOf(entries[0]).read(2 * MB - 5, 10)).toEqual(plain.slice(2 * MB - 5, 2 * MB + 5));
    expect(source.bytesRead).toBeLessThan(200_000);
  });

  test.each(["v1", "v2"] as const)("reads 2,000 small %s files in a few reads", async (format) => {
    const contents = Object.fromEntries(Array.from({ length: 2000 }, (_, n) => [`f${n}`, noise(1500, n)]));
    const bytes = await packContents(contents, { format });
    const source = sparseSource(bytes.length, { 0: bytes });
    const { entries } = await openArchive(source, "many.ufo");
    expect((await verifyFiles(entries)).damaged).toEqual([]);
    expect(source.reads).toBeLessThan(10);
    expect(source.bytesRead).toBeLessThan(bytes.length * 1.05);
  });

  test("names the file when a range or a record is wrong", async () => {
    const [entry] = (await openBytes(oneFileV1(10, 7))).entries;
    await expect(contentsOf(entry).read(5, 6)).rejects.toThrow("test.ufo: f: cut short");
    await expect(readPacking(entry)).rejects.toThrow("test.ufo: f: its method, 7, is unknown");
  });
});

test("damage ends one file, in any order and among files from anywhere", async () => {
  const contents = { a: noise(100), long: noise(3 * MB), empty: new Uint8Array(0), z: noise(70_000) };
  const { entries } = await openDamaged(await packContents(contents), ["long"], MB);
  const gone = { path: "gone", size: 5, source: failingSource(sourceChanged()) };
  const found = [];
  for await (const read of readWholeFiles([...entries, gone, ...entries.toReversed()])) {
    found.push(read.error ? `${read.error.path!} ${read.error.code}` : sha256(read.bytes));
  }
  const expected = [sha256(contents.a), "long damaged", sha256(contents.empty), sha256(contents.z)];
  expect(found).toEqual([...expected, "gone source-changed", ...expected.toReversed()]);
});

test.each([
  [{ method: "stored" }, "stored"],
  [{ method: "lz77" }, "lz77"],
  [{ format: "v2" }, "zlib"],
] as const)("tells how a file packed with %j lies", async (options, method) => {
  const [first, second] = (await openBytes(await packContents({ a: "ab".repeat(70_000), b: "b" }, options)))
    .entries;
  expect(await readPacking(first)).toEqual({ method, packedSize: second.offset - first.offset });
});

test("reports progress up to the total, and stops reading when cancelled", async () => {
  const source = sparseSource(48 + 20 * MB, { 0: oneFileV1(20 * MB, 0) });
  const { entries } = await openArchive(source, "big.ufo");
  const reports: Progress[] = [];
  const report = (progress: Progress) => void reports.push(progress);
  await verifyFiles(entries, { ...INLINE_WORK, job: { report, pause: () => Promise.resolve() } });
  expect(reports.map(({ done }) => done / MB)).toEqual(Array.from({ length: 20 }, (_, index) => index + 1));

  source.bytesRead = 0;
  const job = { report, pause: () => Promise.reject(cancelled()) };
  await expect(readFile(entries[0], { ...INLINE_WORK, job })).rejects.toMatchObject({
    code: "cancelled",
  });
  expect(source.bytesRead).toBeLessThan(4 * MB);
});

test("whole files that lie across reads keep their bytes", async () => {
  const sizes = [10, 700_000, 700_001, 0, 5 * MB + 3, 65_536, 900_000, 7];
  const contents = sizes.map((size, index) => noise(size + index).subarray(index));
  const { entries } = await openBytes(
    await packContents(Object.fromEntries(contents.map((bytes, index) => [`f${index}`, bytes]))),
  );
  const kept = [];
  for await (const read of readWholeFiles(entries)) {
    if (read.error) throw read.error;
    kept.push(read.bytes);
  }
  expect(kept.map(sha256)).toEqual(contents.map(sha256));
});

test("the files of many archives come in the order asked for", async () => {
  const texts = Array.from({ length: 50 }, (_, index) => `text ${index}`);
  const archives = await Promise.all(
    texts.map(async (text) => openBytes(await packContents({ a: text, b: "!" }))),
  );
  const read = [];
  for await (const each of readWholeFiles(archives.flatMap(({ entries }) => entries)))
    read.push(each.error ?? decodeText(each.bytes));
  expect(read).toEqual(texts.flatMap((text) => [text, "!"]));
});
