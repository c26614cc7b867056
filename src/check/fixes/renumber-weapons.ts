import type { LoadedGame } from "../../game/loaded-game.ts";
import { contestedIds, freeWeaponIds, whyNoWeaponId } from "../../game/weapon-slots.ts";
import { listOf } from "../../wording/format.ts";
import { chooseMovers, numberEdit, type CanReplace, type Repairs } from "./repair.ts";

export function renumberWeapons(loaded: LoadedGame, canReplace: CanReplace): Repairs {
  const { repairs, left }: Repairs = { repairs: [], left: [] };
  const { profile } = loaded.game;
  const free = freeWeaponIds(loaded.weapons, profile);
  for (const claimants of contestedIds(loaded.weapons)) {
    if (claimants.every(({ copy }) => loaded.isOfficial(copy.source))) continue;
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
