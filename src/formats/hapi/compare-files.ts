import { equalBytes } from "../../bytes/source.ts";
import { getOrCreate, groupBy } from "../../collections/collections.ts";
import { withoutProgress, type Work } from "../../jobs/work.ts";
import type { GameFile } from "./archive.ts";
import { readDigests } from "./digests.ts";
import { pieceReader } from "./read-files.ts";

export type Comparison = "identical" | "different" | "unreadable";

/** Compares by size, and where sizes agree byte by byte. */
export async function comparePairs(
  pairs: readonly (readonly [GameFile, GameFile])[],
  work: Work,
): Promise<Comparison[]> {
  const results = pairs.map(([a, b]): Comparison => (a.size === b.size ? "identical" : "different"));
  const open = pairs.flatMap(([a, b], place) => (a.size === b.size && a !== b ? [{ a, b, place }] : []));
  const [firsts, seconds] = [open.map(({ a }) => a), open.map(({ b }) => b)];
  const left = pieceReader(firsts, work, { label: "Comparing", isPassing: true });
  const right = pieceReader(seconds, withoutProgress(work), { isPassing: true });

  for (const { place } of open) {
    // Files of one size split into the same pieces, unless damage ends one early.
    let [a, b] = await Promise.all([left(), right()]);
    for (;;) {
      if (a.error ?? b.error) results[place] = "unreadable";
      else if (results[place] === "identical" && !equalBytes(a.bytes, b.bytes)) results[place] = "different";
      if (a.last && b.last) break;
      [a, b] = await Promise.all([a.last ? a : left(), b.last ? b : right()]);
    }
  }
  return results;
}

/** Those items whose two files are the same. `pairOf` gives nothing for one that has no pair. */
export async function findIdentical<T>(
  items: readonly T[],
  pairOf: (item: T) => readonly [GameFile, GameFile] | undefined,
  work: Work,
): Promise<Set<T>> {
  const paired = items.flatMap((item) => {
    const pair = pairOf(item);
    return pair ? { item, pair } : [];
  });
  const pairs = paired.map(({ pair }) => pair);
  const results = await comparePairs(pairs, work);
  return new Set(paired.filter((_, index) => results[index] === "identical").map(({ item }) => item));
}

/** Maps each file that repeats an earlier one, byte for byte, to that one. */
export async function findIdenticalFiles(
  files: readonly GameFile[],
  work: Work,
): Promise<Map<GameFile, GameFile>> {
  const bySize = groupBy(files, (file) => file.size);
  const suspects = files.filter((file) => file.size > 0 && (bySize.get(file.size)?.length ?? 0) > 1);

  const firstWithDigest = new Map<string, GameFile>();
  const pairs: [GameFile, GameFile][] = [];
  for await (const { index, digest, error } of readDigests(suspects, work, "Looking for identical files")) {
    const file = suspects[index];
    const first = error ? file : getOrCreate(firstWithDigest, `${file.size}:${digest}`, () => file);
    if (first !== file) pairs.push([file, first]);
  }
  return new Map(await findIdentical(pairs, (pair) => pair, work));
}
