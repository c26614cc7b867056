import { distinct } from "../../collections/collections.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import { listOf } from "../../wording/format.ts";
import type { RawFinding } from "../finding.ts";

export function findDuplicateFeatures({ definitions }: LoadedGame): RawFinding[] {
  return [...definitions.byName.values()].flatMap(({ kind, name, winner, ignored }): RawFinding[] => {
    const later = ignored.filter(({ why, copy }) => why === "later" && copy !== winner?.copy);
    if (kind !== "feature" || !winner || later.length === 0) return [];
    return [
      {
        subject: name,
        severity: "note",
        message: `The feature ${name} comes from ${winner.copy.file.path}, so its definition in ${listOf(distinct(later.map(({ copy }) => copy.file.path)))} has no effect.`,
        advice: "If they are meant to differ, rename one.",
        places: [winner, ...later],
      },
    ];
  });
}
