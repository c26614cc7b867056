// What follows from the keys of Total Annihilation's units and weapons. The figures are nominal: scripts, misses and veterancy change them.
import { foldCase } from "../bytes/letter-case.ts";
import { sumOf } from "../collections/collections.ts";
import { fieldValue, type TdfSection } from "../formats/tdf/tdf-document.ts";
import { definitionKey } from "./definition-files.ts";
import type { Definition } from "./definitions.ts";
import { numberOf } from "./field-values.ts";
import type { LoadedGame } from "./loaded-game.ts";
import { movementClassesIn } from "./movement-classes.ts";

const TICKS_PER_SECOND = 30;
const WEAPON_KEYS = ["Weapon1", "Weapon2", "Weapon3"];
/** Flags of weapons that do not fire by themselves, or do no lasting harm. */
const SPECIAL_WEAPONS = ["paralyzer", "stockpile", "interceptor", "commandfire"];

export type UnitKind = "building" | "aircraft" | "hovercraft" | "ship" | "submarine" | "kbot" | "vehicle";

export function movementClassOf({ tables }: LoadedGame, { section }: Definition): TdfSection | undefined {
  const name = foldCase(fieldValue(section, "MovementClass") ?? "");
  const table = name ? tables.get("moveinfo.tdf") : undefined;
  return (
    table &&
    movementClassesIn(table.document.sections).find(
      (each) => foldCase(fieldValue(each, "Name") ?? "") === name,
    )
  );
}

/** Whether a unit that has a movement class takes this key from there. */
export function isMovementKey(key: string): boolean {
  return /^(footprint[xz]|(max|bad)(water)?slope|(max|min)waterdepth)$/i.test(key);
}

/** CanMove and TEDClass mislead. Kbots are only a convention. */
export function kindOfUnit(loaded: LoadedGame, unit: Definition): UnitKind {
  if (!numberOf(unit, "BMcode")) return "building";
  if (numberOf(unit, "CanFly")) return "aircraft";
  if (numberOf(unit, "CanHover")) return "hovercraft";
  if (numberOf({ kind: "unit", section: movementClassOf(loaded, unit) ?? unit.section }, "MinWaterDepth") > 0)
    return numberOf(unit, "Floater") ? "ship" : "submarine";
  const isKbot = /(^|\s)kbot(\s|$)/i.test(fieldValue(unit.section, "Category") ?? "");
  return isKbot || numberOf(unit, "Upright") ? "kbot" : "vehicle";
}

/** In pixels a second. */
export function speedOf(unit: Definition): number | undefined {
  return numberOf(unit, "BMcode") ? numberOf(unit, "MaxVelocity") * TICKS_PER_SECOND : undefined;
}

/** Reloading starts with a burst's first projectile, so burstrate plays no part. */
export function damagePerSecondOf(weapon: Definition): number {
  const ticks = Math.floor(numberOf(weapon, "reloadtime") * TICKS_PER_SECOND);
  const damage = numberOf(weapon, "DAMAGE.default") * Math.max(1, numberOf(weapon, "burst"));
  return (damage * TICKS_PER_SECOND) / Math.max(1, ticks);
}

/** Those of its three that load. */
function weaponsOf({ inUse }: LoadedGame, { section }: Definition): Definition[] {
  return WEAPON_KEYS.flatMap(
    (key) => inUse.get(definitionKey("weapon", fieldValue(section, key) ?? "")) ?? [],
  );
}

export function unitDamagePerSecond(loaded: LoadedGame, unit: Definition): number | undefined {
  const weapons = weaponsOf(loaded, unit).filter(
    (weapon) => !SPECIAL_WEAPONS.some((flag) => numberOf(weapon, flag)),
  );
  return weapons.length > 0 ? sumOf(weapons, damagePerSecondOf) : undefined;
}

/** That of the weapon which reaches farthest. */
export function unitRange(loaded: LoadedGame, unit: Definition): number | undefined {
  const ranges = weaponsOf(loaded, unit).map((weapon) => numberOf(weapon, "range"));
  return ranges.length > 0 ? Math.max(...ranges) : undefined;
}

export function healthPerMetal(unit: Definition): number | undefined {
  const metal = numberOf(unit, "BuildCostMetal");
  return metal > 0 ? numberOf(unit, "MaxDamage") / metal : undefined;
}
