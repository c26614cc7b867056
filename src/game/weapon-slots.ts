import { foldCase } from "../bytes/letter-case.ts";
import { groupBy } from "../collections/collections.ts";
import { findField, tdfNumber, type TdfField, type TdfSection } from "../formats/tdf/tdf-document.ts";
import type { Profile } from "../layering/profiles.ts";
import type { Definition } from "./definitions.ts";

export interface NumberedWeapon extends Definition {
  id: number;
  idField: TdfField;
}

/** The game keeps weapons in a table by ID, and looks a name up from the lowest ID on. */
export interface WeaponSlots {
  /** In the order of loading, so the last one holds the slot. ID 0 means "no weapon", and is left out. */
  byId: Map<number, NumberedWeapon[]>;
  withoutId: Definition[];
  withZeroId: Definition[];
  /** By name without case: the section that a unit gets. */
  inUse: Map<string, NumberedWeapon>;
}

/** Undefined where the text is no valid ID. */
export function weaponIdOf(value: string): number | undefined {
  return /^\+?\d/.test(value) ? Math.trunc(tdfNumber(value)) : undefined;
}

/** `newIds` stand in for what those sections say. */
export function fillWeaponSlots(
  loaded: readonly Definition[],
  newIds?: ReadonlyMap<TdfSection, string>,
): WeaponSlots {
  const numbered: NumberedWeapon[] = [];
  const withoutId: Definition[] = [];
  const withZeroId: Definition[] = [];
  for (const weapon of loaded) {
    const idField = findField(weapon.section, "ID");
    const id = idField && weaponIdOf(newIds?.get(weapon.section) ?? idField.value);
    if (!idField || id === undefined) withoutId.push(weapon);
    else if (id === 0) withZeroId.push(weapon);
    else numbered.push({ ...weapon, id, idField, line: idField.line });
  }
  const byId = groupBy(numbered, ({ id }) => id);
  const holders = [...byId.values()].map(holderOf).sort((a, b) => b.id - a.id);
  return {
    byId,
    withoutId,
    withZeroId,
    inUse: new Map(holders.map((weapon) => [foldCase(weapon.name), weapon])),
  };
}

export function holderOf(claimants: readonly NumberedWeapon[]): NumberedWeapon {
  return claimants[claimants.length - 1];
}

/** For each ID that several names claim, the sections that claim it. */
export function contestedIds({ byId }: WeaponSlots): NumberedWeapon[][] {
  return [...byId.values()].filter((claimants) =>
    claimants.some(({ name }) => foldCase(name) !== foldCase(claimants[0].name)),
  );
}

/** A profile may allow more, but most builds of the patch do not, and there a higher ID overruns the game's memory. */
const MAX_SAFE_ID = 255;

/** The IDs that we may give a weapon. From the top down, since the base game's are low. */
export function freeWeaponIds({ byId }: WeaponSlots, profile: Profile): number[] {
  const highest = highestSafeId(profile);
  return Array.from({ length: highest }, (_, index) => highest - index).filter((id) => !byId.has(id));
}

/** A clause for when `freeWeaponIds` has run out. */
export function whyNoWeaponId(profile: Profile): string {
  return `every weapon ID from 1 to ${highestSafeId(profile)} is taken, and a higher one can crash the game`;
}

function highestSafeId({ weaponLimit }: Profile): number {
  return Math.min(MAX_SAFE_ID, weaponLimit - 1);
}
