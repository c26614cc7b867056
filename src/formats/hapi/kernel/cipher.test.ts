import fc from "fast-check";
import { expect, test } from "vitest";
import { noise } from "../../../dev/testing/packable-bytes.ts";
import { plainCipher } from "../../../dev/testing/plain-codecs.ts";
import { applyCipher } from "./cipher.ts";

test.each([
  [0x7d, [0xf5, 0xf4]],
  [0xa6, [0x9a, 0x9b]],
  [0xbf, [0xfe, 0xff]],
  [0xdeadbebf, [0xfe, 0xff]],
  [0, [0, 0]],
  [0xff, [0, 0]],
  [0x100, [0, 0]],
])("key %d turns two zeros at position 256 into %j", (key, expected) => {
  const bytes = new Uint8Array(2);
  applyCipher(bytes, 256, key);
  expect([...bytes]).toEqual(expected);
});

test("agrees with the plain cipher at any length and position, and leaves the neighbours alone", () => {
  const u32 = fc.integer({ min: 0, max: 2 ** 32 - 1 });
  fc.assert(
    fc.property(fc.oneof(fc.nat(300), fc.nat(150_000)), u32, u32, (length, position, key) => {
      const bytes = noise(length + 40);
      const expected = bytes.slice();
      expected.set(plainCipher(bytes.subarray(3, 3 + length), position, key), 3);
      applyCipher(bytes.subarray(3, 3 + length), position, key);
      expect(Buffer.compare(bytes, expected)).toBe(0);
    }),
    { seed: 3 },
  );
});
