import { getOrCreate, sumOf } from "../collections/collections.ts";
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
  /** Of the winning files. */
  bytes: number;
  conflicts: number;
  /** Paths on which the two Kingdoms rules disagree. */
  disagreements: number;
}

/** Each has the copies of one path, the winner first. */
type Paths = Iterable<{ copies: Copy[]; rivalWinner?: Copy }>;

/** With `earlier`, the paths are counted on top of that tally, less those that it is to be `without`. */
export function tallyOf(
  sources: readonly Source[],
  paths: Paths,
  earlier?: { tally: Tally; without: Paths },
): Tally {
  const scores = new Map<Source, Score>();
  const tally = { bytes: 0, conflicts: 0, disagreements: 0, ...earlier?.tally, scores };
  const scoreOf = (source: Source): Score =>
    getOrCreate(scores, source, () => {
      const old = earlier?.tally.scores.get(source);
      const [overrides, overriddenBy] = [new Map(old?.overrides), new Map(old?.overriddenBy)];
      return { won: 0, lost: 0, unique: 0, ...old, overrides, overriddenBy };
    });

  function count(some: Paths, step: 1 | -1): void {
    for (const { copies, rivalWinner } of some) {
      const { source: winner, file } = copies[0];
      const winning = scores.get(winner) ?? scoreOf(winner);
      let isContested = false;
      for (const { source, twin } of copies) {
        if (source === winner || twin > 0) continue;
        const losing = scoreOf(source);
        isContested = true;
        losing.lost += step;
        add(losing.overriddenBy, winner, step);
        add(winning.overrides, source, step);
      }
      winning[isContested ? "won" : "unique"] += step;
      tally.bytes += step * file.size;
      if (copies.length > 1) tally.conflicts += step;
      if (rivalWinner) tally.disagreements += step;
    }
  }
  count(earlier?.without ?? [], -1);
  count(paths, 1);
  return {
    ...tally,
    scores: new Map(
      sources.map((source) => [
        source,
        scores.get(source) ?? earlier?.tally.scores.get(source) ?? scoreOf(source),
      ]),
    ),
  };
}

/** The same for all of the sources' paths, of which only the `contested` need be gone through one by one. */
export function tallyOfAll(sources: readonly Source[], contested: Paths): Tally {
  const tally = tallyOf(sources, contested);
  const scoreOf = (source: Source): Score => tally.scores.get(source) as Score;
  for (const source of sources) {
    scoreOf(source).unique += source.files.length;
    tally.bytes += sumOf(source.files, ({ size }) => size);
  }
  for (const { copies } of contested)
    for (const { source, file } of copies) {
      scoreOf(source).unique--;
      tally.bytes -= file.size;
    }
  return tally;
}

export function isFullyHidden({ won, lost, unique }: Pick<Score, "won" | "lost" | "unique">): boolean {
  return lost > 0 && won + unique === 0;
}

function add(counts: Map<Source, number>, source: Source, step: number): void {
  const count = (counts.get(source) ?? 0) + step;
  if (count === 0) counts.delete(source);
  else counts.set(source, count);
}
