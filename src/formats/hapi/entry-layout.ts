// Version 1, packed: one u32 length for each 64 KiB chunk, then the chunks.
// Version 2, packed: one chunk of any size. Stored, in both: the bytes themselves.
import { HpiError } from "../../bytes/error.ts";
import { formatNumber } from "../../wording/format.ts";
import {
  CHUNK_HEADER_SIZE,
  CHUNK_SIZE,
  METHODS,
  withFileInErrors,
  type ArchiveEntry,
  type Method,
} from "./archive.ts";
import { CHUNK, CHUNK_METHODS } from "./kernel/chunk-layout.ts";
import { decipherU32 } from "./kernel/cipher.ts";
import { LIMITS, requirePlausibleSize, requireSize } from "./limits.ts";
import { TRAILER } from "./trailer.ts";

/** No encoder comes near this: a chunk that will not shrink grows by an eighth. */
const MAX_V1_CHUNK_LENGTH = 16 * CHUNK_SIZE;

/** Part of an entry's data, by its place in the archive. */
export interface Extent {
  offset: number;
  length: number;
  unpackedLength: number;
  isChunk: boolean;
}

/** Refuses an entry whose record cannot be true, before anything is read or allocated for it. */
export function checkRecord(entry: ArchiveEntry): void {
  if (entry.size === 0) return;
  if (entry.method >= METHODS.length)
    throw new HpiError("damaged", `its method, ${entry.method}, is unknown`);
  if (entry.method === 0) {
    requireInside(entry, entry.size);
  } else if (entry.packedSize === undefined) {
    requireInside(entry, CHUNK_HEADER_SIZE);
    requirePlausibleSize(entry.size, entry.archive.source.size - entry.offset);
    requireInside(entry, tableLength(entry));
  } else {
    requireInside(entry, entry.packedSize);
    requirePlausibleSize(entry.size, entry.packedSize);
    requireSize(Math.max(entry.size, entry.packedSize), LIMITS.chunkBytes, "its one chunk");
  }
}

/** 0 for an entry that has no table of chunk lengths. */
export function tableLength(entry: ArchiveEntry): number {
  return entry.archive.version === 1 && entry.method !== 0 ? Math.ceil(entry.size / CHUNK_SIZE) * 4 : 0;
}

/** What is worth reading ahead for an entry, without knowing its table. */
export function likelyLength(entry: ArchiveEntry): number {
  if (entry.method === 0) return entry.size;
  return entry.packedSize ?? Math.ceil(entry.size * 1.14) + 64;
}

/** `table` is the entry's `tableLength` bytes as the archive has them. */
export function extentsOf(entry: ArchiveEntry, table: Uint8Array): Extent[] {
  const { size, packedSize } = entry;
  const isChunk = entry.method !== 0;
  if (size > 0 && isChunk && packedSize !== undefined) {
    return [{ offset: entry.offset, length: packedSize, unpackedLength: size, isChunk }];
  }
  const extents: Extent[] = [];
  let offset = entry.offset + table.length;
  for (let done = 0; done < size; done += CHUNK_SIZE) {
    const unpackedLength = Math.min(CHUNK_SIZE, size - done);
    const length = isChunk
      ? decipherU32(table, 4 * extents.length, entry.offset, entry.archive.key)
      : unpackedLength;
    if (isChunk && (length < CHUNK_HEADER_SIZE || length > MAX_V1_CHUNK_LENGTH)) {
      throw new HpiError(
        "damaged",
        `its table gives a chunk the impossible length of ${formatNumber(length)} bytes`,
      );
    }
    extents.push({ offset, length, unpackedLength, isChunk });
    offset += length;
  }
  requireInside(entry, offset - entry.offset);
  requirePlausibleSize(size, offset - entry.offset);
  return extents;
}

/** Whether an entry's data reaches past the end of its archive. */
export async function isCutOff(entry: ArchiveEntry): Promise<boolean> {
  const { offset, archive } = entry;
  const tableSize = tableLength(entry);
  let end = offset + (entry.method === 0 ? entry.size : (entry.packedSize ?? tableSize));
  if (tableSize > 0 && end <= archive.source.size) {
    const table = await archive.source.read(offset, tableSize);
    for (let at = 0; at < tableSize; at += 4) end += decipherU32(table, at, offset, archive.key);
  }
  return end > archive.source.size;
}

/** How an entry is packed, which the directory alone does not tell. */
export function readPacking(entry: ArchiveEntry): Promise<{ method: Method; packedSize: number }> {
  return withFileInErrors(entry, () => packingOf(entry));
}

async function packingOf(entry: ArchiveEntry): ReturnType<typeof readPacking> {
  checkRecord(entry);
  if (entry.size === 0 || entry.method === 0) return { method: "stored", packedSize: entry.size };
  const { source } = entry.archive;
  if (entry.packedSize !== undefined) {
    const [methodByte] = await source.read(entry.offset + CHUNK.method, 1);
    return { method: methodByte === CHUNK_METHODS.lz77 ? "lz77" : "zlib", packedSize: entry.packedSize };
  }
  const extents = extentsOf(entry, await source.read(entry.offset, tableLength(entry)));
  const last = extents[extents.length - 1];
  return { method: METHODS[entry.method], packedSize: last.offset + last.length - entry.offset };
}

function requireInside({ archive, offset }: ArchiveEntry, length: number): void {
  const end = archive.source.size - (archive.hasTrailer ? TRAILER.length : 0);
  if (offset + length <= end) return;
  throw new HpiError(
    "damaged",
    `its data runs to byte ${formatNumber(offset + length)}, but the archive is cut short at ${formatNumber(end)}`,
  );
}
