import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { foldCase } from "../../bytes/letter-case.ts";
import { memorySink } from "../../bytes/source.ts";
import { decodeText } from "../../bytes/text.ts";
import { archiveContents } from "../../dev/testing/archive-contents.ts";
import { openBytes, packContents } from "../../dev/testing/made-archives.ts";
import { noise, packableBytes } from "../../dev/testing/packable-bytes.ts";
import { readPlainly } from "../../dev/testing/plain-archive.ts";
import { sha256 } from "../../dev/testing/samples.ts";
import { METHODS } from "./archive.ts";
import { openArchive } from "./open-archive.ts";
import { packFiles, plainFile, type FileInMemory } from "./pack-files.ts";
import { writeArchive, type PackOptions } from "./write-archive.ts";

const PACKINGS: PackOptions[] = [
  ...METHODS.map((method) => ({ method })),
  { format: "v2", method: "zlib" },
  { format: "v2", method: "stored" },
];

const listing = (files: FileInMemory[]) => files.map(({ path, bytes }) => `${path} ${sha256(bytes)}`);

/** What our reader finds, once the plain reader has found the same. */
async function readTwice(archive: Uint8Array) {
  const ours = listing(await archiveContents(archive, "test.ufo"));
  const plain = readPlainly(archive).map(({ path, bytes }) => ({
    path: decodeText(Buffer.from(path, "latin1")),
    bytes,
  }));
  expect(listing(plain)).toEqual(ours);
  return ours;
}

test.each(METHODS)("every key works with %s", async (method) => {
  const files = [{ path: "units/a.fbi", bytes: noise(300) }];
  for (let key = 0; key <= 254; key++) {
    const archive = await packFiles(files, { method, key });
    expect(archive[12]).toBe(key);
    expect(await readTwice(archive)).toEqual(listing(files));
  }
});

describe.each(PACKINGS)("%j", (packing) => {
  test("keeps files whose sizes lie at the edges of chunks and of reads", async () => {
    const sizes = [0, 1, 4096, 65_535, 65_536, 65_537, 131_072, 0, 2 ** 20 - 1, 2 ** 20, 2 ** 20 + 1, 0];
    const files = sizes.map((size, index) => ({
      path: `f${index}`,
      bytes: noise(size, index).fill(7, size >> 3),
    }));
    expect(await readTwice(await packFiles(files, packing))).toEqual(listing(files));
  });

  test("keeps any files, and gives the same bytes each time", async () => {
    const awkward = fc.constantFrom("..", ".", "", "CON", "a\\b", "what?", "__proto__", " ", "é", "É", "€");
    const anyBytes = fc
      .uint8Array({ min: 1, maxLength: 8 })
      .map((bytes) => decodeText(bytes).replaceAll("/", "_"));
    const name = fc.oneof(fc.constantFrom("a", "A", "units"), awkward, anyBytes);
    const file = fc.record({
      path: fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join("/")),
      bytes: fc.oneof(packableBytes(9000), fc.constantFrom(new Uint8Array(0), noise(50))),
    });
    const key = packing.format === "v2" ? fc.constant(0) : fc.nat(254);
    const property = fc.asyncProperty(
      fc.array(file),
      key,
      fc.boolean(),
      async (files, key, shareIdentical) => {
        const options = { ...packing, key, shareIdentical };
        const archive = await packFiles(files, options);
        const found = await readTwice(archive);
        // A folder takes the spelling that it first had.
        expect(found.map(foldCase).sort()).toEqual(listing(files).map(foldCase).sort());
        expect(sha256(await packFiles(files, options))).toBe(sha256(archive));
        const repacked = await writeArchive(
          { files: (await openBytes(archive)).entries },
          memorySink(),
          options,
        );
        expect(sha256(await repacked.read(0, repacked.size))).toBe(sha256(archive));
      },
    );
    await fc.assert(property, { seed: 1997, numRuns: 40 });
  });

  test("keeps empty folders, and names that hold a slash", async () => {
    const file = { ...plainFile({ path: "a/b/c/d", bytes: noise(3) }), names: ["a/b", "c/d"] };
    const emptyFolders = [["x"], ["y", "z/"]];
    const archive = await openArchive(
      await writeArchive({ files: [file], emptyFolders }, memorySink(), packing),
      "",
    );
    expect([archive.entries[0].names, archive.emptyFolders]).toEqual([file.names, emptyFolders]);
  });

  test("stores identical files once, if asked", async () => {
    const contents = { a: noise(900, 1), b: noise(900, 2), "in/c": noise(900, 1) };
    for (const shareIdentical of [false, true]) {
      const [a, b, c] = readPlainly(await packContents(contents, { ...packing, shareIdentical }));
      expect([b.offset === a.offset, c.offset === a.offset]).toEqual([false, shareIdentical]);
      expect(sha256(c.bytes)).toBe(sha256(contents.a));
    }
  });

  test("takes one file that is listed twice", async () => {
    const file = { path: "a", bytes: noise(100) };
    const files = new Array(2).fill(plainFile(file));
    const result = await writeArchive({ files }, memorySink(), packing);
    expect(await readTwice(await result.read(0, result.size))).toEqual(listing([file, file]));
  });
});

test.each([
  ["v1", ["z", "Units/twin", "Units/TWIN", "Units/b", "a", "É/x", "é/x"]],
  ["v2", ["z", "a", "Units/twin", "Units/TWIN", "Units/b", "É/x", "é/x"]],
] as const)(
  "%s keeps the order and case twins, and merges folders by ASCII case",
  async (format, expected) => {
    const paths = ["z", "Units/twin", "a", "UNITS/TWIN", "É/x", "units/b", "é/x"];
    const archive = await packContents(Object.fromEntries(paths.map((path) => [path, path])), { format });
    expect((await openBytes(archive)).entries.map(({ path }) => path)).toEqual(expected);
  },
);

test("version 1 is by default LZ77 with key 0xBF", async () => {
  const archive = await packContents({ a: "text" });
  expect([archive[12], readPlainly(archive)[0].methods]).toEqual([0xbf, [1]]);
});

test("version 2 keeps dates, and stores what does not shrink or is over 8 MB", async () => {
  const files = [
    { path: "shrinks", bytes: new Uint8Array(3_000_000).fill(1), date: 930_000_000 },
    { path: "noise", bytes: noise(100_000), date: -5 },
    { path: "large", bytes: new Uint8Array(8 * 2 ** 20 + 1).fill(2) },
  ];
  const found = readPlainly(await packFiles(files, { format: "v2" }));
  expect(listing(found)).toEqual(listing(files));
  expect(found.map(({ methods }) => methods)).toEqual([[2], [], []]);
  expect(found.map(({ date }) => date)).toEqual([930_000_000, 0, 0]);
});
