import { MAX_READ_AHEAD_BYTES, readAhead } from "../bytes/read-ahead.ts";
import { memorySource, type ByteSource } from "../bytes/source.ts";
import { sumOf } from "../collections/collections.ts";
import { readEntryDrafts } from "../formats/gaf/gaf-drafts.ts";
import { listGaf, type GafListing } from "../formats/gaf/gaf.ts";
import type { EntryDraft } from "../formats/gaf/write-gaf.ts";
import { withFileInErrors, type GameFile } from "../formats/hapi/archive.ts";
import { contentsOf } from "../formats/hapi/entry-source.ts";
import { requireSize } from "../formats/hapi/limits.ts";
import { readFile } from "../formats/hapi/read-files.ts";
import { ASSET_LIMITS } from "../formats/limits.ts";
import { cachedAsync, cacheStore } from "../jobs/result-cache.ts";
import type { Work } from "../jobs/work.ts";

const MAX_KEPT_BYTES = 32 * 1024 * 1024;
const MAX_KEPT_FILES = 64;

/** The next model mostly uses the same few files as the last. The most recently used is last. */
const recentContents = cacheStore(() => new Map<GameFile, ByteSource>());

/** A packed version 2 file can only be unpacked whole. */
function memoryFor(file: GameFile): number {
  return file.archive && file.packedSize ? file.size : Math.min(file.size, MAX_READ_AHEAD_BYTES);
}

/** A GAF's bytes by range. Reading them gives way to other work, and ends when the job is cancelled. */
export function gafContents(file: GameFile, { job, cache }: Work): ByteSource {
  const recent = recentContents({ cache });
  const source = recent.get(file) ?? readAhead(contentsOf(file));
  recent.delete(file);
  recent.set(file, source);
  for (const oldest of recent.keys()) {
    // Two always stay: one for each side of a comparison.
    if (
      recent.size <= 2 ||
      (recent.size <= MAX_KEPT_FILES && sumOf(recent.keys(), memoryFor) <= MAX_KEPT_BYTES)
    )
      break;
    recent.delete(oldest);
  }
  return { size: file.size, read: (offset, length) => job.pause().then(() => source.read(offset, length)) };
}

/** Read once for as long as the file is open. An error names the file. */
export const gafListing = cachedAsync((file: GameFile, work: Work): Promise<GafListing[]> =>
  withFileInErrors(file, () => listGaf(gafContents(file, work))),
);

/** Its entries, or those that `isWanted` picks, to be changed and written again. An error names the file. */
export function entryDraftsOf(
  file: GameFile,
  work: Work,
  isWanted?: (listing: GafListing) => boolean,
): Promise<EntryDraft[]> {
  return withFileInErrors(file, async () => {
    if (!isWanted) requireSize(file.size, ASSET_LIMITS.wholeFileBytes, "a GAF to change");
    const listings = await gafListing(file, work);
    const contents = isWanted ? gafContents(file, work) : memorySource(await readFile(file, work));
    return readEntryDrafts(contents, isWanted ? listings.filter(isWanted) : listings);
  });
}
