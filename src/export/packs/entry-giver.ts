import { foldCase, isSameName } from "../../bytes/letter-case.ts";
import {
  describeSlot,
  isInRange,
  isListFull,
  slotGiver,
  slotKey,
  type BuildMenus,
  type MenuSlot,
} from "../../game/build-menus.ts";
import { FIRST_MENU } from "../../game/menu-pages.ts";
import type { NewEntry } from "./menu-files.ts";
import type { Carrying, PackPlan } from "./pack.ts";

/** That a builder builds a unit in its source, by their names in the destination. */
export interface Link {
  builder: string;
  unit: string;
  forPlayers: boolean;
  forComputer: boolean;
  /** Its button there. */
  slot?: MenuSlot;
  /** That button is part of the builder's own page, which is in the pack. */
  isOnPage?: boolean;
  /** The choice whose download file gets the entry. */
  owner: Carrying;
  /** The unit's name in the source. */
  original: string;
}

export const keyOfLink = ({ builder, unit }: Pick<Link, "builder" | "unit">): string =>
  foldCase(`${builder}\0${unit}`);

/** Gives out buttons, and places in the computer's lists. */
export class EntryGiver {
  private readonly taken: Map<string, unknown>;
  private readonly added = new Map<string, number>();

  constructor(
    private readonly packing: PackPlan,
    private readonly menus: BuildMenus,
    private readonly pages: BuildMenus,
    private readonly beside?: BuildMenus,
  ) {
    this.taken = new Map(menus.slots);
  }

  reserve(slot: MenuSlot): void {
    this.taken.set(slotKey(slot), slot);
  }

  /** By `keyOfLink`. Those that can keep their buttons do, before the others are moved. */
  giveAll(links: Link[]): Map<string, NewEntry> {
    const entries = new Map<string, NewEntry>();
    const give = (link: Link, { menu, button }: Pick<MenuSlot, "menu" | "button">): void => {
      const entry = { builder: link.builder, name: link.unit, menu, button };
      if (!this.hasRoom(link)) return;
      entries.set(keyOfLink(link), entry);
      this.taken.set(slotKey(entry), entry);
    };
    const forPlayers = links.filter((link) => link.forPlayers);
    const moved = forPlayers.filter((link) => {
      const slot = link.slot && { ...link.slot, builder: link.builder };
      const isFree = slot && isInRange(slot, this.pages) && !this.taken.has(slotKey(slot));
      if (
        !isFree ||
        this.beside?.slots
          .get(slotKey(slot))
          ?.some(({ name }) => !isSameName(name, link.unit) && !this.isClaimed(name, links))
      )
        return true;
      give(link, slot);
      return false;
    });
    for (const link of moved) {
      const { builder, unit, slot: old, owner } = link;
      const near = old?.menu ?? FIRST_MENU + 1;
      const everywhere = new Map([...(this.beside?.slots ?? []), ...this.taken]);
      const slot =
        slotGiver(everywhere, this.pages)(builder, near) ?? slotGiver(this.taken, this.pages)(builder, near);
      if (!slot)
        this.packing.warnings.push(`${builder} cannot build ${unit}, because its menu has no free button.`);
      else give(link, slot);
      if (!slot || !entries.has(keyOfLink(link))) continue;
      const isMoved = old && !owner.choice.clone;
      this.packing.changes.push(
        `${unit} ${isMoved ? "moves to another" : "gets a"} button on ${builder} (${describeSlot(slot)}).`,
      );
    }
    for (const link of links) if (!link.forPlayers) give(link, { menu: 0, button: 0 });
    return entries;
  }

  /** Of several chosen units that want one button, the first keeps it. */
  private isClaimed(name: string, links: Link[]): boolean {
    return links.some(({ unit, owner }) => isSameName(unit, name) && isSameName(owner.code, name));
  }

  private hasRoom({ builder, unit, forPlayers, owner }: Link): boolean {
    const { into, warnings } = this.packing;
    const { profile } = into.game;
    const key = foldCase(builder);
    const added = this.added.get(key) ?? 0;
    const isHeldIn = ({ lists }: BuildMenus): boolean =>
      lists.get(key)?.held.some(({ name }) => isSameName(name, unit)) ?? false;
    if (isHeldIn(this.menus)) return true;
    const isFullBeside =
      this.beside && !isHeldIn(this.beside) && isListFull(this.beside, builder, profile, added);
    const why = `its list is full, at ${profile.buildListLimit} units`;
    // A clone is first played where it is made.
    if (isListFull(this.menus, builder, profile, added) || (isFullBeside && owner.choice.clone)) {
      warnings.push(
        `${forPlayers ? builder : `The computer's ${builder}`} cannot build ${unit}, because ${why}.`,
      );
      return false;
    }
    if (isFullBeside)
      warnings.push(`Together with the other open mods, ${builder} has no room for ${unit}: ${why}.`);
    this.added.set(key, added + 1);
    return true;
  }
}
