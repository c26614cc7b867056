import { definitionsOf } from "../../game/definitions.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import { STOCK } from "../../layering/profiles.ts";
import { countOf, formatNumber, listOf } from "../../wording/format.ts";
import { namesOf, type RawFinding } from "../finding.ts";

export function findExceededLimits({
  game: { profile },
  units,
  weapons,
  isOfficial,
}: LoadedGame): RawFinding[] {
  const found: RawFinding[] = [];
  if (units.length > profile.unitLimit) {
    const sources = units.map(({ copy }) => copy.source);
    const mods = sources.filter((source) => !isOfficial(source));
    const raising = profile.limitsFile
      ? `raise UnitType under [Preferences] in ${profile.limitsFile}`
      : profile.id === STOCK.id
        ? "install the community patch, which raises the limit"
        : "raise UnitType in the game's ini file";
    found.push({
      subject: "units",
      members: namesOf(definitionsOf(units)),
      severity: "warning",
      impact: "crash",
      message: `There are ${formatNumber(units.length)} unit types, and ${profile.name} has room for ${formatNumber(profile.unitLimit)}. Units may be missing, or the game may crash.`,
      advice: `Remove ${countOf(units.length - profile.unitLimit, "unit")}, or ${raising}.`,
      places: [],
      sources: mods.length > 0 ? mods : sources,
    });
  }

  const tooHigh = [...weapons.byId.values()].flat().filter(({ id }) => id >= profile.weaponLimit);
  if (tooHigh.length > 0) {
    const names = namesOf(tooHigh);
    found.push({
      subject: "weapons",
      members: names,
      severity: "warning",
      impact: "crash",
      message: `The highest weapon ID in ${profile.name} is ${formatNumber(profile.weaponLimit - 1)}, and ${listOf(names)} ${names.length === 1 ? "has a higher one" : "have higher ones"}. Such a weapon overwrites other memory, so the game may crash.`,
      advice: "Renumber to a free ID within the limit.",
      places: tooHigh,
    });
  }
  return found;
}
