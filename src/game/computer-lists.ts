// What the computer player builds with each builder. The players' menus do not depend on it.
import { foldCase } from "../bytes/letter-case.ts";
import { getOrCreate } from "../collections/collections.ts";
import { fieldValue, findSection, tdfNumber, type TdfField } from "../formats/tdf/tdf-document.ts";
import type { Listing } from "./build-menus.ts";
import { effectiveDefinition, type LoadedGame } from "./loaded-game.ts";
import { rosterTest } from "./sides.ts";

/** Download entries join a list only until it holds this many, whatever room it has. */
export const MAX_WITH_DOWNLOADS = 31;

/** A builder's section of `[CANBUILD]`. */
export interface CanBuildList {
  builder: string;
  read: Listing[];
  /** Numbered past a gap. */
  unread: Listing[];
}

/** One builder's `[CANBUILD]` names, and then its download entries. Each unit is in it once. */
export interface ComputerList {
  builder: string;
  held: Listing[];
  /** Download entries that came too late. */
  dropped: Listing[];
}

/** `[CANBUILD]` in sidedata.tdf has a section for each builder. */
export function canBuildLists({ tables }: LoadedGame): CanBuildList[] {
  const { copy, document } = tables.get("sidedata.tdf") ?? {};
  if (!copy || !document) return [];
  return (findSection(document, "CANBUILD")?.sections ?? []).map((section) => {
    const builder = section.name;
    const listingOf = ({ value, line }: TdfField): Listing => ({ builder, name: value, copy, line });
    const { read, unread } = canBuildFields(section.fields);
    return { builder, read: read.map(listingOf), unread: unread.map(listingOf) };
  });
}

/** The game reads canbuild1, canbuild2… up to the first gap. */
export function canBuildFields(fields: readonly TdfField[]): { read: TdfField[]; unread: TdfField[] } {
  const byKey = new Map(fields.map((field) => [foldCase(field.key), field]));
  const read: TdfField[] = [];
  for (let number = 1, field; (field = byKey.get(`canbuild${number}`)); number++) {
    read.push(field);
    byKey.delete(foldCase(field.key));
  }
  return { read, unread: [...byKey.values()].filter(({ key }) => /^canbuild\d+$/i.test(key)) };
}

/** The game makes no list for any other unit. One that is not open may be a builder. */
export function mayBuild(loaded: LoadedGame, name: string): boolean {
  const unit = effectiveDefinition(loaded, "unit", name);
  return !unit || (tdfNumber(fieldValue(unit.section, "Builder") ?? "") & 1) === 1;
}

/** By builder without case. Names that are no units take no room. */
export function computerLists(loaded: LoadedGame, downloads: readonly Listing[]): Map<string, ComputerList> {
  const isUnit = rosterTest(loaded);
  const lists = new Map<string, ComputerList>();
  const seen = new Set<string>();
  function add(listing: Listing, max: number): void {
    const { builder, name } = listing;
    const key = foldCase(`${builder}\0${name}`);
    if (seen.has(key) || !isUnit(builder) || !isUnit(name) || !mayBuild(loaded, builder)) return;
    seen.add(key);
    const { held, dropped } = getOrCreate(lists, foldCase(builder), () => ({
      builder,
      held: [],
      dropped: [],
    }));
    (held.length < max ? held : dropped).push(listing);
  }
  for (const listing of canBuildLists(loaded).flatMap(({ read }) => read)) add(listing, Infinity);
  for (const listing of downloads) add(listing, MAX_WITH_DOWNLOADS);
  return lists;
}
