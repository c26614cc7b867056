import { listOf } from "../../bytes/wording.ts";
import type { Work } from "../../hapi/runner.ts";
import type { Install } from "../install.ts";
import {
  BUTTONS_PER_PAGE,
  contestedSlots,
  describeSlot,
  FIRST_MENU,
  readMenuSlots,
  slotKey,
  type Slot,
} from "../menu-slots.ts";
import { numberEdit, thoseToMove, type CanReplace, type Repairs } from "./repair.ts";

/** From the first button of the same page on, so that no page is left empty on the way. */
function* freeSlots({ builder, menu: first }: Slot, taken: Set<string>): Generator<Slot, never> {
  for (let index = 0; ; index++) {
    const menu = Math.max(first, FIRST_MENU) + Math.floor(index / BUTTONS_PER_PAGE);
    const slot = { builder, menu, button: index % BUTTONS_PER_PAGE };
    if (taken.has(slotKey(slot))) continue;
    taken.add(slotKey(slot));
    yield slot;
  }
}

export async function moveButtons(install: Install, canReplace: CanReplace, work: Work): Promise<Repairs> {
  const { repairs, left }: Repairs = { repairs: [], left: [] };
  const slots = await readMenuSlots(install, work);
  const taken = new Set(slots.keys());
  for (const entries of contestedSlots(slots, install)) {
    if (entries.every(({ copy }) => install.isStock(copy.source))) continue;
    const [old] = entries;
    // A loose file had better stay, since it would have to be moved by hand.
    const looseLast = entries.toSorted(
      (a, b) => Number(a.copy.source.kind === "loose") - Number(b.copy.source.kind === "loose"),
    );
    const { movers, stuck } = thoseToMove(
      looseLast,
      ({ copy, fields }) => fields !== undefined && canReplace(copy),
    );
    if (stuck.length > 0)
      left.push(`${listOf(stuck)} still share a button of ${old.builder}: their files cannot be replaced.`);
    const free = freeSlots(old, taken);
    for (const same of movers) {
      const slot = free.next().value;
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
