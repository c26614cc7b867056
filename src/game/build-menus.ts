import { foldCase } from "../bytes/letter-case.ts";
import { distinct, getOrCreate, groupBy } from "../collections/collections.ts";
import {
  fieldValue,
  findField,
  findSection,
  tdfNumber,
  type TdfField,
  type TdfSection,
} from "../formats/tdf/tdf-document.ts";
import { cachedAsync } from "../jobs/result-cache.ts";
import type { Work } from "../jobs/work.ts";
import { buttonsPerPage, type Profile } from "../layering/profiles.ts";
import type { Copy } from "../layering/source.ts";
import { findDefinition } from "./definitions.ts";
import { readTextFiles, type TextFile } from "./documents.ts";
import { effectiveDefinition, type LoadedGame } from "./loaded-game.ts";
import type { FileLocation } from "./target-finder.ts";

/** The MENU value of a builder's first page. */
export const FIRST_MENU = 2;
export const LAST_MENU = 8;
/** Of a builder's list, which holds its `[CANBUILD]` names and its download entries. */
export const MAX_BUILDS = 30;
export const MAX_ENTRIES_PER_FILE = 5;
/** A page's panel and tabs come before its buttons. */
const FIRST_BUTTON_GADGET = 4;

/** The bit of commonattribs that marks a unit's button. */
const UNIT_BUTTON = 4;
/** Where the six buttons of a stock page lie, as xpos,ypos. */
const BUTTON_PLACES = ["0,27", "64,27", "0,91", "64,91", "0,155", "64,155"];

export interface MenuSlot {
  builder: string;
  menu: number;
  button: number;
}

/** A unit's claim on a button. Of several on one, the last shows. */
export interface MenuEntry extends MenuSlot {
  name: string;
  copy: Copy;
  line: number;
  /** Absent for a button that is part of the page itself. */
  fields?: { menu: TdfField; button: TdfField };
}

export function slotKey({ builder, menu, button }: MenuSlot): string {
  return `${foldCase(builder)}:${menu}:${button}`;
}

export function describeSlot({ menu, button }: MenuSlot): string {
  return `MENU=${menu}, BUTTON=${button}`;
}

/** That a builder can build a unit, and the first place that says so. */
export interface BuildOption extends FileLocation {
  builder: string;
  unit: string;
  /** It has a button. */
  forPlayers: boolean;
  forComputer: boolean;
  /** The unit that shows on its button instead, where it has no other. */
  hiddenBy?: string;
}

export interface BuildMenus {
  /** Every claim, by `slotKey`. */
  slots: Map<string, MenuEntry[]>;
  /** The claims on each button that several units want. */
  contested: MenuEntry[][];
  options: BuildOption[];
  /** The entries of download files, and the buttons of the builders' own pages. */
  downloads: (Listing | MenuEntry)[];
  buttons: Listing[];
  /** The menu pages that the game reads. */
  pages: TextFile[];
}

/** A unit's name in a builder's page, a download file or the computer's list. */
export type Listing = Pick<MenuEntry, "builder" | "name" | "copy" | "line">;

/** What the computer player builds with one builder. */
export interface ComputerList {
  builder: string;
  read: Listing[];
  /** Numbered past a gap. */
  unread: Listing[];
}

export const readBuildMenus = cachedAsync(async (loaded: LoadedGame, work: Work): Promise<BuildMenus> => {
  const { buttons, pages } = await readPageButtons(loaded, work);
  const downloads = loaded.downloads.flatMap(entriesIn);
  await work.job.pause();
  const slots = groupBy([...buttons, ...downloads].filter(hasSlot), slotKey);
  // A unit or builder that is not there wants no button.
  const contested = [...slots.values()]
    .map((entries) =>
      entries.filter(({ name, builder }) => mayExist(loaded, name) && mayExist(loaded, builder)),
    )
    .filter(
      (entries) =>
        entries.some(({ fields }) => fields) &&
        entries.some(({ name }) => foldCase(name) !== foldCase(entries[0].name)),
    );
  const shownInstead = new Map<Listing, string>();
  for (const entries of contested) {
    const { name } = entries[entries.length - 1];
    for (const entry of entries) if (foldCase(entry.name) !== foldCase(name)) shownInstead.set(entry, name);
  }

  const options = new Map<string, BuildOption>();
  const optionOf = ({ builder, name: unit, copy, line }: Listing): BuildOption =>
    getOrCreate(options, foldCase(`${builder}\0${unit}`), () => ({
      builder,
      unit,
      copy,
      line,
      forPlayers: false,
      forComputer: false,
    }));
  for (const entry of [...buttons, ...downloads]) {
    const option = optionOf(entry);
    option.forPlayers ||= !shownInstead.has(entry);
    option.hiddenBy = option.forPlayers ? undefined : shownInstead.get(entry);
  }
  for (const entry of [...downloads, ...computerLists(loaded).flatMap(({ read }) => read)])
    if (mayBuild(loaded, entry.builder)) optionOf(entry).forComputer = true;
  return { slots, contested, options: [...options.values()], downloads, buttons, pages };
});

export function hasSlot(listing: Listing): listing is MenuEntry {
  return "button" in listing;
}

/** Without the base game, any unit may. */
export function mayExist({ hasBaseGame, definitions }: LoadedGame, name: string): boolean {
  return !hasBaseGame || findDefinition(definitions, "unit", name) !== undefined;
}

function mayBuild(loaded: LoadedGame, name: string): boolean {
  const unit = effectiveDefinition(loaded, "unit", name);
  return !unit || (tdfNumber(fieldValue(unit.section, "Builder") ?? "") & 1) === 1;
}

function entriesIn({ copy, document }: TextFile): (Listing | MenuEntry)[] {
  return document.sections.flatMap((section) => {
    const [builder, name] = ["UNITMENU", "UNITNAME"].map((key) => fieldValue(section, key));
    const [menu, button] = ["MENU", "BUTTON"].map((key) => findField(section, key));
    if (!builder || !name) return [];
    if (!menu || !button) return { builder, name, copy, line: section.line };
    const slot = { builder, menu: wholeNumberOf(menu), button: wholeNumberOf(button) };
    return { ...slot, name, copy, line: button.line, fields: { menu, button } };
  });
}

function wholeNumberOf({ value }: TdfField): number {
  return Math.trunc(tdfNumber(value));
}

/** The builder and the number of a page of buttons, `guis/<builder><n>.gui`. A builder's name may end in a digit. */
export function menuPageAt(key: string, loaded: LoadedGame): { builder: string; page: number } | undefined {
  const [, folder, name = ""] = /^([^/]+)\/([^/]+\d)\.gui$/.exec(key) ?? [];
  if (folder !== foldCase(loaded.game.profile.folders.guis)) return undefined;
  const pages = [1, 2]
    .map((digits) => ({ builder: name.slice(0, -digits), page: Number(name.slice(-digits)) }))
    .filter(({ page }) => page > 0);
  for (const { builder, page } of pages) {
    const unit = findDefinition(loaded.definitions, "unit", builder);
    if (unit) return { builder: unit.name, page };
  }
  return loaded.hasBaseGame ? undefined : pages.at(0);
}

async function readPageButtons(
  loaded: LoadedGame,
  work: Work,
): Promise<Pick<BuildMenus, "buttons" | "pages">> {
  const { game, definitions, hasBaseGame } = loaded;
  /** The game stops at the first page that is missing, which the base game may have. */
  function isReached({ builder, page }: { builder: string; page: number }): boolean {
    const pathOf = (_: unknown, index: number): string =>
      `${game.profile.folders.guis}/${builder}${index + 1}.gui`;
    return !hasBaseGame || Array.from({ length: page }, pathOf).every((path) => game.files.find(path));
  }
  const pages = game.files
    .listing(({ key }) => key.endsWith(".gui"), game.profile.folders.guis)
    .flatMap((copy) => {
      const page = menuPageAt(foldCase(copy.file.path), loaded);
      return page && isReached(page) ? { ...page, copy } : [];
    });
  const files = await readTextFiles(
    pages.map(({ copy }) => copy),
    work,
  );
  const buttons = pages.flatMap(({ builder, page, copy }, index) =>
    files[index].document.sections.flatMap((gadget, order) => {
      const common = findSection(gadget, "COMMON") ?? gadget;
      const name = findField(common, "name");
      // A tab can share a unit's name.
      const isUnitButton = (tdfNumber(fieldValue(common, "commonattribs") ?? "4") & UNIT_BUTTON) !== 0;
      if (!name || !isUnitButton || !findDefinition(definitions, "unit", name.value)) return [];
      const listing = { builder, name: name.value, copy, line: name.line };
      const place = ["xpos", "ypos"].map((key) => tdfNumber(fieldValue(common, key) ?? "")).join();
      const button =
        buttonsPerPage(game.profile) > BUTTON_PLACES.length
          ? order - FIRST_BUTTON_GADGET
          : BUTTON_PLACES.indexOf(place);
      return button < 0 ? listing : { ...listing, menu: page + FIRST_MENU - 1, button };
    }),
  );
  // A page that a builder lacks is made from its side's blank one.
  const blanks = sideNames(loaded).flatMap(
    (side) => game.files.winner(`${game.profile.folders.guis}/${side}dl.gui`) ?? [],
  );
  return { buttons, pages: [...files, ...(await readTextFiles(distinct(blanks), work))] };
}

/** `[CANBUILD]` in sidedata.tdf has a section for each builder. */
export function computerLists({ tables }: LoadedGame): ComputerList[] {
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

export function sidesOf({ tables }: LoadedGame): TdfSection[] {
  return sidesIn(tables.get("sidedata.tdf")?.document.sections ?? []);
}

export function sidesIn(sections: readonly TdfSection[]): TdfSection[] {
  return sections.filter(({ name }) => /^side\d+$/i.test(name));
}

export function sideNames(loaded: LoadedGame): string[] {
  return sidesOf(loaded).flatMap((side) => fieldValue(side, "name") ?? []);
}

export function isInRange({ menu, button }: MenuSlot, profile: Profile): boolean {
  return menu >= FIRST_MENU && menu <= LAST_MENU && button >= 0 && button < buttonsPerPage(profile);
}

/** Gives out a builder's free buttons: from the given page on, and then from the first. Undefined when all are taken. */
export function slotGiver(
  taken: ReadonlyMap<string, unknown>,
  profile: Profile,
): (builder: string, menu: number) => MenuSlot | undefined {
  const given = new Set<string>();
  const perPage = buttonsPerPage(profile);
  const count = (LAST_MENU - FIRST_MENU + 1) * perPage;
  return (builder, near) => {
    const first = (Math.min(Math.max(near, FIRST_MENU), LAST_MENU) - FIRST_MENU) * perPage;
    for (let step = 0; step < count; step++) {
      const index = (first + step) % count;
      const slot = { builder, menu: FIRST_MENU + Math.floor(index / perPage), button: index % perPage };
      if (taken.has(slotKey(slot)) || given.has(slotKey(slot))) continue;
      given.add(slotKey(slot));
      return slot;
    }
    return undefined;
  };
}

/** Whether the game's list for this builder, which the computer plays by too, has no room for another unit. */
export function isListFull({ options }: BuildMenus, builder: string): boolean {
  return (
    options.filter((option) => option.forComputer && foldCase(option.builder) === foldCase(builder)).length >=
    MAX_BUILDS
  );
}
