import { forEachSlice } from "./kernel-memory.ts";

/** Below this, the trip into the kernel costs more than the work. */
const KERNEL_THRESHOLD = 128;

/** What the header's key becomes, or undefined where it means no cipher. */
export function cipherMask(key: number): number | undefined {
  const byte = key & 0xff;
  return byte === 0 || byte === 0xff ? undefined : ((byte << 2) | (byte >> 6)) & 0xff;
}

/** The u32 at `index` of ciphered bytes that lie at `position`. */
export function decipherU32(bytes: Uint8Array, index: number, position: number, key: number): number {
  const mask = cipherMask(key);
  let value = 0;
  for (let at = index + 3; at >= index; at--)
    value = (value << 8) | (mask === undefined ? bytes[at] : (bytes[at] ^ mask ^ (position + at)) & 0xff);
  return value >>> 0;
}

/** Ciphers or deciphers, in place, bytes that lie at `position` in a version 1 archive. */
export function applyCipher(bytes: Uint8Array, position: number, key: number): void {
  const mask = cipherMask(key);
  if (mask === undefined) return;
  if (bytes.length < KERNEL_THRESHOLD) {
    for (let index = 0; index < bytes.length; index++) bytes[index] ^= mask ^ (position + index);
    return;
  }
  forEachSlice(bytes, ({ kernel, heap, input }, length, offset) => {
    kernel.applyCipher(input, length, position + offset, mask);
    bytes.set(heap.subarray(input, input + length), offset);
  });
}
