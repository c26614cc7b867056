// zip.js sets up streams and reads the file three times for each entry, which takes far longer than a small
// one's bytes do. A local header is 30 bytes, of which the last four give the lengths of its name and extras.
import type { FileEntry } from "@zip.js/zip.js/lib/zip-core-native.js";
import type { ByteSource } from "../bytes/source.ts";
import { crc32 } from "../formats/hapi/kernel/checksums.ts";
import { inflateRaw } from "../formats/hapi/kernel/unpack.ts";

const MAX_SMALL_BYTES = 512 * 1024;
const LOCAL_HEADER = { marker: 0x04034b50, size: 30, nameLength: 26, extraLength: 28 };
export const ZIP_METHODS = { stored: 0, deflate: 8, deflate64: 9 };

/** The bytes of an entry that is small and sound. Any other is left to zip.js, which can say what is wrong. */
export async function unzipSmall(zip: ByteSource, entry: FileEntry): Promise<Uint8Array | undefined> {
  const { offset, compressedSize, uncompressedSize, compressionMethod } = entry;
  if (Math.max(compressedSize, uncompressedSize) > MAX_SMALL_BYTES) return undefined;
  if (compressionMethod === ZIP_METHODS.deflate64) return undefined;
  if (offset < 0 || offset + LOCAL_HEADER.size > zip.size) return undefined;

  const header = new DataView((await zip.read(offset, LOCAL_HEADER.size)).buffer);
  const start =
    offset +
    LOCAL_HEADER.size +
    header.getUint16(LOCAL_HEADER.nameLength, true) +
    header.getUint16(LOCAL_HEADER.extraLength, true);
  if (header.getUint32(0, true) !== LOCAL_HEADER.marker || start + compressedSize > zip.size)
    return undefined;

  const packed = await zip.read(start, compressedSize);
  const bytes = compressionMethod === ZIP_METHODS.stored ? packed : inflateRaw(packed, uncompressedSize);
  return bytes?.length === uncompressedSize && crc32(bytes) === entry.crc32 ? bytes : undefined;
}
