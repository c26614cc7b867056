import { describeSlot, editsToMove, readBuildMenus, slotGiver } from "../../game/build-menus.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import { listOf } from "../../wording/format.ts";
import { chooseMovers, type CanReplace, type Repairs } from "./repair.ts";

export async function moveButtons(loaded: LoadedGame, canReplace: CanReplace, work: Work): Promise<Repairs> {
  const { repairs, left }: Repairs = { repairs: [], left: [] };
  const menus = await readBuildMenus(loaded, work);
  const freeSlot = slotGiver(menus.slots, menus);
  for (const entries of menus.contested.toSorted((a, b) => a[0].menu - b[0].menu)) {
    if (entries.every(({ copy }) => loaded.isOfficial(copy.source))) continue;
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
      const slot = freeSlot(old.builder, old.menu);
      if (!slot) {
        left.push(`${same[0].name} keeps its button: ${old.builder} has no free one.`);
        continue;
      }
      for (const entry of same) {
        const summary = `${entry.name} moves to ${describeSlot(slot)} of ${old.builder}.`;
        repairs.push({ copy: entry.copy, summary, edits: () => editsToMove(entry, slot) });
      }
    }
    await work.job.pause();
  }
  return { repairs, left };
}
