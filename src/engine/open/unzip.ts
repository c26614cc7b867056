import type { FileEntry } from "@zip.js/zip.js/lib/zip-core-native.js";
import { readAhead } from "../../bytes/read-ahead.ts";
import { HpiError, messageOf } from "../../bytes/error.ts";
import { concatBytes, failingSource, sliceSource, sourceChanged } from "../../bytes/source.ts";
import { sumOf } from "../../collections/collections.ts";
import { LIMITS, requireCount, requireSize } from "../../formats/hapi/limits.ts";
import type { Job } from "../../jobs/job.ts";
import type { InputFile } from "../../layering/open-sources.ts";
import type { CreateOutput, Output } from "../output.ts";
import { unzipSmall } from "./unzip-small.ts";
import { listEntries, readEntries, type ZipEntry } from "./zip-entries.ts";

/** Small files are written together, up to this many bytes or files. */
const [BYTES_IN_A_WRITE, FILES_IN_A_WRITE] = [256 * 1024, 256];

export interface Unzipped {
  files: InputFile[];
  output: Output;
  /** A line for each file that is damaged. */
  damage: string[];
}

/** A zip's files, as if they lay in a folder with the zip's name. A damaged one fails when it is read. */
export async function unzip(zip: InputFile, createOutput: CreateOutput, job: Job): Promise<Unzipped> {
  const entries = await listEntries(zip.source, job);
  const total = sumOf(entries, (entry) => entry.uncompressedSize);
  requireSize(total, LIMITS.archiveBytes, "its unpacked size");
  requireCount(total / zip.size, LIMITS.expansion, "the number of times that it would grow when unpacked");

  const output = await createOutput(total);
  try {
    const faults = await unpackAll(zip, entries, output, total, job);
    const unpacked = await output.finish();
    let start = 0;
    const files = entries.map((entry): InputFile => {
      const [size, fault] = [entry.uncompressedSize, faults.get(entry)];
      const error =
        fault && new HpiError("damaged", `it could not be unzipped from ${zip.path}, because ${fault}`);
      const source = error ? { ...failingSource(error), size } : sliceSource(unpacked, start, size);
      start += size;
      return {
        path: `${zip.path}/${entry.path}`,
        size,
        date: entry.date,
        source,
      };
    });
    return { files, output, damage: [...faults].map(([entry, fault]) => `${entry.path}: ${fault}`) };
  } catch (error) {
    await output.discard();
    throw error;
  }
}

/** Writes the entries one after another, and gives the damage of those that have any. */
async function unpackAll(
  zip: InputFile,
  entries: ZipEntry[],
  output: Output,
  total: number,
  job: Job,
): Promise<Map<ZipEntry, string>> {
  async function write(offset: number, bytes: Uint8Array): Promise<void> {
    job.report({ label: `Unzipping ${zip.path}`, done: offset, total });
    await job.pause();
    await output.write(offset, bytes);
  }
  const faults = new Map<ZipEntry, string>();
  const again = readEntries(zip.source, job);
  let listed = 0;
  /** To learn what is wrong with a small entry, the zip is listed again as far as that. */
  async function entryAt(index: number): Promise<FileEntry> {
    let found;
    for (; listed <= index; listed++) found = (await again.next()).value;
    if (!found) throw sourceChanged();
    return found[1];
  }

  const inBlocks = readAhead(zip.source);
  const waiting: Uint8Array[] = [];
  let [written, end] = [0, 0];
  for (const [index, entry] of entries.entries()) {
    const small = await unzipSmall(inBlocks, entry);
    if (small) waiting.push(small);
    end += entry.uncompressedSize;
    if (
      small &&
      index < entries.length - 1 &&
      end - written < BYTES_IN_A_WRITE &&
      waiting.length < FILES_IN_A_WRITE
    )
      continue;
    await write(written, concatBytes(waiting.splice(0)));
    const start = end - entry.uncompressedSize;
    const fault = small
      ? undefined
      : await unpackEntry(entry.original ?? (await entryAt(index)), (offset, bytes) =>
          write(start + offset, bytes),
        );
    if (fault) faults.set(entry, fault);
    written = end;
  }
  return faults;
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
