import { obtain } from "../collections/collections.ts";
import type { MergedFiles } from "./merged-files.ts";
import type { Source } from "./source.ts";

/** How a mounted source fares. Each of its paths is won, lost or unique. */
export interface Score {
  /** Paths where it hides another source's copy. */
  won: number;
  lost: number;
  /** Paths that no other source has. */
  unique: number;
  /** The number of paths, by the source that loses them. */
  overrides: Map<Source, number>;
  /** The number of paths, by the source that wins them. */
  overriddenBy: Map<Source, number>;
}

const scored = new WeakMap<MergedFiles, Map<Source, Score>>();

export function scoresOf(files: MergedFiles): Map<Source, Score> {
  return obtain(scored, files, () => {
    const scores = new Map<Source, Score>(
      files.sources.map((source) => [
        source,
        { won: 0, lost: 0, unique: 0, overrides: new Map(), overriddenBy: new Map() },
      ]),
    );
    for (const { copies } of files.byKey.values()) {
      const winner = copies[0].source;
      const winning = scores.get(winner) as Score;
      let isContested = false;
      for (const { source, twin } of copies) {
        if (source === winner || twin > 0) continue;
        const losing = scores.get(source) as Score;
        isContested = true;
        losing.lost++;
        countOne(losing.overriddenBy, winner);
        countOne(winning.overrides, source);
      }
      winning[isContested ? "won" : "unique"]++;
    }
    return scores;
  });
}

export function isWhollyHidden({ won, lost, unique }: Score): boolean {
  return lost > 0 && won + unique === 0;
}

function countOne(counts: Map<Source, number>, source: Source): void {
  counts.set(source, (counts.get(source) ?? 0) + 1);
}
