import { asBadInput } from "../../bytes/error.ts";
import { boundedSource, type ByteSource } from "../../bytes/source.ts";
import type { Archive, ArchiveEntry, Method } from "../../formats/hapi/archive.ts";
import { readPacking } from "../../formats/hapi/entry-layout.ts";
import type { Job } from "../../jobs/job.ts";

const READ_AHEAD = 256 * 1024;

export interface Packing {
  method: Method;
  packedSize: number;
}

/** How each entry is packed. Entries whose records are damaged are left out. */
export async function readPackings(archive: Archive, job: Job): Promise<Map<ArchiveEntry, Packing>> {
  const buffered = { ...archive, source: readingAhead(archive.source) };
  const packings = new Map<ArchiveEntry, Packing>();
  for (const entry of archive.entries.toSorted((a, b) => a.offset - b.offset)) {
    try {
      packings.set(entry, await readPacking({ ...entry, archive: buffered }));
    } catch (error) {
      const failure = asBadInput(error);
      if (failure.code === "source-changed") throw failure.at({ source: archive.name });
    }
    job.report({ label: "Measuring", done: packings.size, total: archive.entries.length });
    await job.pause();
  }
  return packings;
}

/** For many small reads in rising order. */
function readingAhead(source: ByteSource): ByteSource {
  let [start, block] = [0, new Uint8Array(0)];
  return boundedSource(source.size, async (offset, length) => {
    if (offset < start || offset + length > start + block.length) {
      block = await source.read(offset, Math.min(Math.max(length, READ_AHEAD), source.size - offset));
      start = offset;
    }
    return block.slice(offset - start, offset - start + length);
  });
}
