// Files in key order keep each folder's contents together, so a folder is just a range of them.
import { obtain } from "../bytes/collections.ts";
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

const listings = new WeakMap<Sorted, Map<string, FolderListing>>();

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

/** Everything under a folder, at any depth. The root's key is "". */
export function filesUnder(sorted: Sorted, folderKey: string): Sorted {
  // "0" is the character after "/".
  return folderKey
    ? sorted.slice(firstAtOrAfter(sorted, folderKey), firstAtOrAfter(sorted, `${folderKey.slice(0, -1)}0`))
    : sorted;
}

export function listFolder(sorted: Sorted, folderKey: string): FolderListing {
  return obtain(
    obtain(listings, sorted, () => new Map()),
    folderKey,
    () => {
      const listing: FolderListing = { folders: [], files: [], size: 0 };
      let folder: Subfolder | undefined;
      for (const merged of filesUnder(sorted, folderKey)) {
        const { key, copies } = merged;
        listing.size += copies[0].file.size;
        if (!folder || !key.startsWith(folder.key)) {
          const slash = key.indexOf("/", folderKey.length);
          if (slash < 0) {
            listing.files.push(merged);
            continue;
          }
          const name = copies[0].file.path.slice(folderKey.length, slash);
          listing.folders.push(
            (folder = { key: key.slice(0, slash + 1), name, files: 0, size: 0, conflicts: 0 }),
          );
        }
        folder.files++;
        folder.size += copies[0].file.size;
        if (copies.length > 1) folder.conflicts++;
      }
      return listing;
    },
  );
}
