import type { LoadedGame } from "../../game/loaded-game.ts";
import { PATCHED } from "../../layering/profiles.ts";
import { formatNumber, listOf } from "../../wording/format.ts";
import { namesOf, type RawFinding } from "../finding.ts";

export function findExceededLimits({ game: { profile }, units, weapons, isStock }: LoadedGame): RawFinding[] {
  const found: RawFinding[] = [];
  const remedy = (isWithinPatch: boolean, otherwise: string): Pick<RawFinding, "advice" | "betterProfile"> =>
    isWithinPatch && profile.revision === PATCHED.revision
      ? {
          advice: `${PATCHED.name} raises the limit, and its folder looks like the stock game's: if you play with it, choose that profile. If not, ${otherwise}.`,
          betterProfile: PATCHED.id,
        }
      : { advice: `If your game allows more, raise the limit in the profile. If not, ${otherwise}.` };

  if (units.length > profile.unitLimit) {
    const sources = units.map(({ copy }) => copy.source);
    const mods = sources.filter((source) => !isStock(source));
    found.push({
      subject: "units",
      severity: "warning",
      message: `There are ${formatNumber(units.length)} unit types, and ${profile.name} has room for ${formatNumber(profile.unitLimit)}. Units may be missing, or the game may not start.`,
      ...remedy(units.length <= PATCHED.unitLimit, "remove some units"),
      places: [],
      sources: mods.length > 0 ? mods : sources,
    });
  }

  const tooHigh = [...weapons.byId.values()].flat().filter(({ id }) => id >= profile.weaponLimit);
  if (tooHigh.length > 0) {
    const names = namesOf(tooHigh);
    found.push({
      subject: "weapons",
      severity: "warning",
      message: `The highest weapon ID in ${profile.name} is ${formatNumber(profile.weaponLimit - 1)}, and ${listOf(names)} ${names.length === 1 ? "has a higher one" : "have higher ones"}. Such a weapon may not work, or the game may not start.`,
      ...remedy(
        tooHigh.every(({ id }) => id < PATCHED.weaponLimit),
        "renumber to a free ID within the limit",
      ),
      places: tooHigh,
    });
  }
  return found;
}
