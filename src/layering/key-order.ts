// Files in key order keep each folder's contents together, so a folder is just a range of them.

type Sorted<F> = readonly (F & { readonly key: string })[];

const MAX_ARGUMENTS = 30_000;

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

/** With these put in their keys' places. Undefined takes a key out. */
export function withChanges<F>(
  sorted: Sorted<F>,
  changes: ReadonlyMap<string, Sorted<F>[number] | undefined>,
): Sorted<F> {
  // Whole runs are copied, which is several times quicker than a file at a time.
  const runs: Sorted<F>[] = [];
  let from = 0;
  for (const key of [...changes.keys()].sort()) {
    const [place, changed] = [firstAtOrAfter(sorted, key), changes.get(key)];
    runs.push(sorted.slice(from, place), changed ? [changed] : []);
    from = sorted.at(place)?.key === key ? place + 1 : place;
  }
  runs.push(sorted.slice(from));
  let result: Sorted<F> = [];
  while (runs.length > 0) result = result.concat(...runs.splice(0, MAX_ARGUMENTS));
  return result;
}
