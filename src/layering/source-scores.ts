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

/** `paths` has the copies of each path, the winner first. */
export function scoreSources(
  sources: readonly Source[],
  paths: Iterable<{ copies: Copy[] }>,
): Map<Source, Score> {
  const scores = new Map<Source, Score>(
    sources.map((source) => [
      source,
      { won: 0, lost: 0, unique: 0, overrides: new Map(), overriddenBy: new Map() },
    ]),
  );
  for (const { copies } of paths) {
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
}

export function isFullyHidden({ won, lost, unique }: Pick<Score, "won" | "lost" | "unique">): boolean {
  return lost > 0 && won + unique === 0;
}

function countOne(counts: Map<Source, number>, source: Source): void {
  counts.set(source, (counts.get(source) ?? 0) + 1);
}
