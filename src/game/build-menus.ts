import { foldCase } from "../bytes/text.ts";
import { groupBy } from "../collections/collections.ts";
import type { Work } from "../formats/hapi/runner.ts";
import { fieldValue, findField, findSection, tdfNumber, type TdfField } from "../formats/tdf/tdf.ts";
import type { Copy } from "../layering/source.ts";
import { findDefinition } from "./definitions.ts";
import { readDocuments } from "./documents.ts";
import type { Install } from "./install.ts";

export const BUTTONS_PER_PAGE = 6;
/** The MENU value of a builder's first page. */
export const FIRST_MENU = 2;

/** Where the six buttons of a stock page lie, as xpos,ypos. */
const BUTTON_PLACES = ["0,27", "64,27", "0,91", "64,91", "0,155", "64,155"];

export interface Slot {
  builder: string;
  menu: number;
  button: number;
}

/** A unit's claim on a button. */
export interface MenuEntry extends Slot {
  name: string;
  copy: Copy;
  line: number;
  /** Absent for a button that is part of the page itself. */
  fields?: { menu: TdfField; button: TdfField };
}

export function slotKey({ builder, menu, button }: Slot): string {
  return `${foldCase(builder)}:${menu}:${button}`;
}

export function describeSlot({ menu, button }: Slot): string {
  return `MENU=${menu}, BUTTON=${button}`;
}

/** Every claim, by `slotKey`, on the pages of the builders that download files add to. */
export async function readMenuSlots(install: Install, work: Work): Promise<Map<string, MenuEntry[]>> {
  const added: MenuEntry[] = [];
  for (const { copy, document } of install.downloads) {
    for (const section of document.sections) {
      const [builder, name] = ["UNITMENU", "UNITNAME"].map((key) => fieldValue(section, key));
      const [menu, button] = ["MENU", "BUTTON"].map((key) => findField(section, key));
      if (!builder || !name || !menu || !button) continue;
      const slot = { builder, menu: wholeNumberOf(menu), button: wholeNumberOf(button) };
      added.push({ ...slot, name, copy, line: button.line, fields: { menu, button } });
    }
    await work.job.pause();
  }
  const builders = new Map(added.map(({ builder }) => [foldCase(builder), builder]));
  return groupBy([...(await readBuiltInButtons(install, builders, work)), ...added], slotKey);
}

function wholeNumberOf({ value }: TdfField): number {
  return Math.trunc(tdfNumber(value));
}

async function readBuiltInButtons(
  { game, definitions }: Install,
  builders: Map<string, string>,
  work: Work,
): Promise<MenuEntry[]> {
  const folder = `${foldCase(game.profile.folders.guis)}/`;
  const pages = game.files
    .listing(({ key }) => key.startsWith(folder))
    .flatMap((copy) => {
      const match = /^(.+)(\d)\.gui$/.exec(foldCase(copy.file.path).slice(folder.length));
      const builder = match && builders.get(match[1]);
      return builder ? [{ copy, builder, menu: Number(match[2]) + FIRST_MENU - 1 }] : [];
    });
  const documents = await readDocuments(
    pages.map(({ copy }) => copy.file),
    work,
  );
  return pages.flatMap((page, index) =>
    documents[index].sections.flatMap((gadget) => {
      const common = findSection(gadget, "COMMON") ?? gadget;
      const name = findField(common, "name");
      const place = ["xpos", "ypos"].map((key) => tdfNumber(fieldValue(common, key) ?? "")).join();
      const button = BUTTON_PLACES.indexOf(place);
      const isUnit = name && button >= 0 && findDefinition(definitions, "unit", name.value);
      return isUnit ? [{ ...page, button, name: name.value, line: name.line }] : [];
    }),
  );
}

/** The claims on each button that several units want. A unit or builder that is not there wants none. */
export function contestedSlots(slots: Map<string, MenuEntry[]>, install: Install): MenuEntry[][] {
  const mayExist = (name: string): boolean =>
    !install.hasBaseGame || findDefinition(install.definitions, "unit", name) !== undefined;
  return [...slots.values()]
    .map((entries) => entries.filter(({ name, builder }) => mayExist(name) && mayExist(builder)))
    .filter(
      (entries) =>
        entries.some(({ fields }) => fields) &&
        entries.some(({ name }) => foldCase(name) !== foldCase(entries[0].name)),
    );
}
