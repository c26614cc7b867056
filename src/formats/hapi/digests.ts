// A file's digest is folded from the CRC-32 of each 64 KiB, so that threads can work those out side by side
// and need hand back no bytes.
import { CHUNK_SIZE } from "./archive.ts";
import { crc32 } from "./kernel/checksums.ts";
import type { Piece } from "./read-plan.ts";

/** Any odd factor lets no change to one CRC go unseen, and makes their order count. */
function fold(digest: number, crc: number): number {
  return (Math.imul(digest, 0x9e3779b1) + crc) | 0;
}

/** `previous` is that of the whole chunks before these bytes. */
export function digestOfBytes(bytes: Uint8Array, previous = 0): number {
  let digest = previous;
  for (let offset = 0; offset < bytes.length; offset += CHUNK_SIZE)
    digest = fold(digest, crc32(bytes.subarray(offset, offset + CHUNK_SIZE)));
  return digest;
}

export function digestOfPiece({ bytes, crc }: Piece, previous: number): number {
  return crc === undefined ? digestOfBytes(bytes, previous) : fold(previous, crc);
}
