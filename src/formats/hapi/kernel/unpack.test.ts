import fc from "fast-check";
import zlib from "node:zlib";
import { describe, expect, test } from "vitest";
import { concatBytes, equalBytes } from "../../../bytes/source.ts";
import { noise, packableBytes } from "../../../dev/testing/packable-bytes.ts";
import { plainChunk, plainCipher, plainLz77 } from "../../../dev/testing/plain-codecs.ts";
import { packBatch } from "./pack.ts";
import { unpackBatch } from "./unpack.ts";

const LZ77 = 1;
const ZLIB = 2;
const VECTOR = Buffer.from("e861626317002dd500a1000000", "hex");
const VECTOR_TEXT = "abcabcabcabc--------abc";

function unpackChunk(input: Uint8Array<ArrayBuffer>, unpackedLength: number) {
  const spans = [{ start: 0, length: input.length, unpackedLength, isChunk: true }];
  const { output, faults, remarks } = unpackBatch({ input, position: 0, key: 0, spans, keepOutput: true });
  return { output, fault: faults.at(0)?.reason, remark: remarks.at(0)?.remark.message };
}

function unpackBody(method: number, body: Uint8Array, unpackedLength: number) {
  return unpackChunk(plainChunk(method, body, unpackedLength), unpackedLength);
}

/** The body gives the oracle's bytes, or a fault and zeros where the oracle gives none. */
function expectLike(expected: Uint8Array | undefined, method: number, body: Uint8Array, otherLength: number) {
  const { output, fault } = unpackBody(method, body, expected?.length ?? otherLength);
  expect(fault === undefined, fault).toBe(expected !== undefined);
  expect(equalBytes(output, expected ?? new Uint8Array(otherLength))).toBe(true);
}

/** Flips bits, mostly in the first bytes, where a block's header lies, and perhaps cuts the end off. */
const damage = fc
  .tuple(fc.array(fc.oneof(fc.nat(600), fc.nat()), { maxLength: 3 }), fc.oneof(fc.constant(0), fc.nat(40)))
  .map(([bits, cut]) => (sound: Uint8Array) => {
    const bytes = Uint8Array.from(sound);
    for (const bit of bits) bytes[(bit >> 3) % bytes.length] ^= 1 << (bit & 7);
    return bytes.subarray(0, Math.max(0, bytes.length - cut));
  });

describe("LZ77", () => {
  test("the first byte goes to ring position 1", () => {
    expect(Buffer.from(unpackBody(LZ77, VECTOR, 23).output).toString()).toBe(VECTOR_TEXT);
    expect(Buffer.from(plainLz77(VECTOR)!.output).toString()).toBe(VECTOR_TEXT);
  });

  test("the ring is zero where unwritten, whatever was unpacked before", () => {
    unpackBody(ZLIB, zlib.deflateSync(noise(60_000)), 60_000);
    const { output, fault } = unpackBody(LZ77, Buffer.from("071f000f800000", "hex"), 34);
    expect({ output, fault }).toEqual({ output: new Uint8Array(34), fault: undefined });
  });

  test("any bytes unpack as the plain decoder has it", () => {
    fc.assert(
      fc.property(packableBytes(2000), fc.boolean(), (start, isEnded) => {
        const body = isEnded ? concatBytes([start, Buffer.alloc(40, "ff0000", "hex")]) : start;
        expectLike(plainLz77(body)?.output, LZ77, body, 9 * body.length);
      }),
      { seed: 8, numRuns: 2000 },
    );
  });

  test("every cut ends early", () => {
    for (let length = 0; length < VECTOR.length; length++) {
      expect(unpackBody(LZ77, VECTOR.subarray(0, length), 23).fault).toBe("the LZ77 data ends early");
    }
  });
});

describe("zlib", () => {
  const options = fc.record({
    level: fc.nat(9),
    strategy: fc.nat(zlib.constants.Z_FIXED),
    memLevel: fc.integer({ min: 1, max: 9 }),
  });
  const sound = zlib.deflateSync(VECTOR_TEXT);

  function nativeInflate(stream: Uint8Array) {
    try {
      return zlib.inflateRawSync(stream);
    } catch {
      return undefined;
    }
  }

  test("reads whatever Node's zlib writes", () => {
    fc.assert(
      fc.property(packableBytes(30_000), options, (bytes, chosen) => {
        const { output, ...notes } = unpackBody(ZLIB, zlib.deflateSync(bytes, chosen), bytes.length);
        expect(notes).toEqual({});
        expect(equalBytes(output, bytes)).toBe(true);
      }),
      { seed: 9, numRuns: 150 },
    );
  });

  test("accepts and refuses the same damaged streams as Node's zlib", () => {
    fc.assert(
      fc.property(packableBytes(500), options, damage, (bytes, chosen, spoil) => {
        const stream = spoil(zlib.deflateRawSync(bytes, chosen));
        expectLike(nativeInflate(stream), ZLIB, concatBytes([sound.subarray(0, 2), stream]), bytes.length);
      }),
      { seed: 10, numRuns: 4000 },
    );
  });

  test("a chunk larger than the memory that the kernel keeps", () => {
    const bytes = Buffer.alloc(20_000_000, noise(999));
    expectLike(bytes, ZLIB, zlib.deflateSync(bytes), 0);
  });

  test.each([
    [sound.subarray(0, -4), "the zlib data has no Adler-32"],
    [sound.subarray(0, -1), "the zlib data has no Adler-32"],
    [
      Buffer.from(sound).fill(0, sound.length - 4),
      "the zlib data's Adler-32 is 0x00000000 but its bytes give 0x",
    ],
  ])("a missing or wrong Adler-32 is only a remark (%#)", (body, start) => {
    const { output, fault, remark } = unpackBody(ZLIB, body, 23);
    expect([Buffer.from(output).toString(), fault]).toEqual([VECTOR_TEXT, undefined]);
    expect(remark).toContain(start);
  });

  test.each([
    ["78", "does not begin with a zlib header"],
    ["78bb0300", "does not begin with a zlib header"],
    ["789c4b4c", "ends early"],
    ["789c0700", "has a bad block header"],
    ["789c010100000000", "has a bad block header"],
    ["789c1b0300", "holds an invalid code"],
    ["789c030200", "refers to bytes before its start"],
  ])("%s %s", (body, reason) => {
    expect(unpackBody(ZLIB, Buffer.from(body, "hex"), 23).fault).toBe(`the zlib data ${reason}`);
  });
});

describe("chunks", () => {
  test.each([
    [0, 0, "the chunk does not begin with SQSH"],
    [5, 3, "the chunk's method is 3, which is neither LZ77 (1) nor zlib (2)"],
    [7, 14, "the chunk declares a body of 14 bytes but has room for 13"],
    [11, 24, "the chunk declares 24 unpacked bytes but the directory expects 23"],
    [15, 0, "the chunk's checksum is 0x00000300 but its bytes sum to 0x000003C8"],
    [4, 9, undefined],
  ])("byte %d set to %d: %s", (offset, value, reason) => {
    const chunk = plainChunk(LZ77, VECTOR, 23, false);
    chunk[offset] = value;
    expect(unpackChunk(chunk, 23).fault).toBe(reason);
  });

  test("a size that the kernel could not address", () => {
    const input = plainChunk(LZ77, VECTOR, 2 ** 31);
    const spans = [{ start: 0, length: input.length, unpackedLength: 2 ** 31, isChunk: true }];
    expect(unpackBatch({ input, position: 0, key: 0, spans, keepOutput: false }).faults).toEqual([
      { span: 0, reason: "the chunk is over the limit of 512 MB" },
    ]);
  });

  test("a span shorter than a header", () => {
    expect(unpackChunk(new Uint8Array(18), 23).fault).toBe("the chunk is too short to hold its header");
  });

  test.each([
    [LZ77, VECTOR],
    [ZLIB, zlib.deflateSync(VECTOR_TEXT)],
    [ZLIB, zlib.deflateSync(VECTOR_TEXT, { level: 0 })],
  ])("method %d must give exactly the declared length, and may be padded", (method, body) => {
    expect(unpackBody(method, body, 22).fault).toBe("it unpacks to more than its declared 22 bytes");
    expect(unpackBody(method, body, 24).fault).toBe("it unpacks to 23 bytes, not its declared 24");
    expect(unpackBody(method, concatBytes([body, noise(9)]), 23).fault).toBeUndefined();
  });

  test.each(["lz77", "zlib"] as const)("a %s body that goes on far past its declared length", (format) => {
    const { output } = packBatch({ input: new Uint8Array(5_000_000), lengths: [5_000_000], format });
    new DataView(output.buffer).setUint32(11, 65_536, true);
    expect(unpackChunk(output, 65_536).fault).toBe("it unpacks to more than its declared 65,536 bytes");
  });
});

test.each([true, false])("a ciphered batch keeps its faults apart (keepOutput: %s)", (keepOutput) => {
  const [position, key] = [2 ** 32 - 1001, 0xbf];
  const plain = concatBytes([plainChunk(LZ77, VECTOR, 23), Buffer.from("stored")]);
  const input = plainCipher(plain, position, key);
  const spans = [
    { start: 0, length: 32, unpackedLength: 23, isChunk: true },
    { start: 1, length: 32, unpackedLength: 2, isChunk: true },
    { start: 32, length: 6, unpackedLength: 6, isChunk: false },
    { start: 36, length: 3, unpackedLength: 3, isChunk: false },
    { start: 0, length: 38, unpackedLength: 23, isChunk: true },
  ];
  const { output, faults } = unpackBatch({ input, position, key, spans, keepOutput });
  expect(Buffer.from(output).toString()).toBe(
    keepOutput ? `${VECTOR_TEXT}\0\0stored\0\0\0${VECTOR_TEXT}` : "",
  );
  expect(faults).toEqual([
    { span: 1, reason: "the chunk does not begin with SQSH" },
    { span: 3, reason: "it is cut short: it needs 3 bytes and has 2" },
  ]);
  expect(input).toEqual(plainCipher(plain, position, key));
});
