// fflate checks neither a zip's CRCs nor its sizes, and wants the whole file in memory. zip.js does both by range.
// This build brings its own inflater, for Deflate64, which Windows uses in large zips and browsers lack.
import { Reader, ZipReader, type FileEntry } from "@zip.js/zip.js/lib/zip-core-native.js";
import { HpiError, messageOf } from "../../bytes/error.ts";
import type { ByteSource } from "../../bytes/source.ts";
import type { Job } from "../../jobs/job.ts";
import {
  needsPassword,
  pathOfEntry,
  refuseOtherFormat,
  requireEntryCount,
  UNPACK_FIRST,
  unreadableAs,
} from "./packed-contents.ts";

export const ZIP_METHODS = { stored: 0, deflate: 8, deflate64: 9 };
const MAX_SMALL_BYTES = 512 * 1024;
/** By method number: those that zip tools offer and zip.js cannot unpack. */
const OTHER_METHODS = new Map([
  [1, "Shrink"],
  [6, "Implode"],
  [12, "bzip2"],
  [14, "LZMA"],
  [93, "Zstandard"],
  [95, "xz"],
  [98, "PPMd"],
]);
const KNOWN_METHODS = Object.values(ZIP_METHODS);

/** What is kept of an entry. zip.js's own take kilobytes each, and so more time to keep than to make. */
export interface ZipEntry extends Pick<
  FileEntry,
  "offset" | "compressedSize" | "uncompressedSize" | "compressionMethod" | "crc32" | "encrypted"
> {
  path: string;
  date: number;
  /** Only of one that is large, or that the kernel cannot inflate. */
  original?: FileEntry;
}

class SourceReader extends Reader<ByteSource> {
  constructor(private readonly source: ByteSource) {
    super(source);
    this.size = source.size;
  }

  override readUint8Array(offset: number, length: number): Promise<Uint8Array> {
    return this.source.read(offset, Math.max(Math.min(length, this.size - offset), 0));
  }
}

/** The files that count, with their paths. */
export async function* readEntries(source: ByteSource, job: Job): AsyncGenerator<[string, FileEntry], void> {
  // Names never reach a disk as they are, and CRCs are checked, so sloppy names and headers need not be refused.
  const reader = new ZipReader(new SourceReader(source), {
    filenameValidation: "tolerant",
    strictness: "tolerant",
  });
  for await (const entry of reader.getEntriesGenerator()) {
    const path = pathOfEntry(entry.filename);
    if (!entry.directory && path !== undefined) yield [path, entry];
    await job.pause();
  }
}

/** Refuses a zip that cannot be unpacked here. */
export async function listEntries(source: ByteSource, job: Job): Promise<ZipEntry[]> {
  const entries: ZipEntry[] = [];
  try {
    for await (const [path, entry] of readEntries(source, job)) {
      const { offset, compressedSize, uncompressedSize, compressionMethod, crc32, encrypted } = entry;
      const date = Math.floor(entry.lastModDate.getTime() / 1000);
      const isSmall =
        Math.max(compressedSize, uncompressedSize) <= MAX_SMALL_BYTES &&
        compressionMethod !== ZIP_METHODS.deflate64;
      entries.push({
        original: isSmall ? undefined : entry,
        path,
        date,
        offset,
        compressedSize,
        uncompressedSize,
        compressionMethod,
        crc32,
        encrypted,
      });
      requireEntryCount(entries.length);
    }
  } catch (error) {
    if (error instanceof HpiError) throw error;
    await refuseOtherFormat(source, "a zip");
    throw unreadableAs("a zip", messageOf(error));
  }
  if (entries.some((entry) => entry.encrypted)) throw needsPassword();
  const method = entries.find(
    ({ compressionMethod }) => !KNOWN_METHODS.includes(compressionMethod),
  )?.compressionMethod;
  if (method !== undefined) {
    const name = OTHER_METHODS.get(method) ?? `method ${method}`;
    throw new HpiError(
      "unsupported",
      `it is packed with ${name}, which cannot be unpacked here; ${UNPACK_FIRST}`,
    );
  }
  return entries;
}
