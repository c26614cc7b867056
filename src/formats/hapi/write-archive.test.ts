import { deflateSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { u32 } from "../../bytes/byte-writer.ts";
import { concatBytes, memorySink, memorySource, type ByteSink } from "../../bytes/source.ts";
import { archiveContents } from "../../dev/testing/archive-contents.ts";
import { oneFileV1, openBytes, openDamaged, packContents } from "../../dev/testing/made-archives.ts";
import { noise } from "../../dev/testing/packable-bytes.ts";
import { readPlainly } from "../../dev/testing/plain-archive.ts";
import { plainChunk } from "../../dev/testing/plain-codecs.ts";
import { sha256 } from "../../dev/testing/samples.ts";
import { cancelled } from "../../jobs/job.ts";
import { plainFile } from "./pack-files.ts";
import { INLINE_WORK } from "./runner.ts";
import { DamagedFilesError } from "./verify.ts";
import { writeArchive, type PackOptions } from "./write-archive.ts";

const TEXT = "the same words, ".repeat(100);
const watchedSink = (sink = memorySink()) => ({ ...sink, discard: vi.fn(() => sink.discard()) });

describe("a chunk", () => {
  // Neither of these shrinks, so a result that is larger than the text holds a copy.
  const zlib = deflateSync(TEXT, { level: 0 });
  const literals = Buffer.from(`${TEXT.replace(/.{8}/g, "\0$&")}\x01\0\0`);

  test.each([
    ["LZ77 is copied", 1, literals, "lz77", true],
    ["zlib is copied", 2, zlib, "zlib", true],
    ["another method is packed again", 2, zlib, "lz77", false],
    ["zlib with no Adler-32 is packed again", 2, zlib.subarray(0, -4), "zlib", false],
  ] as const)("of %s", async (_, methodByte, body, method, isCopied) => {
    const chunk = plainChunk(methodByte, body, TEXT.length, false);
    const { entries } = await openBytes(
      concatBytes([oneFileV1(TEXT.length, methodByte), u32(chunk.length), chunk]),
    );
    const result = await writeArchive({ files: entries }, memorySink(), { method });
    const [{ bytes, methods }] = readPlainly(await result.read(0, result.size));
    expect([bytes.toString(), methods]).toEqual([TEXT, [method === "lz77" ? 1 : 2]]);
    expect(result.size > TEXT.length).toBe(isCopied);
  });
});

describe("reading back", () => {
  const contents = { files: [plainFile({ path: "dir/name", bytes: noise(40) })], emptyFolders: [["void"]] };

  function corruptingSink(corrupt: (bytes: Uint8Array) => Uint8Array): ByteSink {
    const sink = memorySink();
    async function finish() {
      const written = await sink.finish();
      return memorySource(corrupt(await written.read(0, written.size)));
    }
    return { ...sink, finish };
  }

  /** Some bytes mean nothing to a reader, such as the trailer's year. */
  async function meaning(bytes: Uint8Array) {
    return [await archiveContents(bytes, ""), (await openBytes(bytes)).emptyFolders];
  }

  test.each<PackOptions>([{ method: "stored" }, { method: "lz77" }, { method: "zlib" }, { format: "v2" }])(
    "lets no change of a name or of contents through, with %j",
    async (options) => {
      const result = await writeArchive(contents, memorySink(), options);
      const sound = await result.read(0, result.size);
      let caught = 0;
      for (let at = 0; at < sound.length; at++) {
        const changed = sound.with(at, sound[at] ^ 0x20);
        const sink = watchedSink(corruptingSink(() => changed));
        const error = await writeArchive(contents, sink, options).then(
          () => undefined,
          (thrown: unknown) => thrown,
        );
        if (error) {
          expect([error, sink.discard.mock.calls.length]).toMatchObject([{ code: "write-failed" }, 1]);
          caught++;
        } else {
          expect(await meaning(changed), `byte ${at}`).toEqual(await meaning(sound));
        }
      }
      expect(caught).toBeGreaterThan(sound.length * 0.8);
    },
  );

  test("notices a lost last byte", async () => {
    const sink = corruptingSink((bytes) => bytes.subarray(0, -1));
    await expect(writeArchive(contents, sink)).rejects.toThrow("it is incomplete");
  });
});

test.each<PackOptions>([{}, { shareIdentical: true }, { format: "v2" }])(
  "lists every damaged file and discards the sink, with %j",
  async (options) => {
    const bytes = await packContents({ a: TEXT, b: TEXT, c: noise(3_000_000), d: TEXT, e: TEXT });
    const { entries } = await openDamaged(bytes, ["b", "d", "e"]);
    const sink = watchedSink();
    const error = await writeArchive({ files: entries }, sink, options).catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(DamagedFilesError);
    const { damaged, message } = error as DamagedFilesError;
    expect(damaged.map(({ file }) => file.path)).toEqual(["b", "d", "e"]);
    expect(message).toMatch(/^test\.ufo: b: .*checksum.* \(and 2 more damaged files\)$/);
    expect(sink.discard).toHaveBeenCalledOnce();
  },
);

test("takes an impossible size for damage, not for an archive over 4 GB", async () => {
  const { entries } = await openBytes(oneFileV1(2 ** 32 - 1, 0));
  await expect(writeArchive({ files: entries }, memorySink())).rejects.toBeInstanceOf(DamagedFilesError);
});

test("discards the sink when cancelled", async () => {
  const sink = watchedSink();
  const work = { ...INLINE_WORK, job: { report: vi.fn(), pause: () => Promise.reject(cancelled()) } };
  const files = [plainFile({ path: "a", bytes: noise(9) })];
  await expect(writeArchive({ files }, sink, {}, work)).rejects.toMatchObject({ code: "cancelled" });
  expect(sink.discard).toHaveBeenCalledOnce();
});

test.each([
  ["units/Ж.fbi", `units/Ж.fbi: the game's code page (Windows-1252) has no "Ж"`],
  ["a\0b", "a\0b: a name cannot hold a NUL"],
])("refuses the name %j", async (path, message) => {
  await expect(packContents({ [path]: "" })).rejects.toMatchObject({ code: "bad-name", message });
});

test.each([
  [{ key: 255 }, "from 0 to 254"],
  [{ key: 1.5 }, "from 0 to 254"],
  [{ method: "zip" }, "not zip"],
  [{ format: "v3" }, "not v3"],
  [{ format: "v2", method: "lz77" }, "not LZ77"],
  [{ format: "v2", key: 1 }, "have no key"],
])("refuses the options %j", async (options, reason) => {
  await expect(packContents({}, options as PackOptions)).rejects.toThrow(reason);
});

test.each<PackOptions>([{}, { method: "stored" }, { format: "v2" }])(
  "files that span many runs come through whole, though each run is freed (%j)",
  async (options) => {
    const contents = { a: noise(9_000_000, 1), b: noise(7_500_000, 2), c: noise(70_000, 3) };
    const { entries } = await openBytes(await packContents(contents));
    const result = await writeArchive({ files: entries }, memorySink(), options);
    const found = await archiveContents(await result.read(0, result.size), "result");
    expect(found.map(({ bytes }) => sha256(bytes))).toEqual(Object.values(contents).map(sha256));
  },
);
