import fc from "fast-check";
import zlib from "node:zlib";
import { expect, test } from "vitest";
import { noise } from "../../../dev/testing/packable-bytes.ts";
import { crc32, fileChecksum } from "./checksums.ts";

const splitBytes = fc
  .tuple(fc.oneof(fc.nat(70), fc.nat(200_000)), fc.nat())
  .map(([length, seed]) => ({ bytes: noise(length, seed), cut: seed % (length + 1) }));

function plainFileChecksum(bytes: Uint8Array) {
  const parts = Buffer.alloc(4);
  bytes.forEach((value, index) => {
    parts[0] += value;
    parts[1] ^= value;
    parts[2] += value ^ index;
    parts[3] ^= value + index;
  });
  return parts.readUInt32LE();
}

test("the check values of 123456789", () => {
  expect(crc32(Buffer.from("123456789"))).toBe(0xcbf43926);
  expect(fileChecksum(Buffer.from("123456789"))).toBe(0x41d131dd);
});

test("crc32 agrees with zlib, whole or resumed", () => {
  fc.assert(
    fc.property(splitBytes, ({ bytes, cut }) => {
      expect(crc32(bytes)).toBe(zlib.crc32(bytes));
      expect(crc32(bytes.subarray(cut), crc32(bytes.subarray(0, cut)))).toBe(zlib.crc32(bytes));
    }),
    { seed: 1 },
  );
});

test("fileChecksum agrees with its definition, whole or resumed", () => {
  fc.assert(
    fc.property(splitBytes, ({ bytes, cut }) => {
      const expected = plainFileChecksum(bytes);
      expect(fileChecksum(bytes)).toBe(expected);
      expect(fileChecksum(bytes.subarray(cut), cut, fileChecksum(bytes.subarray(0, cut)))).toBe(expected);
    }),
    { seed: 2 },
  );
});
