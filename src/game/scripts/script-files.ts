// What goes with a script: its unit, its model, and the files that its source includes.
import { foldCase } from "../../bytes/letter-case.ts";
import { baseName, extensionOf, folderOf, withoutExtension } from "../../bytes/paths.ts";
import { decodeText } from "../../bytes/text.ts";
import { getOrCreate } from "../../collections/collections.ts";
import { WEAPON_SLOTS } from "../../formats/bos/callbacks.ts";
import type { CompileOptions } from "../../formats/bos/compile.ts";
import type { FindInclude } from "../../formats/bos/preprocess.ts";
import type { SourceFile } from "../../formats/bos/tokens.ts";
import { withFileInErrors, type GameFile } from "../../formats/hapi/archive.ts";
import { requireSize } from "../../formats/hapi/limits.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import { ASSET_LIMITS, requireWithin } from "../../formats/limits.ts";
import { findSection } from "../../formats/tdf/tdf-document.ts";
import { cachedAsync } from "../../jobs/result-cache.ts";
import type { Work } from "../../jobs/work.ts";
import type { Copy } from "../../layering/source.ts";
import { inspectAsset } from "../asset-facts.ts";
import type { Definition } from "../definitions.ts";
import { locateField, numberOf } from "../field-values.ts";
import { effectiveDefinition, type LoadedGame } from "../loaded-game.ts";
import { usagesOfDefinition, usersOf } from "../reference-graph.ts";
import type { Role } from "../references.ts";
import { findTarget } from "../target-finder.ts";
import type { UnitTraits } from "./unit-simulation.ts";

/** A unit by its name, or the path of its model, its COB or the BOS beside that. */
export type ScriptSubject = { unit: string } | { path: string };

export interface ScriptedUnit {
  script?: Copy;
  model?: Copy;
  traits: UnitTraits;
  /** Of each weapon's shot. */
  sounds: (Copy | undefined)[];
}

/** Where no unit ties them together, a model and a script go by their names. */
export async function findScriptedUnit(
  loaded: LoadedGame,
  subject: ScriptSubject,
  work: Work,
): Promise<ScriptedUnit> {
  const stem = "unit" in subject ? subject.unit : withoutExtension(baseName(subject.path));
  const isModel = "path" in subject && extensionOf(subject.path) === "3do";
  const users = isModel ? await usersOf(loaded, { kind: "file", path: subject.path }, work) : [];
  const names = users.filter(({ owner }) => owner === "unit").map(({ name }) => name);
  const name = names.find((each) => foldCase(each) === foldCase(stem)) ?? names.at(0) ?? stem;
  const unit = effectiveDefinition(loaded, "unit", name);

  async function fileOf(
    definition: Definition | undefined,
    role: Role,
    key = /^/,
  ): Promise<Copy | undefined> {
    const usages = definition ? await usagesOfDefinition(loaded, definition, work) : [];
    const usage = usages.find((each) => each.role === role && key.test(each.fieldKey ?? ""));
    return usage && (await findTarget(usage.target, loaded, work))?.copy;
  }
  const { files } = loaded.game;
  const weaponNames = WEAPON_SLOTS.map(
    (_, slot) => unit && locateField(unit, `Weapon${slot + 1}`).field?.value,
  );
  const weapons = weaponNames.map((each) => (each ? effectiveDefinition(loaded, "weapon", each) : undefined));
  const isArmed = (slot: number): boolean =>
    Boolean(weaponNames[slot] ?? findSection({ sections: unit?.siblings ?? [] }, `WEAPON${slot + 1}`));
  const reloads = weapons.map((weapon) => (weapon ? Math.round(numberOf(weapon, "reloadtime") * 1000) : 0));
  return {
    script: (await fileOf(unit, "script")) ?? files.winner(`scripts/${name}.cob`),
    model: (await fileOf(unit, "model")) ?? files.winner(`objects3d/${name}.3do`),
    sounds: await Promise.all(weapons.map((weapon) => fileOf(weapon, "sound", /^soundstart$/i))),
    traits: unit
      ? {
          canFly: numberOf(unit, "canfly") > 0,
          activatesWhenBuilt: numberOf(unit, "ActivateWhenBuilt") > 0,
          extractsMetal: numberOf(unit, "ExtractsMetal") > 0,
          usesWind: numberOf(unit, "WindGenerator") > 0,
          longestReloadMs: Math.max(...reloads) || undefined,
          weapons: [...WEAPON_SLOTS.keys()].filter(isArmed),
        }
      : {},
  };
}

export async function piecesOfModel(
  file: GameFile | undefined,
  work: Work,
): Promise<CompileOptions["model"]> {
  const pieces = file && (await inspectAsset(file, work)).names;
  return pieces && { path: file.path, pieces };
}

export const readSource = cachedAsync(
  (file: GameFile, work: Work): Promise<SourceFile> =>
    withFileInErrors(file, async () => {
      requireSize(file.size, ASSET_LIMITS.sourceBytes, "a script's source");
      return { path: file.path, text: decodeText(await readFile(file, work)) };
    }),
  64,
);

/**
 * Reads all that a source may include. A name is looked for beside the file that has it, beside the first file, and then
 * in `folders`, which end in slashes. `fileAt` gets paths with "/", and ".." only at the start.
 */
export async function gatherIncludes(
  main: SourceFile,
  folders: string[],
  fileAt: (path: string) => GameFile | undefined,
  work: Work,
): Promise<FindInclude> {
  const found = new Map<SourceFile, Map<string, SourceFile | undefined>>([[main, new Map()]]);
  const byPath = new Map([[foldCase(main.path), main]]);
  let [count, size] = [0, main.text.length];
  for (const [from, includes] of found) {
    for (const [, name] of from.text.matchAll(/#[ \t]*include[ \t]*"([^"\r\n]{0,1000})"/gi)) {
      if (includes.has(name)) continue;
      requireWithin(++count, ASSET_LIMITS.includeFiles, "includes");
      let file: GameFile | undefined;
      for (const folder of [folderOf(from.path), folderOf(main.path), ...folders])
        file ??= fileAt(resolvePath(folder, name));
      let source = file && byPath.get(foldCase(file.path));
      if (file && !source) {
        requireSize((size += file.size), 4 * ASSET_LIMITS.sourceBytes, "a source with its includes");
        byPath.set(foldCase(file.path), (source = await readSource(file, work)));
        getOrCreate(found, source, () => new Map());
      }
      includes.set(name, source);
    }
  }
  return (name, from) => found.get(from)?.get(name);
}

function resolvePath(folder: string, name: string): string {
  const parts = folder.split("/").slice(0, -1);
  for (const part of name.trim().split(/[\\/]+/)) {
    if (part === ".." && !["..", ".", "", undefined].includes(parts.at(-1))) parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}
