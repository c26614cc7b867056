// Gives a packaged unit a builder in the base game, and a button there.
import { fitPicture } from "../../art/fit-picture.ts";
import { BUTTON_SIDE, BUTTON_TICKS, buttonStates, toGameColours } from "../../art/game-colours.ts";
import { ignoringBadInput } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import type { Bytes } from "../../bytes/source.ts";
import { writeGaf } from "../../formats/gaf/write-gaf.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import { parsePcx } from "../../formats/pcx/pcx.ts";
import { fieldValue } from "../../formats/tdf/tdf-document.ts";
import { numbered, writeTdf } from "../../formats/tdf/write-tdf.ts";
import {
  describeSlot,
  hasSlot,
  isInRange,
  MAX_ENTRIES_PER_FILE,
  readBuildMenus,
  slotGiver,
  slotKey,
  type Listing,
  type MenuEntry,
  type MenuSlot,
} from "../../game/build-menus.ts";
import type { Definition } from "../../game/definitions.ts";
import { findButtonArt } from "../../game/button-art.ts";
import { entryDraftsOf } from "../../game/gaf-files.ts";
import { effectiveDefinition, type LoadedGame } from "../../game/loaded-game.ts";
import { FIRST_MENU } from "../../game/menu-pages.ts";
import { buttonArtOf } from "../../game/references.ts";
import { sidesOf } from "../../game/sides.ts";
import { findTarget } from "../../game/target-finder.ts";
import { withoutProgress, type Work } from "../../jobs/work.ts";
import { listOf } from "../../wording/format.ts";
import { addCopy, addWritten, type Packaging } from "./mod-package.ts";

export async function addMenuEntries(packaging: Packaging, unit: Definition): Promise<void> {
  const { name, loaded, base, notes, work } = packaging;
  const { profile } = loaded.game;
  if (profile.game !== "ta") {
    notes.push("Kingdoms' build lists are not read, so its entries in them are not included.");
    return;
  }
  const [menus, baseMenus] = [await readBuildMenus(loaded, work), await readBuildMenus(base, work)];
  const isThis = (other: string): boolean => foldCase(other) === foldCase(name);
  if (baseMenus.options.some((option) => option.forPlayers && isThis(option.unit))) return;

  const listings = [...menus.downloads, ...menus.buttons].filter((each) => isThis(each.name));
  const builders = buildersFor(packaging, unit, listings);
  // The package is for the base game, whose pages may be smaller than the mod's.
  const pages = base.hasBaseGame ? baseMenus : menus;
  const freeSlot = slotGiver(new Map([...menus.slots, ...baseMenus.slots]), pages);
  const slots: (MenuSlot | MenuEntry)[] = [];
  for (const builder of builders) {
    const own = listings
      .filter(hasSlot)
      .find(
        (each) =>
          each.fields &&
          foldCase(each.builder) === foldCase(builder) &&
          isInRange(each, pages) &&
          !baseMenus.slots.has(slotKey(each)),
      );
    const slot = own ?? freeSlot(builder, FIRST_MENU + 1);
    if (slot) slots.push(slot);
    else notes.push(`${builder} cannot build it, because its menu has no free button.`);
  }
  if (slots.length === 0) return;
  if (!base.hasBaseGame)
    notes.push(
      `Its builders are not included, so nobody can build it in a game without ${builders.join(" or ")}.`,
    );
  addDownloadFiles(packaging, slots);
  await addButtonArt(packaging);
}

/** Those of its builders that the base game has, or else its side's commander. */
function buildersFor(
  { name, loaded, base, notes }: Packaging,
  unit: Definition,
  listings: Listing[],
): string[] {
  const all = [...new Map(listings.map(({ builder }) => [foldCase(builder), builder])).values()];
  const game = base.hasBaseGame ? base : loaded;
  const usable = all.filter((builder) => !base.hasBaseGame || effectiveDefinition(base, "unit", builder));
  if (usable.length > 0) return usable;

  const side = foldCase(fieldValue(unit.section, "Side") ?? "");
  const commanders = (of: LoadedGame): string[][] =>
    sidesOf(of).map((each) => ["name", "commander"].map((key) => fieldValue(each, key) ?? ""));
  if (commanders(loaded).some(([, commander]) => foldCase(commander) === foldCase(name))) {
    notes.push("Nobody can build it, because it is a commander.");
    return [];
  }
  const commander = commanders(game).find(([sideName]) => foldCase(sideName) === side)?.[1];
  const why = all.length > 0 ? `the base game lacks its builders (${listOf(all)})` : "no menu lists it";
  if (commander) notes.push(`Its side's commander, ${commander}, builds it, because ${why}.`);
  else
    notes.push(
      `Nobody can build it, because ${why}, and no commander of its side was found. Add a download file that names a builder.`,
    );
  return commander ? [commander] : [];
}

function addDownloadFiles(packaging: Packaging, slots: (MenuSlot | MenuEntry)[]): void {
  const { name, loaded, notes } = packaging;
  const own = loaded.downloads.find(
    ({ copy, document }) =>
      document.sections.length === slots.length &&
      slots.every((slot) => "copy" in slot && slot.copy === copy),
  );
  if (own) return addCopy(packaging, "build menu", own.copy);
  const entries = slots.map((slot) => ({ ...slot, name }));
  for (const { path, bytes } of downloadFiles(loaded, name, entries, () => true))
    addWritten(packaging, "build menu", path, bytes);
  notes.push(
    `It gets a download entry for ${slots.map((slot) => `${slot.builder} (${describeSlot(slot)})`).join(", ")}.`,
  );
}

/** As few files as hold these entries, named after `stem`. `isFree` is by default whether no source has the path. */
export function downloadFiles(
  { game }: LoadedGame,
  stem: string,
  entries: (MenuSlot & { name: string })[],
  isFree = (path: string): boolean => !game.files.find(path),
): { path: string; bytes: Bytes }[] {
  const files: { path: string; bytes: Bytes }[] = [];
  for (let number = 1; files.length * MAX_ENTRIES_PER_FILE < entries.length; number++) {
    const path = `${game.profile.folders.download}/${stem}${number > 1 ? `_${number}` : ""}.tdf`;
    const first = files.length * MAX_ENTRIES_PER_FILE;
    const sections = entries
      .slice(first, first + MAX_ENTRIES_PER_FILE)
      .map(({ builder, menu, button, name }) => ({
        UNITMENU: builder,
        MENU: menu,
        BUTTON: button,
        UNITNAME: name,
      }));
    if (isFree(path)) files.push({ path, bytes: writeTdf(numbered("MENUENTRY", sections, 1)) });
  }
  return files;
}

/** A gadget file for `name`, with the button of `original`, or else one made from its picture. */
export async function buttonFile(
  loaded: LoadedGame,
  original: string,
  name: string,
  work: Work,
): Promise<Bytes | undefined> {
  const art = await findButtonArt(loaded, original, work);
  const [entry] = (art &&
    (await ignoringBadInput(() => entryDraftsOf(art.file, work, (each) => each === art.listing)))) ?? [
    undefined,
  ];
  if (entry) return writeGaf([{ ...entry, name }]);
  const file = loaded.game.files.winner(`${loaded.game.profile.folders.unitpics}/${original}.pcx`)?.file;
  const picture =
    file && (await ignoringBadInput(async () => parsePcx(await readFile(file, withoutProgress(work)))));
  const palette = picture?.palette;
  if (!picture || !palette) return undefined;
  const states = buttonStates(fitPicture(picture, { width: BUTTON_SIDE, height: BUTTON_SIDE }, "crop"));
  return writeGaf([
    { name, frames: states.map((each) => toGameColours(each, { palette })), ticks: BUTTON_TICKS },
  ]);
}

async function addButtonArt(packaging: Packaging): Promise<void> {
  const { name, loaded, notes, work } = packaging;
  const art = buttonArtOf(name);
  const found = await findTarget(art, loaded, work);
  if (found) {
    if (!loaded.isStock(found.copy.source)) addCopy(packaging, "button", found.copy);
    return;
  }
  const bytes = await buttonFile(loaded, name, name, work);
  if (bytes) addWritten(packaging, "button", art.path, bytes);
  else notes.push(`Its button will be blank: it has no ${art.path}, and no picture to make one from.`);
}
