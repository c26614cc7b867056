import { getOrCreate } from "../collections/collections.ts";
import type { Work } from "../formats/hapi/runner.ts";
import { cached } from "../jobs/result-cache.ts";
import { endOfFolder, firstAtOrAfter } from "../layering/key-order.ts";
import type { MergedFile, MergedFiles } from "../layering/merged-files.ts";
import { foldersAround } from "../layering/tree-ids.ts";
import type { FilteredFiles } from "./file-filter.ts";

/** Of everything under a folder, at any depth. */
interface Totals {
  size: number;
  /** How many of its files hide others. */
  conflicts: number;
}

export interface Subfolder extends Totals {
  /** With its closing slash. */
  key: string;
  /** As its first file spells it. */
  name: string;
  files: number;
}

export interface FolderListing {
  folders: Subfolder[];
  files: readonly MergedFile[];
}

type Sorted = readonly MergedFile[];

const knownListings = cached<Sorted, Map<string, FolderListing>>(() => new Map());
const knownTotals = cached<Sorted, Map<string, Totals>>(() => new Map());

/** By folder: what its totals have gained on those of the filesystem that this one was made from. */
const gainsOf = cached(({ base, changes }: NonNullable<MergedFiles["origin"]>) => {
  const gains = new Map<string, Totals>();
  for (const [key, after] of changes) {
    const before = base.byKey.get(key);
    for (const folder of foldersAround(key)) {
      const gain = getOrCreate(gains, folder, () => ({ size: 0, conflicts: 0 }));
      if (before) count(gain, before, -1);
      if (after) count(gain, after, 1);
    }
  }
  return gains;
});

/** A folder that none of the files lies in is empty. */
export function listFolder(shown: FilteredFiles, folderKey: string, work: Work): FolderListing {
  const { matches } = shown;
  return getOrCreate(knownListings(matches, work), folderKey, () => {
    const [folders, files]: [Subfolder[], MergedFile[]] = [[], []];
    const end = endOfFolder(matches, folderKey);
    for (let index = firstAtOrAfter(matches, folderKey); index < end;) {
      const merged = matches[index];
      const slash = merged.key.indexOf("/", folderKey.length);
      if (slash < 0) {
        files.push(matches[index++]);
        continue;
      }
      const key = merged.key.slice(0, slash + 1);
      const name = merged.copies[0].file.path.slice(folderKey.length, slash);
      const next = endOfFolder(matches, key);
      folders.push({ key, name, files: next - index, ...totalsUnder(shown, key, work) });
      index = next;
    }
    return { folders, files };
  });
}

function totalsUnder({ files, matches }: FilteredFiles, folderKey: string, work: Work): Totals {
  if (files.origin && matches === files.sorted) {
    const { base } = files.origin;
    const { size, conflicts } = totalsUnder({ files: base, matches: base.sorted }, folderKey, work);
    const gain = gainsOf(files.origin, work).get(folderKey) ?? { size: 0, conflicts: 0 };
    return { size: size + gain.size, conflicts: conflicts + gain.conflicts };
  }
  return getOrCreate(knownTotals(matches, work), folderKey, () => {
    const totals = { size: 0, conflicts: 0 };
    const end = endOfFolder(matches, folderKey);
    for (let index = firstAtOrAfter(matches, folderKey); index < end; index++)
      count(totals, matches[index], 1);
    return totals;
  });
}

function count(totals: Totals, { copies }: MergedFile, step: number): void {
  totals.size += step * copies[0].file.size;
  if (copies.length > 1) totals.conflicts += step;
}
