// All that a unit is to the game, with the names of its parts left out. It does not use the code that makes packs.
import { foldCase, isSameName } from "../../bytes/letter-case.ts";
import { encodeText } from "../../bytes/text.ts";
import { getOrCreate } from "../../collections/collections.ts";
import { modelTextures } from "../../formats/3do/model-mesh.ts";
import { parseModel } from "../../formats/3do/model.ts";
import { writeGaf } from "../../formats/gaf/write-gaf.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import {
  findSection,
  sectionContents,
  winningFields,
  type TdfSection,
} from "../../formats/tdf/tdf-document.ts";
import { readBuildMenus } from "../../game/build-menus.ts";
import { definitionKey } from "../../game/definition-files.ts";
import { entryDraftsOf } from "../../game/gaf-files.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import { type Target, referencesOfSection, targetKey, type Referrer } from "../../game/references.ts";
import { textureIndex } from "../../game/texture-index.ts";
import { movementClassOf } from "../../game/unit-figures.ts";
import { sha256 } from "./samples.ts";

const MOVEMENT_KEY = /^(footprint[xz]|(max|bad)(water)?slope|(max|min)waterdepth)$/;
const IGNORED_KEY = /^(id|movementclass|objectname|unitname|downloadable|ai_weight|ai_limit)$/;

const portraits = new WeakMap<LoadedGame, Map<string, Promise<unknown>>>();

/** `fallback` has what the game lacks, as the base game does for a mod that is open by itself. */
export async function portraitOf(loaded: LoadedGame, code: string, fallback?: LoadedGame) {
  const games = fallback ? [loaded, fallback] : [loaded];
  const known = getOrCreate(portraits, loaded, () => new Map<string, Promise<unknown>>());
  const fileAt = (path: string) => games.map(({ game }) => game.files.winner(path)?.file).find(Boolean);
  const bytesAt = async (path: string) => (fileAt(path) ? readFile(fileAt(path)!, INLINE_WORK) : undefined);

  async function entryOf(file: GameFile | undefined, name: string) {
    const entries = file ? await entryDraftsOf(file, INLINE_WORK, (each) => isSameName(each.name, name)) : [];
    const entry = entries.at(0);
    return entry ? sha256(writeGaf([{ ...entry, name: "x" }])) : "missing";
  }
  async function modelAt(path: string) {
    const bytes = await bytesAt(path);
    if (!bytes) return "missing";
    const model = parseModel(bytes);
    const art = new Map<string, string>();
    for (const name of modelTextures(model)) {
      let file: GameFile | undefined;
      for (const { game } of games)
        file ??= (await textureIndex(game.files, INLINE_WORK)).get(foldCase(name))?.copy.file;
      art.set(foldCase(name), await entryOf(file, name));
    }
    const text = JSON.stringify(model, (key, value: unknown) =>
      key === "texture" && typeof value === "string" ? art.get(foldCase(value)) : value,
    );
    return sha256(encodeText(text));
  }
  async function partAt(target: Target, depth: number): Promise<unknown> {
    if (target.kind === "gaf-entry") return entryOf(fileAt(target.path), target.name);
    if (target.kind === "file") {
      if (target.path.endsWith(".gaf")) return "by its entries";
      if (target.path.endsWith(".3do")) return modelAt(target.path);
      const bytes = await bytesAt(target.path);
      return bytes ? sha256(bytes) : "missing";
    }
    const section = games
      .map((game) =>
        target.kind === "sound-category"
          ? findSection(game.tables.get("sound.tdf")?.document ?? { sections: [] }, target.name)
          : game.inUse.get(targetKey(target))?.section,
      )
      .find(Boolean);
    if (!section) return "missing";
    return depth > 4 ? "and so on" : sectionAs(target.kind as Referrer, section, depth + 1);
  }
  async function sectionAs(kind: Referrer, section: TdfSection, depth: number) {
    const values: Record<string, unknown> = {};
    for (const [key, { value }] of winningFields(section))
      if (!IGNORED_KEY.test(key)) values[key] = foldCase(value);
    for (const { role, target, field, key } of referencesOfSection(kind, section, loaded.game.profile)) {
      if (role === "unit file" || role === "movement class") continue;
      const part = await getOrCreate(known, `${depth} ${key}`, () => partAt(target, depth));
      values[IGNORED_KEY.test(foldCase(field.key)) ? role : foldCase(field.key)] = part;
    }
    for (const child of section.sections)
      values[`[${foldCase(child.name)}]`] = foldCase(sectionContents(child));
    return values;
  }

  const unit = loaded.inUse.get(definitionKey("unit", code));
  if (!unit) return undefined;
  const portrait = await sectionAs("unit", unit.section, 0);
  const movement = games.map((game) => movementClassOf(game, unit)).find(Boolean);
  for (const key of movement ? Object.keys(portrait).filter((each) => MOVEMENT_KEY.test(each)) : [])
    portrait[key] = undefined;
  for (const { key, value } of movement?.fields ?? [])
    if (foldCase(key) !== "name") portrait[foldCase(key)] = foldCase(value);
  return portrait;
}

/** "builder>unit" for each button that a player has, among these units. */
export async function buttonsAmong(loaded: LoadedGame, isCounted: (code: string) => boolean) {
  const { options } = await readBuildMenus(loaded, INLINE_WORK);
  return options
    .filter(({ builder, unit, forPlayers }) => forPlayers && isCounted(builder) && isCounted(unit))
    .map(({ builder, unit }) => foldCase(`${builder}>${unit}`))
    .sort();
}

export function unitCodes({ inUse }: LoadedGame) {
  return [...inUse.values()].filter(({ kind }) => kind === "unit").map(({ name }) => name);
}
