// Files in key order keep each folder's contents together, so a folder is just a range of them.
import { compareText } from "../bytes/letter-case.ts";

type Sorted<F> = readonly (F & { readonly key: string })[];

/** The place of the first file whose key is not below `key`. */
export function firstAtOrAfter(sorted: Sorted<unknown>, key: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle].key < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The place after a folder's last file. The root's key is "". */
export function endOfFolder(sorted: Sorted<unknown>, folderKey: string): number {
  // "0" is the character after "/".
  return folderKey ? firstAtOrAfter(sorted, `${folderKey.slice(0, -1)}0`) : sorted.length;
}

export function hasFolder(sorted: Sorted<unknown>, folderKey: string): boolean {
  return sorted.at(firstAtOrAfter(sorted, folderKey))?.key.startsWith(folderKey) ?? false;
}

/** Everything under a folder, at any depth. */
export function filesUnder<F>(sorted: Sorted<F>, folderKey: string): Sorted<F> {
  return folderKey ? sorted.slice(firstAtOrAfter(sorted, folderKey), endOfFolder(sorted, folderKey)) : sorted;
}

export function inKeyOrder<F extends { readonly key: string }>(files: Iterable<F>): F[] {
  return [...files].sort((a, b) => compareText(a.key, b.key));
}
