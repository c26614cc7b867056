import { asBadInput } from "../../bytes/error.ts";
import { readAhead } from "../../bytes/read-ahead.ts";
import type { Archive, ArchiveEntry, Method } from "../../formats/hapi/archive.ts";
import { readPacking } from "../../formats/hapi/entry-layout.ts";
import type { Job } from "../../jobs/job.ts";

const BLOCK_SIZE = 256 * 1024;

export interface Packing {
  method: Method;
  packedSize: number;
}

/** How each entry is packed. Entries whose records are damaged are left out. */
export async function readPackings(archive: Archive, job: Job): Promise<Map<ArchiveEntry, Packing>> {
  const buffered = { ...archive, source: readAhead(archive.source, BLOCK_SIZE) };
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
