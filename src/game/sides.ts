import { fieldValue, type TdfSection } from "../formats/tdf/tdf-document.ts";
import { findDefinition } from "./definitions.ts";
import type { LoadedGame } from "./loaded-game.ts";

export function sidesOf({ tables }: LoadedGame): TdfSection[] {
  return sidesIn(tables.get("sidedata.tdf")?.document.sections ?? []);
}

export function sidesIn(sections: readonly TdfSection[]): TdfSection[] {
  return sections.filter(({ name }) => /^side\d+$/i.test(name));
}

export function sideNames(loaded: LoadedGame): string[] {
  return sidesOf(loaded).flatMap((side) => fieldValue(side, "name") ?? []);
}

/** Without the base game, any unit may. */
export function mayExist({ hasBaseGame, definitions }: LoadedGame, name: string): boolean {
  return !hasBaseGame || findDefinition(definitions, "unit", name) !== undefined;
}

/** The same for a name on a menu. A mod that has every side's commander is a whole game, so its roster is known. */
export function rosterTest(loaded: LoadedGame): (name: string) => boolean {
  const isDefined = (name = ""): boolean => findDefinition(loaded.definitions, "unit", name) !== undefined;
  const sides = sidesOf(loaded);
  const isWhole = sides.length > 0 && sides.every((side) => isDefined(fieldValue(side, "commander")));
  return isWhole || loaded.hasBaseGame ? isDefined : () => true;
}
