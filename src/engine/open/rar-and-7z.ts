import { HpiError, messageOf } from "../../bytes/error.ts";
import { RAR } from "../../bytes/other-formats.ts";
import { concatBytes, type ByteSource } from "../../bytes/source.ts";
import { crc32 } from "../../formats/hapi/kernel/checksums.ts";
import { LIMITS, requireSize } from "../../formats/hapi/limits.ts";
import type { Job } from "../../jobs/job.ts";
import { LibarchiveReader, type Header } from "./libarchive.ts";
import {
  BYTES_IN_A_WRITE,
  needsPassword,
  pathOfEntry,
  requireEntryCount,
  requireUnpackedSize,
  UNPACK_FIRST,
  unreadableAs,
  type PackedContents,
  type PackedEntry,
  type Write,
} from "./packed-contents.ts";
import { inspectRar } from "./rar-headers.ts";

/** What libarchive says of a method or a filter that it lacks. */
const UNKNOWN_METHOD = /codec|many filters|Unsupported (compression|filter)|RAR VM|dictionary size/i;

interface Entry extends PackedEntry {
  /** Where it is ours to check. */
  crc?: number;
}

export async function openRarOr7z(source: ByteSource, format: string, job: Job): Promise<PackedContents> {
  requireSize(source.size, LIMITS.wholeFileBytes, "its size");
  const { crcs = [], suffix = new Uint8Array() } = format === RAR ? await inspectRar(source, job) : {};
  const reader = await LibarchiveReader.load(source, suffix, () => job.pause());

  const entries: Entry[] = [];
  try {
    let [count, total] = [0, 0];
    for (const header of reader.headers()) {
      // Checked at each entry, because passing over one in a solid RAR unpacks it.
      requireEntryCount(++count);
      requireUnpackedSize((total += header.size), source.size);
      if (reader.hasPassword) throw needsPassword();
      const entry = entryOf(header);
      if (entry) entries.push({ ...entry, crc: crcs.at(count - 1) });
      await job.pause();
    }
    // libarchive gives no error where the list is missing or stops early.
    if (count === 0 || count < crcs.length) throw new Error("it is empty, damaged or cut short");
  } catch (error) {
    if (error instanceof HpiError) throw error;
    const cause = messageOf(error);
    if (reader.hasPassword || /encrypt/i.test(cause)) throw needsPassword();
    refuseUnknownMethod(cause);
    throw unreadableAs(format, cause);
  }
  return { entries, unpackAll: (write) => unpackAll(reader, entries, write) };
}

function refuseUnknownMethod(cause: string): void {
  if (UNKNOWN_METHOD.test(cause))
    throw new HpiError(
      "unsupported",
      `it is packed in a way that cannot be unpacked here (${cause}); ${UNPACK_FIRST}`,
    );
}

/** As in a zip, a symbolic link is a file that holds its target's path. */
function linkBytes({ linkTarget }: Header): Uint8Array | undefined {
  return linkTarget === undefined ? undefined : new TextEncoder().encode(linkTarget);
}

function entryOf(header: Header): PackedEntry | undefined {
  const path = header.isFolder ? undefined : pathOfEntry(header.name);
  if (path === undefined) return undefined;
  if (header.isHardLink) throw new HpiError("unsupported", `${path} is a hard link; ${UNPACK_FIRST}`);
  return { path, date: header.date, uncompressedSize: linkBytes(header)?.length ?? header.size };
}

async function unpackAll(
  reader: LibarchiveReader,
  entries: Entry[],
  write: Write,
): Promise<Map<PackedEntry, string>> {
  const faults = new Map<PackedEntry, string>();
  const headers = reader.headers();
  function* blocksOfNext({ uncompressedSize, crc }: Entry): Generator<Uint8Array, void> {
    let header: Header | undefined;
    do header = headers.next().value ?? undefined;
    while (header && !entryOf(header));
    if (!header) throw new Error("it follows a damaged file");
    const link = linkBytes(header);
    let [left, actual] = [uncompressedSize, 0];
    for (const block of link ? [link] : reader.blocks()) {
      if ((left -= block.length) < 0) throw new Error("it is longer than its header says");
      if (crc !== undefined) actual = crc32(block, actual);
      yield block;
    }
    if (left > 0) throw new Error("it is cut short");
    if (!link && crc !== undefined && actual !== crc) throw new Error("wrong CRC");
  }

  const waiting: Uint8Array[] = [];
  let [written, end] = [0, 0];
  async function flush(): Promise<void> {
    await write(written, concatBytes(waiting.splice(0)));
    written = end;
  }
  for (const entry of entries) {
    const [blocks, start] = [blocksOfNext(entry), end];
    for (;;) {
      const block = nextBlock(blocks);
      if (block === undefined) break;
      if (typeof block === "string") {
        faults.set(entry, block);
        end = start + entry.uncompressedSize;
      } else {
        waiting.push(block);
        end += block.length;
      }
      if (faults.has(entry) || end - written >= BYTES_IN_A_WRITE) await flush();
    }
  }
  await flush();
  return faults;
}

/** The next bytes, or the damage that ends them. */
function nextBlock(blocks: Generator<Uint8Array, void>): Uint8Array | string | undefined {
  try {
    return blocks.next().value ?? undefined;
  } catch (error) {
    const cause = messageOf(error);
    refuseUnknownMethod(cause);
    return /crc|checksum/i.test(cause)
      ? "its bytes do not match their checksum"
      : `its data is damaged (${cause})`;
  }
}
