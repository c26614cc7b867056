import type { Copy, Source } from "./source.ts";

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

/** What a filesystem's paths add up to. */
export interface Tally {
  scores: Map<Source, Score>;
  conflicts: number;
  /** Paths on which the two Kingdoms rules disagree. */
  disagreements: number;
}

/** From each source's number of paths, and the paths that have several copies, with the winner first. */
export function tallyOf(
  pathCounts: ReadonlyMap<Source, number>,
  contested: readonly { copies: Copy[]; rivalWinner?: Copy }[],
): Tally {
  const scores = new Map<Source, Score>();
  for (const [source, unique] of pathCounts)
    scores.set(source, { won: 0, lost: 0, unique, overrides: new Map(), overriddenBy: new Map() });
  for (const { copies } of contested) {
    const winner = copies[0].source;
    const winning = scores.get(winner) as Score;
    const losers = copies.filter(({ source, twin }) => source !== winner && twin === 0);
    for (const { source } of losers) {
      const losing = scores.get(source) as Score;
      losing.unique--;
      losing.lost++;
      addOne(losing.overriddenBy, winner);
      addOne(winning.overrides, source);
    }
    if (losers.length === 0) continue;
    winning.unique--;
    winning.won++;
  }
  return {
    scores,
    conflicts: contested.length,
    disagreements: contested.filter(({ rivalWinner }) => rivalWinner).length,
  };
}

export function isFullyHidden({ won, lost, unique }: Pick<Score, "won" | "lost" | "unique">): boolean {
  return lost > 0 && won + unique === 0;
}

function addOne(counts: Map<Source, number>, source: Source): void {
  counts.set(source, (counts.get(source) ?? 0) + 1);
}
