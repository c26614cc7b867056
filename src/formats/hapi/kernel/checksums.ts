import { forEachSlice } from "./kernel-memory.ts";

/** Zip's CRC-32. `previous` is that of the bytes before these. */
export function crc32(bytes: Uint8Array, previous = 0): number {
  let crc = previous;
  forEachSlice(bytes, ({ kernel, input }, length) => {
    crc = kernel.crc32(input, length, crc);
  });
  return crc >>> 0;
}

/** Version 2's checksum of an unpacked file. `previous` is that of the `startIndex` bytes before these. */
export function fileChecksum(bytes: Uint8Array, startIndex = 0, previous = 0): number {
  let checksum = previous;
  forEachSlice(bytes, ({ kernel, input }, length, offset) => {
    checksum = kernel.fileChecksum(input, length, startIndex + offset, checksum);
  });
  return checksum >>> 0;
}
