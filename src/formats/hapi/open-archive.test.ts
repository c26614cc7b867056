import { expect, test } from "vitest";
import { u32 } from "../../bytes/byte-writer.ts";
import { concatBytes, failingSource, memorySource, sourceChanged } from "../../bytes/source.ts";
import { encodeText } from "../../bytes/text.ts";
import { headerV1, oneFileV1, openBytes, packContents, recordV1 } from "../../dev/testing/made-archives.ts";
import { inspectArchive, startsLikeArchive } from "./open-archive.ts";
import { packFiles } from "./pack-files.ts";

const padded = (start: string) => encodeText(start.padEnd(64, "\0"));

test.each([
  ["HAPIBANK", "saved-game", "it is a saved game, which holds no files"],
  ["BANK", "saved-game", "it is a saved game, which holds no files"],
  ["PK\x03\x04", "not-an-archive", "it is a zip file, not a game archive"],
  ["hapi", "not-an-archive", "it does not start with HAPI"],
  ["HAPI\0\0\x03\0", "version", "its version, 0x00030000, belongs to neither game"],
])("says what a file that starts with %j is", async (start, code, reason) => {
  await expect(openBytes(padded(start))).rejects.toMatchObject({ code, message: `test.ufo: ${reason}` });
});

test("knows an archive or a saved game by its first bytes", async () => {
  const sources = ["HAPI", "BANK", "HAP", "RIFF"].map((start) => memorySource(encodeText(start)));
  expect(await Promise.all(sources.map(startsLikeArchive))).toEqual([true, true, false, false]);
});

test.each(["v1", "v2"] as const)(
  "refuses a %s archive cut anywhere before its directory ends",
  async (format) => {
    const bytes = await packContents({ "units/a.fbi": "" }, { format });
    for (let length = 0; length < bytes.length - 36; length++) {
      const code = length < 20 ? "not-an-archive" : "bad-directory";
      await expect(openBytes(bytes.subarray(0, length))).rejects.toMatchObject({ code, source: "test.ufo" });
    }
  },
);

test("says that a version 2 header is cut short", async () => {
  const bytes = await packContents({}, { format: "v2" });
  await expect(openBytes(bytes.subarray(0, 22))).rejects.toThrow(
    "at 22 bytes it is cut short: download it again",
  );
});

test.each([
  ["Copyright 1997 Cavedog Entertainment", true],
  ["Packed by me. Copyright \0\n\xff! Cavedog Entertainment", true],
  ["Copyright 1997 Cavedog Entertainment\n", false],
  ["copyright 1997 Cavedog Entertainment", false],
  ["", false],
])("opens an archive that ends in %j", async (end, hasTrailer) => {
  for (const gap of [0, 100_000]) {
    const archive = await openBytes(concatBytes([oneFileV1(0, 0), new Uint8Array(gap), encodeText(end)]));
    expect([archive.hasTrailer, archive.entries.length]).toEqual([hasTrailer, 1]);
  }
});

test.each([
  ["the root in the header", 16, 4, "a folder record at byte 4 lies inside the header"],
  ["a name in the header", 28, 0, "the name at byte 0 reaches outside the directory"],
  ["a name past the end", 28, 48, "the name at byte 48 reaches outside the directory"],
  ["a file record past the end", 32, 40, "a file record (9 bytes at byte 40) lies outside the directory"],
])("refuses %s", async (_, field, value, reason) => {
  const bytes = concatBytes([oneFileV1(0, 0), new Uint8Array(100)]);
  bytes.set(u32(value), field);
  await expect(openBytes(bytes)).rejects.toThrow(reason);
});

test("refuses folders that multiply their entries by sharing one list", async () => {
  const count = 500;
  const [folders, list, file] = [28 + 9 * count, 28 + 17 * count, 28 + 26 * count];
  const each = (make: (index: number) => Uint8Array) =>
    Array.from({ length: count }, (_, index) => make(index));
  const bytes = concatBytes([
    headerV1(file + 9),
    u32(count, 28),
    ...each((index) => recordV1(file, folders + 8 * index, 1)),
    ...each(() => u32(count, list)),
    ...each(() => recordV1(file, file, 0)),
    recordV1(0, 0, 0),
  ]);
  await expect(openBytes(bytes)).rejects.toThrow("more entries than the directory has room for");
});

test("lists folders that repeat a name", async () => {
  const bytes = Buffer.from(await packContents({ "one/a": "", "two/b": "" }, { key: 0 }));
  bytes.write("ONE", bytes.indexOf("two"));
  expect((await openBytes(bytes)).twinFolders).toEqual(["ONE"]);
});

test("tells what it learned of an archive that it could not open", async () => {
  const bytes = await packContents({ a: "text" });
  bytes.set(u32(1e6), 8);
  const inspection = await inspectArchive(memorySource(bytes), "a.ufo");
  expect(inspection).toMatchObject({ version: 1, hasTrailer: true, error: { code: "bad-directory" } });
  const { error } = await inspectArchive(failingSource(sourceChanged()), "gone.ufo");
  expect(error).toMatchObject({ code: "source-changed", source: "gone.ufo" });
});

test.each([
  [1024 * 1024, 1],
  [4096, 3],
])("where a read costs %i bytes, a directory takes %i", async (readCost, expectedReads) => {
  const paths = Array.from({ length: 200 }, (_, index) => `units/unit${index}.fbi`);
  const bytes = await packFiles(paths.map((path) => ({ path, bytes: encodeText(path) })));
  let reads = 0;
  const read = (offset: number, length: number) => (reads++, memorySource(bytes).read(offset, length));
  const { archive } = await inspectArchive({ size: bytes.length, readCost, read }, "a.ufo");
  expect([archive?.hasTrailer, archive?.entries.map(({ path }) => path).sort()]).toEqual([
    true,
    paths.toSorted(),
  ]);
  expect(reads).toBe(expectedReads);
});
