// A file's digest is folded from the CRC-32 of each 64 KiB, so that threads can work those out side by side
// and need hand back no bytes.
import type { Work } from "../../jobs/work.ts";
import { CHUNK_SIZE, type GameFile } from "./archive.ts";
import { crc32 } from "./kernel/checksums.ts";
import { readPieces } from "./read-files.ts";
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

/** Reads the files in order. One that is damaged has an error, and its digest means nothing. */
export async function* readDigests(
  files: readonly GameFile[],
  work: Work,
  label: string,
): AsyncGenerator<Pick<Piece, "index" | "error"> & { digest: number }> {
  let digest = 0;
  for await (const pieces of readPieces(files, work, { label, wantsCrcs: true })) {
    for (const { index, bytes, crc, last, error } of pieces) {
      digest = crc === undefined ? digestOfBytes(bytes, digest) : fold(digest, crc);
      if (!last) continue;
      yield { index, digest, error };
      digest = 0;
    }
  }
}
