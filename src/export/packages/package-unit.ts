import { foldCase } from "../../bytes/letter-case.ts";
import { concatBytes, type Bytes } from "../../bytes/source.ts";
import { decodeText, encodeText } from "../../bytes/text.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import { applyEdits, fieldEdit } from "../../formats/tdf/edit-tdf.ts";
import { findField, findSection, type Edit } from "../../formats/tdf/tdf-document.ts";
import type { Definition } from "../../game/definitions.ts";
import { readDocuments } from "../../game/documents.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import { menuPageAt } from "../../game/menu-pages.ts";
import { usagesOfDefinition } from "../../game/reference-graph.ts";
import { nameOfTarget } from "../../game/references.ts";
import { movementClassOf } from "../../game/unit-figures.ts";
import { withoutProgress, type Work } from "../../jobs/work.ts";
import {
  addCopy,
  addWholeFiles,
  addWritten,
  renamingEdits,
  startPackage,
  type ModPackage,
  type Packaging,
} from "./mod-package.ts";
import { addFeatures, addWeapons } from "./package-definitions.ts";
import { addMenuEntries } from "./package-menus.ts";

/** The files of an archive that adds this unit to the base game, or takes it `into` another install. */
export async function packageUnit(
  from: LoadedGame,
  unit: Definition,
  work: Work,
  into?: LoadedGame,
): Promise<ModPackage> {
  // What is stock in one install may be lacking in another, or be otherwise there.
  const loaded = into ? { ...from, isStock: () => false } : from;
  const own = (await usagesOfDefinition(loaded, unit, work)).filter(({ role }) => role !== "unit file");
  const packaging = await startPackage(unit.name, loaded, own, work, into);
  await addWholeFiles(packaging);
  await addWeapons(packaging);
  await addFeatures(packaging, "corpses");
  await addSoundCategory(packaging);
  await addUnitFile(packaging, unit);
  addOwnPages(packaging);
  if (!loaded.isStock(unit.copy.source)) await addMenuEntries(packaging, unit);
  return packaging;
}

async function addUnitFile(packaging: Packaging, unit: Definition): Promise<void> {
  const { copy } = unit;
  const bytes = await readFile(copy.file, withoutProgress(packaging.work));
  const edits = [...renamingEdits(packaging, unit), ...movementEdits(packaging, unit, decodeText(bytes))];
  if (edits.length > 0) addWritten(packaging, "unit file", copy.file.path, applyEdits(bytes, edits));
  else if (!packaging.loaded.isStock(copy.source)) addCopy(packaging, "unit file", copy);
}

/** A unit without a movement class has the same keys in its own file, so moveinfo.tdf need not be replaced. */
function movementEdits({ loaded, needed, notes }: Packaging, unit: Definition, text: string): Edit[] {
  const { section } = unit;
  const field = findField(section, "MovementClass");
  if (!field || !needed.some(({ role }) => role === "movement class")) return [];
  const movementClass = movementClassOf(loaded, unit);
  if (!movementClass) return [];
  notes.push(
    `The values of its movement class, ${field.value}, go into its own file, so that the game's moveinfo.tdf is not replaced.`,
  );
  const values = new Map(movementClass.fields.map((each) => [foldCase(each.key), each]));
  values.delete("name");
  return [
    { start: field.start, end: text.indexOf(";", field.valueEnd) + 1, text: "" },
    ...[...values.values()].map(({ key, value }) => fieldEdit(text, section, key, value)),
  ];
}

/** The game reads one sound.tdf, so the category is added to the base game's, or to the draft's if it has one. */
async function addSoundCategory(packaging: Packaging): Promise<void> {
  const { loaded, base, needed, notes, work } = packaging;
  const category = needed.find(({ role }) => role === "sound category");
  const table = loaded.tables.get("sound.tdf");
  const name = category && nameOfTarget(category.target);
  const section = table && name && findSection(table.document, name);
  if (!section) return;
  const stock = base.tables.get("sound.tdf")?.copy;
  if (!stock) {
    notes.push(
      `Its sound category, ${name}, is left out, because a sound.tdf of its own would hide the base game's. Open the base game too, to add it to that table.`,
    );
    return;
  }
  const drafted = loaded.game.files
    .find(stock.file.path)
    ?.copies.find(({ source }) => source.kind === "draft");
  const { file } = drafted ?? stock;
  const [document] = await readDocuments([file], work);
  const read = (each: GameFile): Promise<Bytes> => readFile(each, withoutProgress(work));
  const added = findSection(document, name)
    ? []
    : [
        encodeText("\r\n"),
        (await read(table.copy.file)).subarray(section.start, section.end),
        encodeText("\r\n"),
      ];
  addWritten(packaging, "sound category", file.path, concatBytes([await read(file), ...added]));
  notes.push(
    `${file.path} is the ${drafted ? "draft" : "base game"}'s file with ${name} added. The game reads only one such file, so it clashes with any other mod that has its own.`,
  );
}

/** A builder's own pages of buttons, and their art. */
function addOwnPages(packaging: Packaging): void {
  const { loaded } = packaging;
  const name = foldCase(packaging.name);
  const isOwn = (key: string): boolean =>
    key.replace(/\d\.gaf$/, "") === `anims/${name}` ||
    foldCase(menuPageAt(key, loaded)?.builder ?? "") === name;
  for (const copy of loaded.game.files.listing(({ key }) => isOwn(key)))
    if (!loaded.isStock(copy.source)) addCopy(packaging, "build menu", copy);
}
