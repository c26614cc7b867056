// Menu pages as the game draws them, and moving a builder's buttons.
import { HpiError, ignoringBadInput } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import type { Bytes } from "../../bytes/source.ts";
import { getOrCreate } from "../../collections/collections.ts";
import { buttonFile, downloadFiles } from "../../export/packs/menu-files.ts";
import { decodeGafFrame } from "../../formats/gaf/gaf-frame.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import type { Palette } from "../../formats/pal/palette.ts";
import { shrinkPicture, type Picture } from "../../formats/picture.ts";
import { applyEdits } from "../../formats/tdf/edit-tdf.ts";
import { fieldValue, findField, findSection, tdfNumber, type Edit } from "../../formats/tdf/tdf-document.ts";
import {
  editsToMove,
  isInRange,
  isListFull,
  readBuildMenus,
  slotKey,
  type MenuEntry,
  type MenuSlot,
} from "../../game/build-menus.ts";
import { artOfPage, findArt, findButtonArt, type FoundArt } from "../../game/button-art.ts";
import { readForgivingly } from "../../game/documents.ts";
import { numberOf } from "../../game/field-values.ts";
import { gafContents } from "../../game/gaf-files.ts";
import { effectiveDefinition, labelOfUnit, loadGame } from "../../game/loaded-game.ts";
import { FIRST_MENU, LAST_MENU } from "../../game/menu-pages.ts";
import { buttonArtOf } from "../../game/references.ts";
import type { Work } from "../../jobs/work.ts";
import { putInDraft } from "../draft/edited-file.ts";
import { choosePalette, type PaintRequest } from "../previews/palettes.ts";
import { readAnimation } from "../previews/preview-files.ts";
import type { Workspace } from "../workspace.ts";
import { draftLoss } from "../draft/draft.ts";
import { requireUnit } from "./unit-details.ts";

const [MAX_GADGETS, MAX_ART_SIDE] = [200, 640];
const [PANEL, DISABLED_FRAME] = [0, 2];

function pictureOf(
  art: FoundArt | undefined,
  palette: Palette,
  work: Work,
  frame = 0,
): Promise<Picture | undefined> {
  return ignoringBadInput(async () => {
    if (!art) return undefined;
    const { frames } = await readAnimation(art.file, art.listing, work, frame + 1);
    return shrinkPicture(
      await decodeGafFrame(gafContents(art.file, work), frames[frames.length - 1], palette),
      MAX_ART_SIDE,
    );
  });
}

export interface Gadget {
  name: string;
  text: string;
  /** From the panel's corner. */
  box: { left: number; top: number; width: number; height: number };
  picture?: Picture;
}

/** The panel first, and then the gadgets that show. */
export async function guiPage(
  workspace: Workspace,
  { ref, kept }: PaintRequest,
  work: Work,
): Promise<Gadget[]> {
  const [{ game }, { file }] = [workspace, workspace.copy(ref)];
  const { colours } = await choosePalette(game, kept, work);
  const gadgets: Gadget[] = [];
  for (const section of (await readForgivingly(file, work)).sections.slice(0, MAX_GADGETS)) {
    const common = findSection(section, "COMMON");
    if (!common) continue;
    const [id, left, top, width, height] = ["id", "xpos", "ypos", "width", "height"].map((key) =>
      Math.min(Math.trunc(tdfNumber(fieldValue(common, key) ?? "")), 4096),
    );
    const [name, isPanel] = [fieldValue(common, "name") ?? "", id === PANEL && gadgets.length === 0];
    if (!isPanel && (fieldValue(common, "active") === "0" || width <= 0 || height <= 0)) continue;
    const art = await findArt(
      game.files,
      artOfPage(file.path),
      (isPanel && fieldValue(section, "panel")) || name,
      work,
    );
    const picture = await pictureOf(
      art,
      colours,
      work,
      tdfNumber(fieldValue(section, "grayedout") ?? "") ? DISABLED_FRAME : 0,
    );
    gadgets.push({
      name,
      text: fieldValue(section, "text") ?? "",
      box: { left: isPanel ? 0 : left, top: isPanel ? 0 : top, width, height },
      picture,
    });
  }
  return gadgets;
}

export interface MenuButton {
  name: string;
  label: string;
  /** Only a download entry can be. The others are part of the page's own file. */
  canMove: boolean;
  picture?: Picture;
}

export interface BuilderMenu {
  /** Each slot has the units that claim it, of which the last shows. After those in use comes an empty page. */
  pages: { menu: number; slots: MenuButton[][] }[];
  /** Download entries whose page or button does not exist. */
  strays: (MenuButton & MenuSlot)[];
  /** Those that could be added. */
  others: string[];
}

/** Nothing for a unit that is no builder. */
export async function builderMenu(
  { game }: Workspace,
  { builder, kept }: { builder: string } & Pick<PaintRequest, "kept">,
  work: Work,
): Promise<BuilderMenu | undefined> {
  const loaded = await loadGame(game, work);
  const menus = await readBuildMenus(loaded, work);
  const own = [...menus.slots.values()]
    .flat()
    .filter((entry) => foldCase(entry.builder) === foldCase(builder));
  if (
    game.profile.game !== "ta" ||
    (own.length === 0 && numberOf(requireUnit(loaded, builder), "Builder") === 0)
  )
    return undefined;
  const { colours } = await choosePalette(game, kept, work);
  async function buttonOf({ name, fields, copy }: MenuEntry): Promise<MenuButton> {
    const art = await findArt(
      game.files,
      fields ? [buttonArtOf(name).path] : artOfPage(copy.file.path),
      name,
      work,
    );
    return {
      name,
      label: labelOfUnit(loaded, name),
      canMove: fields !== undefined,
      picture: await pictureOf(art, colours, work),
    };
  }
  const used = own.filter((entry) => isInRange(entry, menus));
  const last = Math.min(
    used.reduce((max, { menu }) => Math.max(max, menu + 1), FIRST_MENU),
    LAST_MENU,
  );
  const pages = Array.from({ length: last - FIRST_MENU + 1 }, (_, page) => ({
    menu: FIRST_MENU + page,
    slots: Array.from({ length: menus.buttonCount(builder, FIRST_MENU + page) }, (): MenuButton[] => []),
  }));
  const strays: BuilderMenu["strays"] = [];
  for (const entry of own.slice(-MAX_GADGETS)) {
    const { menu, button } = entry;
    if (isInRange(entry, menus)) pages[menu - FIRST_MENU].slots[button].push(await buttonOf(entry));
    else if (entry.fields) strays.push({ ...(await buttonOf(entry)), builder, menu, button });
  }
  const listed = new Set(own.map(({ name }) => foldCase(name)));
  const others = [...loaded.inUse.values()].filter(
    ({ kind, name }) => kind === "unit" && !listed.has(foldCase(name)),
  );
  return { pages, strays, others: others.map(({ name }) => name).sort() };
}

type Place = Pick<MenuSlot, "menu" | "button">;

/** Without `from` the unit is added, and without `to` it is taken off. */
export interface ButtonMove {
  builder: string;
  unit: string;
  from?: Place;
  to?: Place;
}

/** A unit that is in the way takes the place that is left. */
export function moveButton(
  workspace: Workspace,
  { builder, unit, from, to }: ButtonMove,
  work: Work,
): Promise<void> {
  return putInDraft(workspace, async () => {
    const loaded = await loadGame(workspace.game, work);
    const menus = await readBuildMenus(loaded, work);
    const claimsOn = (place?: Place): MenuEntry[] =>
      (place && menus.slots.get(slotKey({ builder, ...place }))) ?? [];
    const moved = claimsOn(from).findLast(({ name, fields }) => fields && foldCase(name) === foldCase(unit));
    const inTheWay = claimsOn(to);
    const refuse = (reason: string): HpiError => new HpiError("bad-option", reason);
    if (from && !moved) throw refuse(`${unit} has no download entry there to move.`);
    if (to && !isInRange({ builder, ...to }, menus)) throw refuse("The menu has no such button.");
    const fixed = inTheWay.find(({ fields }) => !fields || !from || claimsOn(from).length > 1);
    if (fixed)
      throw refuse(
        `${fixed.name} is on that button${fixed.fields ? "" : ", as part of the page itself"}. Choose a free one.`,
      );

    if (!moved) {
      const { name } = requireUnit(loaded, unit);
      const { profile } = loaded.game;
      if (isListFull(menus, builder, profile))
        throw refuse(`The list of ${builder} is full, at ${profile.buildListLimit} units.`);
      const { path } = buttonArtOf(name);
      const bytes = loaded.game.files.find(path) ? undefined : await buttonFile(loaded, name, name, work);
      return [
        ...downloadFiles(loaded, name, to ? [{ builder, name, ...to }] : []),
        ...(bytes ? [{ path, bytes }] : []),
      ];
    }
    const edits = new Map<GameFile, Edit[]>();
    for (const [entry, place] of [[moved, to] as const, ...inTheWay.map((other) => [other, from] as const)]) {
      const { copy, fields } = entry;
      const section = loaded.downloads
        .find((each) => each.copy === copy)
        ?.document.sections.find((each) => fields && findField(each, "MENU")?.start === fields.menu.start);
      const own = getOrCreate(edits, copy.file, () => []);
      if (section && !place) own.push({ start: section.start, end: section.end, text: "" });
      if (place) own.push(...editsToMove(entry, place));
    }
    const files: { path: string; bytes: Bytes }[] = [];
    for (const [file, own] of edits) {
      const { winner, betterName } = draftLoss(workspace, file) ?? {};
      if (winner)
        throw refuse(
          `The draft would lose ${file.path} to ${winner.name}. ${betterName ? `Rename the draft to ${betterName} first.` : `Open that file with Edit to see what you can do.`}`,
        );
      files.push({ path: file.path, bytes: applyEdits(await readFile(file, work), own) });
    }
    return files;
  });
}

/** Where a new picture and a new button of a unit go. */
export async function unitArt(
  { game }: Workspace,
  { unit }: { unit: string },
  work: Work,
): Promise<{ name: string; picture: string; button: string } | undefined> {
  const loaded = await loadGame(game, work);
  const name = effectiveDefinition(loaded, "unit", unit)?.name;
  if (!name || game.profile.game !== "ta") return undefined;
  const art = await findButtonArt(loaded, name, work);
  return {
    name,
    picture: `${game.profile.folders.unitpics}/${name}.pcx`,
    button: art?.file.path ?? buttonArtOf(name).path,
  };
}
