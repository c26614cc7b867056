/** Where each field of an SQSH chunk's header lies. The three after the marker are u8, the others u32. */
export const CHUNK = {
  marker: 0,
  version: 4,
  method: 5,
  isScrambled: 6,
  bodyLength: 7,
  unpackedLength: 11,
  checksum: 15,
} as const;

/** "SQSH" as a little-endian u32. */
export const CHUNK_MARKER = 0x48535153;
export const CHUNK_VERSION = 2;
export const CHUNK_METHODS = { lz77: 1, zlib: 2 } as const;

/** A zlib body is a header, raw deflate blocks and an Adler-32. Both numbers are big-endian. */
export const ZLIB_HEADER_LENGTH = 2;
export const ADLER_LENGTH = 4;
