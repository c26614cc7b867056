// The module's exports. Addresses and lengths are i32, and nothing checks bounds by itself: the caller
// leaves slack around each buffer (see ../kernel-memory.ts), and each decoder states how far it strays.
export { adler32, crc32, fileChecksum } from "./checksums";
export { deflate } from "./deflate";
export { deflateSmallest } from "./deflate-smallest";
export { inflate, inflatedInputEnd } from "./inflate";
export { decodeLz77 } from "./lz77-decode";
export { encodeLz77 } from "./lz77-encode";
export { encodeSmallestLz77 } from "./lz77-smallest";
export { applyCipher, scramble, sumBytes, unscramble } from "./masks";

/** The first address past the kernel's own tables. */
export function freeMemoryStart(): i32 {
  return i32(__heap_base);
}
