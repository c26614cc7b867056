import type { GameFile } from "../../formats/hapi/archive.ts";
import { comparePairs, type Comparison } from "../../formats/hapi/compare-files.ts";
import { cacheStore } from "../../jobs/result-cache.ts";
import type { Work } from "../../jobs/work.ts";
import type { MergedFile, MergedFiles } from "../../layering/merged-files.ts";
import type { Copy } from "../../layering/source.ts";

/** Each hidden file's last comparison. Only pairs of one size need one. */
const comparisons = cacheStore(() => new WeakMap<GameFile, { winner: GameFile; comparison: Comparison }>());

/** Undefined until the bytes have been compared. */
export function knownComparison(hidden: GameFile, winner: GameFile, work: Work): Comparison | undefined {
  return hidden.size === winner.size ? lastComparison(hidden, winner, work) : "different";
}

function lastComparison(hidden: GameFile, winner: GameFile, work: Work): Comparison | undefined {
  const last = comparisons(work).get(hidden);
  return last?.winner === winner ? last.comparison : undefined;
}

/** Whether the winner hides only copies that are known to be identical to it. */
export function overridesOnlyIdentical({ copies }: MergedFile, work: Work): boolean {
  return copies.every(
    ({ file }, index) => index === 0 || lastComparison(file, copies[0].file, work) === "identical",
  );
}

/** Compares the hidden copies of `paths` with their winners, where that is not done yet. */
export async function compareHidden(
  files: MergedFiles,
  paths: readonly MergedFile[],
  work: Work,
): Promise<void> {
  const hidden = files.inListingOrder(paths.flatMap(({ copies }) => copies.slice(1)));
  const pairs = hidden.map(({ file }) => [file, (files.winner(file.path) as Copy).file] as const);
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
