// Archives for tests: laid out by hand, packed from text, damaged, or far larger than the memory they take.
import { u32 } from "../../bytes/byte-writer.ts";
import { boundedSource, concatBytes, memorySource, type ByteSource } from "../../bytes/source.ts";
import { encodeText } from "../../bytes/text.ts";
import { openArchive } from "../../formats/hapi/open-archive.ts";
import { packFiles } from "../../formats/hapi/pack-files.ts";
import type { PackOptions } from "../../formats/hapi/write-archive.ts";

export const openBytes = (bytes: Uint8Array) => openArchive(memorySource(bytes), "test.ufo");

export const headerV1 = (directoryEnd: number, key = 0) =>
  concatBytes([encodeText("HAPI"), u32(0x10000, directoryEnd, key, 20)]);

/** A version 1 entry or file record, which have one shape. */
export const recordV1 = (first: number, second: number, byte: number) =>
  concatBytes([u32(first, second), Uint8Array.of(byte)]);

/** The 48 bytes of header and directory for one file, "f". */
export const oneFileV1 = (size: number, method: number, offset = 48) =>
  concatBytes([
    headerV1(48),
    u32(1, 28),
    recordV1(37, 39, 0),
    encodeText("f\0"),
    recordV1(offset, size, method),
  ]);

/** Folders `depth` deep, the last of which lists `count` files. All have the same name. */
export function nestedV1(depth: number, count: number, nameLength: number) {
  const file = 28 + 17 * depth + 9 * count;
  const folders = Array.from({ length: depth }, (_, level) => [
    u32(1, 28 + 17 * level),
    recordV1(file + 9, 37 + 17 * level, 1),
  ]);
  return concatBytes([
    headerV1(file + 10 + nameLength),
    ...folders.flat(),
    u32(count, 28 + 17 * depth),
    Buffer.alloc(9 * count, recordV1(file + 9, file, 0)),
    recordV1(0, 0, 0),
    encodeText(`${"n".repeat(nameLength)}\0`),
  ]);
}

export function packContents(contents: Record<string, string | Uint8Array>, options?: PackOptions) {
  const files = Object.entries(contents).map(([path, content]) => ({
    path,
    bytes: typeof content === "string" ? encodeText(content) : content,
  }));
  return packFiles(files, options);
}

/** The archive, opened after a bit was flipped `depth` bytes into the data of each of `paths`. */
export async function openDamaged(bytes: Uint8Array, paths: string[], depth = 30) {
  const copy = bytes.slice();
  for (const { path, offset } of (await openBytes(bytes)).entries) {
    if (paths.includes(path)) copy[offset + depth] ^= 1;
  }
  return openBytes(copy);
}

/** Each part at its offset, and zeros between. It counts what is read from it. */
export function sparseSource(size: number, parts: Record<number, Uint8Array>) {
  const counts = { reads: 0, bytesRead: 0 };
  const source: ByteSource = boundedSource(size, (offset, length) => {
    counts.reads++;
    counts.bytesRead += length;
    const bytes = new Uint8Array(length);
    for (const [at, part] of Object.entries(parts)) {
      const start = Number(at) - offset;
      if (start < length) bytes.set(part.subarray(Math.max(-start, 0), length - start), Math.max(start, 0));
    }
    return Promise.resolve(bytes);
  });
  return Object.assign(counts, source);
}
