import { foldCase, isSameName } from "../../bytes/letter-case.ts";
import type { Bytes } from "../../bytes/source.ts";
import { writeGaf } from "../../formats/gaf/write-gaf.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import { applyEdits } from "../../formats/tdf/edit-tdf.ts";
import { findField, findSection } from "../../formats/tdf/tdf-document.ts";
import { readBuildMenus } from "../../game/build-menus.ts";
import { readDocuments } from "../../game/documents.ts";
import { entryDraftsOf } from "../../game/gaf-files.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import { LAST_MENU, menuPageAt } from "../../game/menu-pages.ts";
import type { Work } from "../../jobs/work.ts";
import type { Copy } from "../../layering/source.ts";
import { addOwnFile } from "./carry-files.ts";
import type { Carrying } from "./pack.ts";

/** A unit's own page of orders, which has the number 0, and its pages of buttons, each with its art. */
export async function carryPages({ packing, choice, code }: Carrying, source: LoadedGame): Promise<void> {
  const { files, profile } = source.game;
  const { into, work } = packing;
  const { buttons } = await readBuildMenus(source, work);
  for (let page = 0; ; page++) {
    const gui = files.winner(`${profile.folders.guis}/${choice.name}${page}.gui`);
    const owner = gui && menuPageAt(foldCase(gui.file.path), source)?.builder;
    const isOwn = gui && (page === 0 ? !owner || !source.hasBaseGame : isSameName(owner ?? "", choice.name));
    if (!isOwn && page > 0 && (source.hasBaseGame || page > LAST_MENU)) return;
    if (!isOwn) continue;
    const newNameOf = (name: string): string | undefined => choice.renamedUnits?.get(foldCase(name));
    const isEdited = buttons.some(({ copy, name }) => copy === gui && newNameOf(name));
    const text = isEdited ? await withButtonsRenamed(gui, newNameOf, work) : undefined;
    await addOwnFile(
      packing,
      "build menu",
      `${into.game.profile.folders.guis}/${code}${page}.gui`,
      gui,
      text,
    );

    const art = files.winner(`anims/${choice.name}${page}.gaf`);
    if (!art) continue;
    const entries = isEdited ? await entryDraftsOf(art.file, work) : undefined;
    const bytes =
      entries && writeGaf(entries.map((entry) => ({ ...entry, name: newNameOf(entry.name) ?? entry.name })));
    await addOwnFile(packing, "build menu", `anims/${code}${page}.gaf`, art, bytes);
  }
}

async function withButtonsRenamed(
  { file }: Copy,
  newNameOf: (name: string) => string | undefined,
  work: Work,
): Promise<Bytes> {
  const [{ sections }] = await readDocuments([file], work);
  const edits = sections.flatMap((gadget) => {
    const field = findField(findSection(gadget, "COMMON") ?? gadget, "name");
    const text = field && newNameOf(field.value);
    return text ? { start: field.valueStart, end: field.valueEnd, text } : [];
  });
  return applyEdits(await readFile(file, work), edits);
}
