import type { Install } from "../../game/install.ts";
import { contestedIds, freeWeaponIds, whyNoWeaponId } from "../../game/weapon-slots.ts";
import { listOf } from "../../wording/format.ts";
import { chooseMovers, numberEdit, type CanReplace, type Repairs } from "./repair.ts";

export function renumberWeapons(install: Install, canReplace: CanReplace): Repairs {
  const { repairs, left }: Repairs = { repairs: [], left: [] };
  const { profile } = install.game;
  const free = freeWeaponIds(install.weapons, profile);
  for (const claimants of contestedIds(install.weapons)) {
    if (claimants.every(({ copy }) => install.isStock(copy.source))) continue;
    const { movers, stuck } = chooseMovers(claimants, ({ copy }) => canReplace(copy));
    if (stuck.length > 0)
      left.push(`${listOf(stuck)} still share weapon ID ${claimants[0].id}: their files cannot be replaced.`);
    for (const sections of movers) {
      const [{ name, id }] = sections;
      const newId = free.shift();
      if (newId === undefined) {
        left.push(`${name} keeps weapon ID ${id}: ${whyNoWeaponId(profile)}.`);
        continue;
      }
      for (const { copy, idField } of sections) {
        const summary = `${name} gets weapon ID ${newId} in place of ${id}.`;
        repairs.push({ copy, summary, edits: () => [numberEdit(idField, newId)] });
      }
    }
  }
  return { repairs, left };
}
