// The builders' own menu pages: how many buttons each has, and which units are on them.
import { foldCase } from "../bytes/letter-case.ts";
import { distinct } from "../collections/collections.ts";
import { fieldValue, findField, findSection, tdfNumber, type TdfField } from "../formats/tdf/tdf-document.ts";
import type { Work } from "../jobs/work.ts";
import { STOCK } from "../layering/profiles.ts";
import type { Copy } from "../layering/source.ts";
import type { Listing, MenuEntry } from "./build-menus.ts";
import { definitionsOf, findDefinition, type Definition } from "./definitions.ts";
import { readTextFiles, type TextFile } from "./documents.ts";
import { effectiveDefinition, type LoadedGame } from "./loaded-game.ts";
import { sidesOf } from "./sides.ts";

/** The MENU value of a builder's first page. */
export const FIRST_MENU = 2;
export const LAST_MENU = 8;
/** The fewest buttons that a real page has, and the most. */
const [STOCK_BUTTONS, MOD_BUTTONS] = [6, 12];
const [BUTTON_SIDE, FIRST_BUTTON_TOP] = [64, 27];
/** The game takes a gadget for a tab if its name has one of these, in capitals. Core's CORBUILD is a unit's name too. */
const TAB_NAME = /PREV|NEXT|ORDERS|BUILD/;

export interface MenuPages {
  /** The buttons that name a unit. */
  buttons: (Listing | MenuEntry)[];
  /** The pages that the game reads. */
  pages: TextFile[];
  /** How many buttons a builder has on the page with this MENU value. */
  buttonCount: (builder: string, menu: number) => number;
}

interface PageButton {
  name: TdfField;
  isUnit: boolean;
  /** Its number, if the page were laid out like the stock ones. */
  place: number;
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

/** Free or taken, in the order of their BUTTON numbers. */
function buttonsOf({ document }: TextFile, { definitions }: LoadedGame): PageButton[] {
  return document.sections.flatMap((gadget) => {
    const common = findSection(gadget, "COMMON") ?? gadget;
    const numberOf = (key: string, usual = ""): number => tdfNumber(fieldValue(common, key) ?? usual);
    const name = findField(common, "name");
    if (!name || numberOf("id", "1") !== 1 || TAB_NAME.test(name.value)) return [];
    const isNamed = findDefinition(definitions, "unit", name.value) !== undefined;
    const isSquare = numberOf("width") === BUTTON_SIDE && numberOf("height") === BUTTON_SIDE;
    if (!isNamed && !isSquare && foldCase(name.value) !== "igpatch") return [];
    const place = (numberOf("xpos") + 2 * (numberOf("ypos") - FIRST_BUTTON_TOP)) / BUTTON_SIDE;
    return { name, isUnit: isNamed && numberOf("active", "1") !== 0, place };
  });
}

export async function readMenuPages(loaded: LoadedGame, work: Work): Promise<MenuPages> {
  const { files, profile } = loaded.game;
  const { guis } = profile.folders;
  /** The game stops at the first page that is missing, which the base game may have. */
  function isReached({ builder, page }: { builder: string; page: number }): boolean {
    const pathOf = (_: unknown, index: number): string => `${guis}/${builder}${index + 1}.gui`;
    return !loaded.hasBaseGame || Array.from({ length: page }, pathOf).every((path) => files.find(path));
  }
  const own = files
    .listing(({ key }) => key.endsWith(".gui"), guis)
    .flatMap((copy) => {
      const page = menuPageAt(foldCase(copy.file.path), loaded);
      return page && isReached(page) ? { ...page, copy } : [];
    });

  // A page that a builder lacks, or that is empty, is made from its side's blank one.
  const prefixes = new Map(
    sidesOf(loaded).map((side) => [foldCase(fieldValue(side, "name") ?? ""), fieldValue(side, "nameprefix")]),
  );
  function blankPageOf(side: string): Copy | undefined {
    const prefix = prefixes.get(foldCase(side)) ?? side;
    return files.winner(`${guis}/${prefix}dl.gui`) ?? files.winner(`${guis}/${prefix.slice(0, 3)}dl.gui`);
  }
  const sideOf = (unit?: Definition): string => (unit && fieldValue(unit.section, "Side")) ?? "";
  const sides = distinct([...prefixes.keys(), ...definitionsOf(loaded.units).map(sideOf)]);
  const blanks = distinct(sides.flatMap((side) => blankPageOf(side) ?? []));

  const pages = await readTextFiles(distinct([...own.map(({ copy }) => copy), ...blanks]), work);
  const byCopy = new Map(pages.map((file) => [file.copy, buttonsOf(file, loaded)]));
  const countIn = (copy?: Copy): number => (copy && byCopy.get(copy)?.length) ?? 0;
  // Where no page is open to say, only the stock game is known to have few.
  const usual =
    Math.max(0, ...blanks.map(countIn)) ||
    (foldCase(guis) === STOCK.folders.guis ? STOCK_BUTTONS : MOD_BUTTONS);
  function buttonCount(builder: string, menu: number): number {
    const page = files.winner(`${guis}/${builder}${menu - FIRST_MENU + 1}.gui`);
    const blank = blankPageOf(sideOf(effectiveDefinition(loaded, "unit", builder)));
    const count = countIn(page) >= STOCK_BUTTONS ? countIn(page) : countIn(blank) || usual;
    return Math.max(count, STOCK_BUTTONS);
  }

  const buttons = own.flatMap(({ builder, page, copy }) =>
    (byCopy.get(copy) ?? []).flatMap(({ name, isUnit, place }, index, all) => {
      const listing = { builder, name: name.value, copy, line: name.line };
      // A page that leaves out its free buttons shows a button's number only by where it lies.
      const button = all.length >= STOCK_BUTTONS ? index : place;
      if (!isUnit) return [];
      return Number.isInteger(button) && button >= 0
        ? { ...listing, menu: page + FIRST_MENU - 1, button }
        : listing;
    }),
  );
  return { buttons, pages, buttonCount };
}
