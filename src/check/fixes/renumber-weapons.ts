import type { Install } from "../../game/install.ts";
import { contestedIds } from "../../game/weapon-slots.ts";
import { STOCK } from "../../layering/profiles.ts";
import { listOf } from "../../wording/format.ts";
import { chooseMovers, numberEdit, type CanReplace, type Repairs } from "./repair.ts";

/** From 255 down, where the game's own weapons are fewest. Higher IDs come last: they may not work in multiplayer. */
function* freeIds({ weapons, game: { profile } }: Install): Generator<number, undefined> {
  const lowLimit = Math.min(STOCK.weaponLimit, profile.weaponLimit);
  for (let id = lowLimit - 1; id > 0; id--) if (!weapons.byId.has(id)) yield id;
  for (let id = lowLimit; id < profile.weaponLimit; id++) if (!weapons.byId.has(id)) yield id;
}

export function renumberWeapons(install: Install, canReplace: CanReplace): Repairs {
  const { repairs, left }: Repairs = { repairs: [], left: [] };
  const free = freeIds(install);
  for (const claimants of contestedIds(install.weapons)) {
    if (claimants.every(({ copy }) => install.isStock(copy.source))) continue;
    const { movers, stuck } = chooseMovers(claimants, ({ copy }) => canReplace(copy));
    if (stuck.length > 0)
      left.push(`${listOf(stuck)} still share weapon ID ${claimants[0].id}: their files cannot be replaced.`);
    for (const sections of movers) {
      const [{ name, id }] = sections;
      const newId = free.next().value;
      if (newId === undefined) {
        left.push(`${name} keeps weapon ID ${id}: ${install.game.profile.name} has no free one.`);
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
