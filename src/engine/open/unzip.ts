import type { FileEntry } from "@zip.js/zip.js/lib/zip-core-native.js";
import { readAhead } from "../../bytes/read-ahead.ts";
import { HpiError, messageOf } from "../../bytes/error.ts";
import { concatBytes, sourceChanged, type ByteSource } from "../../bytes/source.ts";
import type { Job } from "../../jobs/job.ts";
import { BYTES_IN_A_WRITE, type PackedContents, type Write } from "./packed-contents.ts";
import { unzipSmall } from "./unzip-small.ts";
import { listEntries, readEntries, type ZipEntry } from "./zip-entries.ts";

const FILES_IN_A_WRITE = 256;

export async function openZip(zip: ByteSource, job: Job): Promise<PackedContents> {
  const entries = await listEntries(zip, job);
  return { entries, unpackAll: (write) => unpackAll(zip, entries, write, job) };
}

async function unpackAll(
  zip: ByteSource,
  entries: ZipEntry[],
  write: Write,
  job: Job,
): Promise<Map<ZipEntry, string>> {
  const faults = new Map<ZipEntry, string>();
  const again = readEntries(zip, job);
  let listed = 0;
  /** To learn what is wrong with a small entry, the zip is listed again as far as that. */
  async function entryAt(index: number): Promise<FileEntry> {
    let found;
    for (; listed <= index; listed++) found = (await again.next()).value;
    if (!found) throw sourceChanged();
    return found[1];
  }

  const inBlocks = readAhead(zip);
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
async function unpackEntry(entry: FileEntry, write: Write): Promise<string | undefined> {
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
