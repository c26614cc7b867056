// Files in key order keep each folder's contents together, so a folder is just a range of them.
import type { Work } from "../formats/hapi/runner.ts";
import { cached } from "../jobs/result-cache.ts";
import type { MergedFile } from "../layering/merged-files.ts";

export interface Subfolder {
  /** With its closing slash. */
  key: string;
  /** As its first file spells it. */
  name: string;
  files: number;
  size: number;
  /** How many of its files hide others. */
  conflicts: number;
}

export interface FolderListing {
  folders: Subfolder[];
  files: MergedFile[];
  /** Of everything under it, at any depth. */
  size: number;
}

type Sorted = readonly MergedFile[];

const listingsOf = cached(listAll);

/** The place of the first file whose key is not below `key`. */
export function firstAtOrAfter(sorted: Sorted, key: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle].key < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function hasFolder(sorted: Sorted, folderKey: string): boolean {
  return sorted.at(firstAtOrAfter(sorted, folderKey))?.key.startsWith(folderKey) ?? false;
}

/** Everything under a folder, at any depth. The root's key is "". */
export function filesUnder(sorted: Sorted, folderKey: string): Sorted {
  // "0" is the character after "/".
  return folderKey
    ? sorted.slice(firstAtOrAfter(sorted, folderKey), firstAtOrAfter(sorted, `${folderKey.slice(0, -1)}0`))
    : sorted;
}

/** A folder that none of the files lies in is empty. */
export function listFolder(sorted: Sorted, folderKey: string, work: Work): FolderListing {
  return listingsOf(sorted, work).get(folderKey) ?? { folders: [], files: [], size: 0 };
}

/** The root's totals take a pass over every file anyway, and with this one no other folder needs any. */
function listAll(sorted: Sorted): Map<string, FolderListing> {
  const all = new Map<string, FolderListing>();
  /** The folders around the current file, from the root down. */
  const trail: { folder: Subfolder; listing: FolderListing }[] = [];
  function enter(key: string, name: string): void {
    const folder = { key, name, files: 0, size: 0, conflicts: 0 };
    const listing = { folders: [], files: [], size: 0 };
    trail.at(-1)?.listing.folders.push(folder);
    trail.push({ folder, listing });
    all.set(key, listing);
  }

  enter("", "");
  for (const merged of sorted) {
    const { key, copies } = merged;
    const { path, size } = copies[0].file;
    while (!key.startsWith(trail[trail.length - 1].folder.key)) trail.pop();
    let start = trail[trail.length - 1].folder.key.length;
    for (let slash; (slash = key.indexOf("/", start)) >= 0; start = slash + 1)
      enter(key.slice(0, slash + 1), path.slice(start, slash));
    trail[trail.length - 1].listing.files.push(merged);
    for (const { folder, listing } of trail) {
      folder.files++;
      listing.size = folder.size += size;
      if (copies.length > 1) folder.conflicts++;
    }
  }
  return all;
}
