import type { GameFile } from "../../formats/hapi/archive.ts";
import { comparePairs, type Comparison } from "../../formats/hapi/compare-files.ts";
import { cacheStore } from "../../jobs/result-cache.ts";
import type { Work } from "../../jobs/work.ts";
import type { MergedFile, MergedFiles } from "../../layering/merged-files.ts";

const PATHS_BETWEEN_PAUSES = 8192;

/** Each hidden file's last comparison. Only pairs of one size need one. */
const comparisons = cacheStore(() => new WeakMap<GameFile, { winner: GameFile; comparison: Comparison }>());

/** Undefined until the bytes have been compared. */
export function knownComparison(hidden: GameFile, winner: GameFile, work: Work): Comparison | undefined {
  if (hidden.size !== winner.size) return "different";
  const last = comparisons(work).get(hidden);
  return last?.winner === winner ? last.comparison : undefined;
}

/** Whether the winner hides only copies that are known to be identical to it. */
export function overridesOnlyIdentical({ copies }: MergedFile, work: Work): boolean {
  return copies.every(
    ({ file }, index) => index === 0 || knownComparison(file, copies[0].file, work) === "identical",
  );
}

/** Compares the hidden copies of `paths` with their winners, where that is not done yet. */
export async function compareHidden(
  files: MergedFiles,
  paths: Iterable<MergedFile>,
  work: Work,
): Promise<void> {
  const winners = new Map<GameFile, GameFile>();
  const open = [];
  let seen = 0;
  for (const { copies } of paths) {
    if (++seen % PATHS_BETWEEN_PAUSES === 0) await work.job.pause();
    for (let index = 1; index < copies.length; index++) {
      if (knownComparison(copies[index].file, copies[0].file, work)) continue;
      winners.set(copies[index].file, copies[0].file);
      open.push(copies[index]);
    }
  }
  const pairs = files.inListingOrder(open).map(({ file }) => [file, winners.get(file) as GameFile] as const);
  await compareOnce(pairs, work);
}

/** Compares the pairs that have not been compared yet. `knownComparison` then has every answer. */
export async function compareOnce(
  all: readonly (readonly [GameFile, GameFile])[],
  work: Work,
): Promise<void> {
  const pairs = all.filter(([hidden, winner]) => !knownComparison(hidden, winner, work));
  (await comparePairs(pairs, work)).forEach((comparison, index) => {
    const [hidden, winner] = pairs[index];
    comparisons(work).set(hidden, { winner, comparison });
  });
}
