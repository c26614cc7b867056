import { foldCase } from "../../bytes/letter-case.ts";
import type { Work } from "../../formats/hapi/runner.ts";
import {
  BUTTONS_PER_PAGE,
  describeSlot,
  FIRST_MENU,
  readBuildMenus,
  slotKey,
  type MenuSlot,
} from "../../game/build-menus.ts";
import type { Install } from "../../game/install.ts";
import { listOf } from "../../wording/format.ts";
import { chooseMovers, numberEdit, type CanReplace, type Repairs } from "./repair.ts";

/** A higher MENU is a typing mistake, and past 2^53 counting on from it would never end. */
const LAST_MENU = 10_000;

/**
 * Gives out free buttons, from the first one of the same page on, so that no page is left empty on the way.
 * Ask page by page: it never looks back.
 */
function slotGiver(taken: ReadonlyMap<string, unknown>): (near: MenuSlot) => MenuSlot {
  const nextIndexes = new Map<string, number>();
  return ({ builder, menu }) => {
    const first = Math.min(Math.max(menu, FIRST_MENU), LAST_MENU);
    for (let index = Math.max(nextIndexes.get(foldCase(builder)) ?? 0, first * BUTTONS_PER_PAGE); ; index++) {
      const slot = { builder, menu: Math.floor(index / BUTTONS_PER_PAGE), button: index % BUTTONS_PER_PAGE };
      if (taken.has(slotKey(slot))) continue;
      nextIndexes.set(foldCase(builder), index + 1);
      return slot;
    }
  };
}

export async function moveButtons(install: Install, canReplace: CanReplace, work: Work): Promise<Repairs> {
  const { repairs, left }: Repairs = { repairs: [], left: [] };
  const { slots, contested } = await readBuildMenus(install, work);
  const freeSlot = slotGiver(slots);
  for (const entries of contested.toSorted((a, b) => a[0].menu - b[0].menu)) {
    if (entries.every(({ copy }) => install.isStock(copy.source))) continue;
    const [old] = entries;
    // A loose file had better stay, since it would have to be moved by hand.
    const looseLast = entries.toSorted(
      (a, b) => Number(a.copy.source.kind === "loose") - Number(b.copy.source.kind === "loose"),
    );
    const { movers, stuck } = chooseMovers(
      looseLast,
      ({ copy, fields }) => fields !== undefined && canReplace(copy),
    );
    if (stuck.length > 0)
      left.push(`${listOf(stuck)} still share a button of ${old.builder}: their files cannot be replaced.`);
    for (const same of movers) {
      const slot = freeSlot(old);
      for (const { name, copy, fields } of same) {
        const changed = (["menu", "button"] as const).filter((key) => slot[key] !== old[key]);
        repairs.push({
          copy,
          summary: `${name} moves to ${describeSlot(slot)} of ${old.builder}.`,
          edits: () => changed.flatMap((key) => (fields ? numberEdit(fields[key], slot[key]) : [])),
        });
      }
    }
    await work.job.pause();
  }
  return { repairs, left };
}
