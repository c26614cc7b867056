import { foldCase } from "../../bytes/letter-case.ts";
import { groupBy } from "../../collections/collections.ts";
import { definitionKey } from "../../game/definition-files.ts";
import { labelOfUnit, type LoadedGame } from "../../game/loaded-game.ts";
import { listOf } from "../../wording/format.ts";
import type { RawFinding } from "../finding.ts";

export function findDuplicateUnits(loaded: LoadedGame): RawFinding[] {
  const { units, game } = loaded;
  const statsOf = (name: string): string => {
    const used = loaded.inUse.get(definitionKey("unit", name));
    return used
      ? `The game loads each, and gives them all the stats in ${used.copy.file.path}.`
      : "The game loads each, and a player may get any of them.";
  };
  const byName = groupBy(
    units.flatMap(({ definitions }) => definitions),
    ({ name }) => foldCase(name),
  );
  return [...byName]
    .filter(([, all]) => all.length > 1)
    .map(([subject, all]) => ({
      subject,
      severity: "warning",
      message: `The unit ${labelOfUnit(loaded, all[0].name)} is defined in ${listOf(all.map(({ copy }) => copy.file.path).sort())}. ${statsOf(all[0].name)}`,
      advice: `To replace the unit, name the file ${game.profile.folders.units}/${all[0].name}.fbi. To add a new one, give it a UnitName of its own.`,
      places: all,
      pattern: "",
    }));
}
