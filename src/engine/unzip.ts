// fflate checks neither a zip's CRCs nor its sizes, and wants the whole file in memory. zip.js does both by range.
// This build brings its own inflater, for Deflate64, which Windows uses in large zips and browsers lack.
import { Reader, ZipReader, type FileEntry } from "@zip.js/zip.js/lib/zip-core-native.js";
import { cachedSource } from "../bytes/cached-source.ts";
import { HpiError, messageOf } from "../bytes/error.ts";
import { formatOfBytes, formatOfName } from "../bytes/other-formats.ts";
import { failingSource, sliceSource, type ByteSource } from "../bytes/source.ts";
import { sumOf } from "../collections/collections.ts";
import { LIMITS, requireCount, requireSize } from "../formats/hapi/limits.ts";
import { startsLikeArchive } from "../formats/hapi/open-archive.ts";
import type { Job } from "../jobs/job.ts";
import { isSystemFile } from "../layering/game-names.ts";
import type { InputFile } from "../layering/open-sources.ts";
import type { CreateOutput, Output } from "./output.ts";
import { unzipSmall, ZIP_METHODS } from "./unzip-small.ts";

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
const UNPACK_FIRST = "unpack it with a program such as 7-Zip, and open the result";
const KNOWN_METHODS = Object.values(ZIP_METHODS);

export interface Unzipped {
  files: InputFile[];
  output: Output;
  /** A line for each file that is damaged. */
  damage: string[];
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

/** A zip's files, as if they lay in a folder with the zip's name. A damaged one fails when it is read. */
export async function unzip(zip: InputFile, createOutput: CreateOutput, job: Job): Promise<Unzipped> {
  const entries = await listEntries(zip.source, job);
  const total = sumOf(entries, (entry) => entry.uncompressedSize);
  requireSize(total, LIMITS.archiveBytes, "its unpacked size");
  requireCount(total / zip.size, LIMITS.expansion, "the number of times that it would grow when unpacked");

  const output = await createOutput(total);
  try {
    const faults = new Map<FileEntry, string>();
    let done = 0;
    async function write(offset: number, bytes: Uint8Array): Promise<void> {
      job.report({ label: `Unzipping ${zip.path}`, done: done + offset, total });
      await job.pause();
      await output.write(done + offset, bytes);
    }
    const inBlocks = cachedSource(zip.source);
    for (const entry of entries) {
      const small = await unzipSmall(inBlocks, entry);
      if (small) await write(0, small);
      const fault = small ? undefined : await unpackEntry(entry, write);
      if (fault) faults.set(entry, fault);
      done += entry.uncompressedSize;
    }

    const unpacked = await output.finish();
    let start = 0;
    const files = entries.map((entry): InputFile => {
      const [size, fault] = [entry.uncompressedSize, faults.get(entry)];
      const error =
        fault && new HpiError("damaged", `it could not be unzipped from ${zip.path}, because ${fault}`);
      const source = error ? { ...failingSource(error), size } : sliceSource(unpacked, start, size);
      start += size;
      return {
        path: `${zip.path}/${pathOf(entry)}`,
        size,
        date: Math.floor(entry.lastModDate.getTime() / 1000),
        source,
      };
    });
    return { files, output, damage: [...faults].map(([entry, fault]) => `${pathOf(entry)}: ${fault}`) };
  } catch (error) {
    await output.discard();
    throw error;
  }
}

function pathOf({ filename }: FileEntry): string {
  return filename
    .normalize("NFC")
    .split(/[\\/]/)
    .filter((name) => name !== "" && name !== ".")
    .join("/");
}

async function listEntries(source: ByteSource, job: Job): Promise<FileEntry[]> {
  // Names never reach a disk as they are, and CRCs are checked, so sloppy names and headers need not be refused.
  const reader = new ZipReader(new SourceReader(source), {
    filenameValidation: "tolerant",
    strictness: "tolerant",
  });
  const entries: FileEntry[] = [];
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (entry.directory || entry.filename.endsWith("\\") || pathOf(entry).split("/").some(isSystemFile))
        continue;
      requireCount(entries.push(entry), LIMITS.entries, "the number of its entries");
      await job.pause();
    }
  } catch (error) {
    if (error instanceof HpiError) throw error;
    await refuseOtherFormat(source);
    throw new HpiError(
      "damaged",
      `it is not a zip that can be read (${messageOf(error)}); download it again`,
    );
  }
  if (entries.length === 0) throw new HpiError("not-found", "it holds no files");
  if (entries.some((entry) => entry.encrypted))
    throw new HpiError("unsupported", "it needs a password; unzip it first");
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

async function refuseOtherFormat(source: ByteSource): Promise<void> {
  if (await startsLikeArchive(source))
    throw new HpiError("unsupported", "it is a game archive, not a zip; give it the extension .ufo");
  const format = formatOfBytes(await source.read(0, Math.min(16, source.size)));
  if (format && format !== formatOfName(".zip"))
    throw new HpiError("unsupported", `it is ${format}, not a zip; ${UNPACK_FIRST}`);
}

/** Gives the entry's damage, if it has any. What `write` throws is thrown on. */
async function unpackEntry(
  entry: FileEntry,
  write: (offset: number, bytes: Uint8Array) => Promise<void>,
): Promise<string | undefined> {
  let offset = 0;
  let stopped: Promise<void> | undefined;
  const stream = new WritableStream<Uint8Array>({
    async write(bytes) {
      if (offset + bytes.length > entry.uncompressedSize) throw new Error("it is longer than the zip says");
      await (stopped = write(offset, bytes));
      offset += bytes.length;
    },
  });
  try {
    await entry.getData(stream, { checkCrc32: true, useWebWorkers: false });
    return undefined;
  } catch (error) {
    await stopped;
    if (error instanceof HpiError) throw error;
    const cause = messageOf(error);
    return /crc|signature/i.test(cause)
      ? "its bytes do not match the zip's CRC"
      : `its data is damaged (${cause})`;
  }
}
