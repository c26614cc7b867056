// Gives a packaged unit a builder in the base game, and a button there.
import { ignoringBadInput } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { baseName, withoutExtension } from "../../bytes/paths.ts";
import { decodeGafFrame } from "../../formats/gaf/gaf-frame.ts";
import { readGafEntries } from "../../formats/gaf/gaf.ts";
import { CLEAR, writeGaf } from "../../formats/gaf/write-gaf.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import { withoutProgress } from "../../formats/hapi/runner.ts";
import { greyPalette, type Palette } from "../../formats/pal/palette.ts";
import { parsePcx } from "../../formats/pcx/pcx.ts";
import type { IndexedPicture, Picture } from "../../formats/picture.ts";
import { fieldValue } from "../../formats/tdf/tdf-document.ts";
import { numbered, writeTdf } from "../../formats/tdf/write-tdf.ts";
import {
  describeSlot,
  FIRST_MENU,
  hasSlot,
  isInRange,
  MAX_ENTRIES_PER_FILE,
  readBuildMenus,
  sidesOf,
  slotGiver,
  slotKey,
  type Listing,
  type MenuEntry,
  type MenuSlot,
} from "../../game/build-menus.ts";
import type { Definition } from "../../game/definitions.ts";
import { gafContents, gafListing } from "../../game/gaf-files.ts";
import { effectiveDefinition, type Install } from "../../game/install.ts";
import { buttonArtOf } from "../../game/references.ts";
import { findTarget } from "../../game/target-finder.ts";
import { listOf } from "../../wording/format.ts";
import { addCopy, addWritten, type Packaging } from "./mod-package.ts";

const BUTTON_SIDE = 64;
/** At rest, pressed and unavailable. */
const BUTTON_STATES = 3;

export async function addMenuEntries(packaging: Packaging, unit: Definition): Promise<void> {
  const { name, install, base, notes, work } = packaging;
  const { profile } = install.game;
  const [menus, baseMenus] = [await readBuildMenus(install, work), await readBuildMenus(base, work)];
  const isThis = (other: string): boolean => foldCase(other) === foldCase(name);
  if (baseMenus.options.some((option) => option.forPlayers && isThis(option.unit))) return;

  const listings = [...menus.downloads, ...menus.buttons].filter((each) => isThis(each.name));
  const builders = buildersFor(packaging, unit, listings);
  const freeSlot = slotGiver(new Map([...menus.slots, ...baseMenus.slots]), profile);
  const slots: (MenuSlot | MenuEntry)[] = [];
  for (const builder of builders) {
    const own = listings
      .filter(hasSlot)
      .find(
        (each) =>
          each.fields &&
          foldCase(each.builder) === foldCase(builder) &&
          isInRange(each, profile) &&
          !baseMenus.slots.has(slotKey(each)),
      );
    const slot = own ?? freeSlot(builder, FIRST_MENU + 1);
    if (slot) slots.push(slot);
    else notes.push(`${builder} cannot build it, because its menu has no free button.`);
  }
  if (slots.length === 0) return;
  if (!base.hasBaseGame)
    notes.push(
      `Its builders are not brought, so nobody can build it in a game without ${builders.join(" or ")}.`,
    );
  addDownloadFiles(packaging, slots);
  await addButtonArt(packaging, listings);
}

/** Those of its builders that the base game has, or else its side's commander. */
function buildersFor(
  { name, install, base, notes }: Packaging,
  unit: Definition,
  listings: Listing[],
): string[] {
  const all = [...new Map(listings.map(({ builder }) => [foldCase(builder), builder])).values()];
  const game = base.hasBaseGame ? base : install;
  const usable = all.filter((builder) => !base.hasBaseGame || effectiveDefinition(base, "unit", builder));
  if (usable.length > 0) return usable;

  const side = foldCase(fieldValue(unit.section, "Side") ?? "");
  const commanders = (of: Install): string[][] =>
    sidesOf(of).map((each) => ["name", "commander"].map((key) => fieldValue(each, key) ?? ""));
  if (commanders(install).some(([, commander]) => foldCase(commander) === foldCase(name))) {
    notes.push("Nobody can build it, because it is a commander.");
    return [];
  }
  const commander = commanders(game).find(([sideName]) => foldCase(sideName) === side)?.[1];
  const why = all.length > 0 ? `the base game lacks its builders (${listOf(all)})` : "no menu lists it";
  if (commander) notes.push(`Because ${why}, its side's commander, ${commander}, builds it.`);
  else
    notes.push(
      `Nobody can build it, because ${why}, and no commander of its side was found. Add a download file that names a builder.`,
    );
  return commander ? [commander] : [];
}

function addDownloadFiles(packaging: Packaging, slots: (MenuSlot | MenuEntry)[]): void {
  const { name, install, notes } = packaging;
  const own = install.downloads.find(
    ({ copy, document }) =>
      document.sections.length === slots.length &&
      slots.every((slot) => "copy" in slot && slot.copy === copy),
  );
  if (own) return addCopy(packaging, "build menu", own.copy);
  for (let first = 0; first < slots.length; first += MAX_ENTRIES_PER_FILE) {
    const entries = slots.slice(first, first + MAX_ENTRIES_PER_FILE).map(({ builder, menu, button }) => ({
      UNITMENU: builder,
      MENU: menu,
      BUTTON: button,
      UNITNAME: name,
    }));
    const path = `${install.game.profile.folders.download}/${name}${first > 0 ? `_${first / MAX_ENTRIES_PER_FILE + 1}` : ""}.tdf`;
    addWritten(packaging, "build menu", path, writeTdf(numbered("MENUENTRY", entries, 1)));
  }
  notes.push(
    `It gets a download entry for ${slots.map((slot) => `${slot.builder} (${describeSlot(slot)})`).join(", ")}.`,
  );
}

async function addButtonArt(packaging: Packaging, listings: Listing[]): Promise<void> {
  const { name, install, notes, work } = packaging;
  const art = buttonArtOf(name);
  const found = await findTarget(art, install, work);
  if (found) {
    if (!install.isStock(found.copy.source)) addCopy(packaging, "button", found.copy);
    return;
  }
  const frames =
    (await ignoringBadInput(() => framesOnPage(packaging, listings))) ??
    (await ignoringBadInput(() => framesFromPicture(packaging)));
  if (frames) addWritten(packaging, "button", art.path, writeGaf([{ name, frames, ticks: 10 }]));
  else notes.push(`Its button will be blank: it has no ${art.path}, and no picture to make one from.`);
}

/** A page's buttons are entries of the GAF that has the page's name. */
async function framesOnPage(
  { name, install, work }: Packaging,
  listings: Listing[],
): Promise<IndexedPicture[] | undefined> {
  for (const { copy } of listings) {
    const file = install.game.files.winner(`anims/${withoutExtension(baseName(copy.file.path))}.gaf`)?.file;
    const listing =
      file && (await gafListing(file, work)).find((each) => foldCase(each.name) === foldCase(name));
    if (!file || !listing?.frameCount) continue;
    const contents = gafContents(file, work);
    const [{ frames }] = await readGafEntries(contents, [listing]);
    const palette = greyPalette();
    return Promise.all(
      frames
        .slice(0, BUTTON_STATES)
        .map(async (frame) => asButton(await decodeGafFrame(contents, frame, palette), palette)),
    );
  }
  return undefined;
}

async function framesFromPicture({ files, work }: Packaging): Promise<IndexedPicture[] | undefined> {
  const file = [...files.values()].find(({ role }) => role === "picture")?.file;
  const picture = file && parsePcx(await readFile(file, withoutProgress(work)));
  return (
    picture?.palette && new Array<IndexedPicture>(BUTTON_STATES).fill(asButton(picture, picture.palette))
  );
}

/** Scales a picture, and gives each pixel back the index that it has in the palette. */
function asButton({ width, height, rgba }: Picture, palette: Palette): IndexedPicture {
  const colourAt = (bytes: ArrayLike<number>, at: number): number =>
    (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
  const indexOf = new Map(Array.from({ length: 256 }, (_, index) => [colourAt(palette, index * 3), index]));
  const indices = Uint8Array.from({ length: BUTTON_SIDE ** 2 }, (_, pixel) => {
    const x = Math.floor(((pixel % BUTTON_SIDE) * width) / BUTTON_SIDE);
    const y = Math.floor((Math.floor(pixel / BUTTON_SIDE) * height) / BUTTON_SIDE);
    const at = (y * width + x) * 4;
    return rgba[at + 3] ? (indexOf.get(colourAt(rgba, at)) ?? 0) : CLEAR;
  });
  return { width: BUTTON_SIDE, height: BUTTON_SIDE, indices };
}
