import fc from "fast-check";
import { createHash } from "node:crypto";

/** Bytes with no pattern, the same for the same seed. */
export function noise(length: number, seed = 0) {
  return new Uint8Array(createHash("shake256", { outputLength: length }).update(String(seed)).digest());
}

/** Bytes whose values are each half as common as the one before, which makes for long Huffman codes. */
function skewed(length: number, seed: number) {
  return Uint8Array.from(new Uint32Array(noise(4 * length, seed).buffer), Math.clz32);
}

/** The edges of LZ77's ring and deflate's window, and the distances at which a copy overlaps itself. */
const distance = fc.oneof(
  fc.integer({ min: 1, max: 40 }),
  fc.integer({ min: 1, max: 40_000 }),
  fc.constantFrom(4095, 4096, 4097, 32_767, 32_768, 32_769),
);

/** Stretches of noise, of skewed bytes and of copies, each of up to `longestStretch` bytes. */
export function packableBytes(longestStretch: number) {
  const stretch = fc.record({
    kind: fc.constantFrom("noise", "skewed", "copy", "copy"),
    length: fc.oneof(fc.nat(20), fc.nat(300), fc.nat(longestStretch)),
    seed: fc.nat(),
    distance,
  });
  return fc.array(stretch, { maxLength: 24, size: "max" }).map((stretches) => {
    const bytes: number[] = [];
    for (const { kind, length, seed, distance } of stretches) {
      if (kind === "copy") for (let left = length; left > 0; left--) bytes.push(bytes.at(-distance) ?? 0);
      else for (const byte of (kind === "noise" ? noise : skewed)(length, seed)) bytes.push(byte);
    }
    return Uint8Array.from(bytes);
  });
}
