// fflate checks neither a zip's CRCs nor its sizes, and wants the whole file in memory. zip.js does both by range.
import { Reader, ZipReader, type FileEntry } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { sumOf } from "../bytes/collections.ts";
import { HpiError, messageOf } from "../bytes/error.ts";
import type { Job } from "../bytes/job.ts";
import { sliceSource, type ByteSource } from "../bytes/source.ts";
import type { Output } from "../engine/output.ts";
import { isSystemLitter } from "../layering/game-names.ts";
import { LIMITS, requireCount, requireSize } from "../hapi/limits.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { createOutput } from "./browser-output.ts";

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
export async function unzip(zip: InputFile, job: Job): Promise<{ files: InputFile[]; output: Output }> {
  const entries = await listEntries(zip.source, job);
  const total = sumOf(entries, (entry) => entry.uncompressedSize);
  requireSize(total, LIMITS.archiveBytes, "its unpacked size");
  requireCount(total / zip.size, LIMITS.expansion, "the number of times that it would grow when unpacked");

  const output = await createOutput(total);
  try {
    const faults = new Map<FileEntry, HpiError>();
    let done = 0;
    for (const entry of entries) {
      const fault = await unpackEntry(entry, async (offset, bytes) => {
        job.report({ label: `Unzipping ${zip.path}`, done: done + offset, total });
        await job.pause();
        await output.write(done + offset, bytes);
      });
      if (fault) faults.set(entry, fault.at({ source: zip.path }));
      done += entry.uncompressedSize;
    }

    const unpacked = await output.finish();
    let start = 0;
    const files = entries.map((entry): InputFile => {
      const [size, fault] = [entry.uncompressedSize, faults.get(entry)];
      const source = fault ? { size, read: () => Promise.reject(fault) } : sliceSource(unpacked, start, size);
      start += size;
      return {
        path: `${zip.path}/${pathOf(entry)}`,
        size,
        date: Math.floor(entry.lastModDate.getTime() / 1000),
        source,
      };
    });
    return { files, output };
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
      if (entry.directory || entry.filename.endsWith("\\") || pathOf(entry).split("/").some(isSystemLitter))
        continue;
      requireCount(entries.push(entry), LIMITS.entries, "the number of its entries");
      await job.pause();
    }
  } catch (error) {
    if (error instanceof HpiError) throw error;
    throw new HpiError(
      "damaged",
      `it is not a zip that can be read (${messageOf(error)}); download it again`,
    );
  }
  if (entries.length === 0) throw new HpiError("not-found", "it holds no files");
  if (entries.some((entry) => entry.encrypted))
    throw new HpiError("unsupported", "it needs a password; unzip it first");
  return entries;
}

/** Gives the entry's damage, if it has any. What `write` throws is thrown on. */
async function unpackEntry(
  entry: FileEntry,
  write: (offset: number, bytes: Uint8Array) => Promise<void>,
): Promise<HpiError | undefined> {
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
    return new HpiError("damaged", `it could not be unzipped (${messageOf(error)})`);
  }
}
