import { HpiError } from "../../bytes/error.ts";
import { boundedSource, type Bytes, type ByteSource } from "../../bytes/source.ts";
import type { Work } from "../../jobs/work.ts";
import { CHUNK_SIZE, withFileInErrors, type ArchiveEntry, type GameFile } from "./archive.ts";
import { checkRecord, extentsOf, tableLength, type Extent } from "./entry-layout.ts";
import { unpackBatch } from "./kernel/unpack.ts";
import { LIMITS, requireSize } from "./limits.ts";
import { readFile } from "./read-files.ts";
import { warnOfChecksum } from "./remarks.ts";
import { INLINE_WORK } from "./runner.ts";

/** A file's contents by range, unpacking only the chunks that a range touches. */
export function contentsOf(file: GameFile, onChecksumWarning?: Work["onChecksumWarning"]): ByteSource {
  const work = { ...INLINE_WORK, onChecksumWarning };
  let readRange: ByteSource["read"];
  if (!file.archive) readRange = (offset, length) => file.source.read(offset, length);
  else readRange = file.packedSize ? wholeChunkReader(file, work) : extentReader(file, work);

  const bounded = boundedSource(file.size, readRange);
  return {
    size: file.size,
    read: (offset, length) => withFileInErrors(file, () => bounded.read(offset, length)),
  };
}

/** Version 2 has one chunk for the whole file, which is kept for as long as the source is. */
function wholeChunkReader(entry: ArchiveEntry, work: Work): ByteSource["read"] {
  let whole: Promise<Bytes> | undefined;
  return async (offset, length) => (await (whole ??= readFile(entry, work))).slice(offset, offset + length);
}

function extentReader(entry: ArchiveEntry, work: Work): ByteSource["read"] {
  const { source, key } = entry.archive;
  let extents: Extent[] | undefined;

  return async (offset, length) => {
    // Only the whole file can be held against version 2's checksum.
    if (length === entry.size) return readFile(entry, work);
    if (length === 0) return new Uint8Array(0);
    checkRecord(entry);
    requireSize(length, LIMITS.wholeFileBytes, "a range that is read into memory");
    extents ??= extentsOf(entry, await source.read(entry.offset, tableLength(entry)));
    const touched = extents.slice(Math.floor(offset / CHUNK_SIZE), Math.ceil((offset + length) / CHUNK_SIZE));
    const position = touched[0].offset;
    const spans = touched.map((extent) => ({ ...extent, start: extent.offset - position }));
    const last = spans[spans.length - 1];
    const input = await source.read(position, last.start + last.length);
    const { output, faults, remarks } = unpackBatch({ input, position, key, spans, keepOutput: true });
    if (faults.length > 0) throw new HpiError("damaged", faults[0].reason);
    for (const { remark } of remarks) warnOfChecksum(work, entry, remark);
    return output.slice(offset % CHUNK_SIZE, (offset % CHUNK_SIZE) + length);
  };
}
