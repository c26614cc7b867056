// zip.js sets up streams and reads the file three times for each entry, which takes far longer than a small
// one's bytes do. A local header is 30 bytes, of which the last four give the lengths of its name and extras.
import type { ByteSource } from "../../bytes/source.ts";
import { crc32 } from "../../formats/hapi/kernel/checksums.ts";
import { inflateRaw } from "../../formats/hapi/kernel/unpack.ts";
import { ZIP_METHODS, type ZipEntry } from "./zip-entries.ts";

const LOCAL_HEADER = { marker: 0x04034b50, size: 30, nameLength: 26, extraLength: 28 };

/** The bytes of an entry that is small and sound. Any other is left to zip.js, which can say what is wrong. */
export async function unzipSmall(zip: ByteSource, entry: ZipEntry): Promise<Uint8Array | undefined> {
  const { offset, compressedSize, uncompressedSize, compressionMethod } = entry;
  if (entry.original) return undefined;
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
