import fc from "fast-check";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import zlib from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { concatBytes, equalBytes, memorySource } from "../../../bytes/source.ts";
import { sumOf } from "../../../collections/collections.ts";
import { noise, packableBytes } from "../../../dev/testing/packable-bytes.ts";
import { plainChunk, plainLz77, plainUnscramble } from "../../../dev/testing/plain-codecs.ts";
import { hasSamples, SAMPLES } from "../../../dev/testing/samples.ts";
import { CHUNK_SIZE } from "../archive.ts";
import { openArchive } from "../open-archive.ts";
import { readFile } from "../read-files.ts";
import type { PackBatch } from "../../../jobs/batches.ts";
import { packBatch, sealChunk } from "./pack.ts";

const FORMATS = ["lz77", "zlib", "deflate"] as const;
const FINAL_BLOCK = Uint8Array.of(3, 0);

function pack(format: PackBatch["format"], pieces: Uint8Array[], smallest = false) {
  const input = concatBytes(pieces);
  const { output, lengths } = packBatch({
    input,
    lengths: pieces.map(({ length }) => length),
    format,
    smallest,
  });
  let end = 0;
  return lengths.map((length) => output.subarray(end, (end += length)));
}

/** Packs one piece, checks the chunk's header, and gives its plain body. */
function packedBody(format: "lz77" | "zlib", piece: Uint8Array, smallest = false) {
  const [chunk] = pack(format, [piece], smallest);
  const body = plainUnscramble(chunk.subarray(19));
  expect(equalBytes(chunk, plainChunk(format === "lz77" ? 1 : 2, body, piece.length))).toBe(true);
  return body;
}

function expectSoundLz77(piece: Uint8Array, smallest = false) {
  const body = packedBody("lz77", piece, smallest);
  const { output, matches, bytesRead } = plainLz77(body)!;
  expect(equalBytes(output, piece)).toBe(true);
  expect(bytesRead).toBe(body.length);
  expect(matches.filter(({ at, distance }) => distance > Math.min(at, 4095))).toEqual([]);
}

function expectSoundZlib(piece: Uint8Array, smallest = false) {
  const body = packedBody("zlib", piece, smallest);
  expect(equalBytes(zlib.inflateSync(body), piece)).toBe(true);
}

describe("LZ77", () => {
  test("the plain decoder reads it, and no match reaches too far back", () => {
    fc.assert(fc.property(packableBytes(9000), expectSoundLz77), { seed: 4, numRuns: 300 });
  });

  test.each([
    ["", "010000"],
    ["abcdefg", "80616263646566670000"],
    ["abcdefgh", "006162636465666768010000"],
    ["abcabcabcabc", "1861626317000000"],
  ])("%j packs to %s", (text, body) => {
    expect(Buffer.from(packedBody("lz77", Buffer.from(text))).toString("hex")).toBe(body);
  });

  test("a repeat of the bytes at ring position 0 does not end the stream", () => {
    const piece = new Uint8Array(4300);
    piece.set(noise(17), 4095);
    piece.set(noise(17), 4200);
    expectSoundLz77(piece);
  });
});

describe("zlib", () => {
  test("Node's zlib reads it, Adler-32 included", () => {
    fc.assert(fc.property(packableBytes(30_000), expectSoundZlib), { seed: 5, numRuns: 150 });
  });

  test("a piece larger than the memory that the kernel keeps", () => {
    expectSoundZlib(Buffer.concat([Buffer.alloc(9_000_000, 0xff), noise(200_000)]));
  });

  test("noise hardly grows", () => {
    expect(packedBody("zlib", noise(65_536)).length).toBeLessThan(65_536 + 64);
  });
});

describe.each([
  ["lz77", expectSoundLz77],
  ["zlib", expectSoundZlib],
] as const)("the smallest %s", (format, expectSound) => {
  test("an outside decoder reads it", () => {
    fc.assert(
      fc.property(packableBytes(30_000), (piece) => expectSound(piece, true)),
      { seed: 8, numRuns: 100 },
    );
  });

  test.each([0, 1, 2, 3, 4, 17, 18, 258, 259, 4096, 4097, 65_535, 65_536, 65_537, 200_000])(
    "%d bytes",
    (length) => {
      const repeating = Uint8Array.from({ length }, (_, at) => ((at % 4095) ** 2) >> 3);
      for (const piece of [noise(length), new Uint8Array(length), repeating]) expectSound(piece, true);
    },
  );

  test("a repeat of the bytes at ring position 0", () => {
    const piece = new Uint8Array(4300);
    for (const at of [4095, 4200]) piece.set(noise(17), at);
    expectSound(piece, true);
    expect(packedBody(format, piece, true).length).toBeLessThanOrEqual(packedBody(format, piece).length);
  });
});

test("the smallest LZ77 is as short as trying every match finds", () => {
  const fewLetters = fc.uint8Array({ max: 3, maxLength: 200, size: "max" });
  fc.assert(
    fc.property(fewLetters, (piece) => {
      const bits = new Array<number>(piece.length + 1).fill(0);
      for (let at = piece.length - 1; at >= 0; at--) {
        bits[at] = 9 + bits[at + 1];
        for (let from = 0; from < at; from++)
          for (let length = 1; length <= 17 && piece[from + length - 1] === piece[at + length - 1]; length++)
            bits[at] = Math.min(bits[at], 17 + bits[at + length]);
      }
      expect(packedBody("lz77", piece, true)).toHaveLength(Math.ceil((bits[0] + 17) / 8));
    }),
    { seed: 9 },
  );
});

test("deflate pieces join into one stream", () => {
  fc.assert(
    fc.property(fc.array(packableBytes(9000), { maxLength: 4 }), (pieces) => {
      const stream = concatBytes([...pack("deflate", pieces), FINAL_BLOCK]);
      expect(equalBytes(zlib.inflateRawSync(stream), concatBytes(pieces))).toBe(true);
    }),
    { seed: 6 },
  );
});

test("every short length, of noise and of one byte", () => {
  for (let length = 0; length < 300; length++) {
    for (const piece of [noise(length), new Uint8Array(length)]) {
      expectSoundLz77(piece);
      expectSoundZlib(piece);
    }
  }
});

test.each(FORMATS)("a %s piece packs the same whatever came before it", (format) => {
  fc.assert(
    fc.property(packableBytes(3000), fc.boolean(), (piece, smallest) => {
      const longer = concatBytes([piece, piece]);
      const [, first, , second] = pack(format, [longer, piece, noise(longer.length), piece], smallest);
      expect(equalBytes(first, second)).toBe(true);
    }),
    { seed: 7 },
  );
});

test.each([true, false])("sealChunk scrambles once and drops the slack (scrambled: %s)", (isScrambled) => {
  const body = noise(1000);
  const chunk = concatBytes([plainChunk(1, body, 5000, isScrambled), noise(7)]);
  const before = chunk.slice();
  expect(sealChunk(chunk)).toEqual(plainChunk(1, body, 5000));
  expect(chunk).toEqual(before);
});

describe.skipIf(!hasSamples)("the real samples' files", () => {
  const pieces: Uint8Array[] = [];

  beforeAll(async () => {
    for (const name of readdirSync(join(SAMPLES, "ta"))) {
      const { entries } = await openArchive(memorySource(readFileSync(join(SAMPLES, "ta", name))), name);
      for (const entry of entries) {
        const bytes = await readFile(entry);
        for (let at = 0; at < bytes.length; at += CHUNK_SIZE)
          pieces.push(bytes.subarray(at, at + CHUNK_SIZE));
      }
    }
  });

  test.each([
    ["lz77", 15_100_000, false, expectSoundLz77],
    ["zlib", 11_600_000, false, expectSoundZlib],
    ["lz77", 14_520_000, true, expectSoundLz77],
    ["zlib", 11_040_000, true, expectSoundZlib],
  ] as const)(
    "pack soundly as %s, into under %d bytes (smallest: %s)",
    (format, max, smallest, expectSound) => {
      expect(sumOf(pieces, ({ length }) => length)).toBe(28_819_655);
      for (const piece of pieces) expectSound(piece, smallest);
      expect(sumOf(pack(format, pieces, smallest), ({ length }) => length)).toBeLessThan(max);
    },
  );
});
