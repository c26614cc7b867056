import type { MountedGame } from "./mount-game.ts";
import type { Group } from "./mount-order.ts";
import type { SkipReason } from "./skip-reasons.ts";
import type { Score } from "./source-scores.ts";
import type { Source } from "./source.ts";

export interface MountedRow {
  name: string;
  group: Group;
  late: boolean;
  disc: boolean;
  files: number;
  won: number;
  lost: number;
  unique: number;
}

export interface SkippedRow {
  name: string;
  disc: boolean;
  reason: SkipReason;
  detail: string;
  advice: string;
}

export interface MountList {
  /** From the highest priority to the lowest, the loose files too. */
  mounted: { source: Source; row: MountedRow; slot?: number }[];
  skipped: SkippedRow[];
}

/** Every screen and report takes its list from here. */
export function mountList({ files, layers, skipped }: MountedGame): MountList {
  return {
    mounted: layers
      .filter(({ group }) => group !== "browsed")
      .map(({ source, group, slot }) => {
        const { won, lost, unique } = files.tally.scores.get(source) as Score;
        const place = { group, late: group === "late", disc: source.onDisc ?? false };
        return {
          source,
          slot,
          row: { name: source.name, ...place, files: source.files.length, won, lost, unique },
        };
      }),
    skipped: skipped.map(({ source: { name, onDisc = false }, reason, detail, advice }) => ({
      name,
      disc: onDisc,
      reason,
      detail,
      advice,
    })),
  };
}
