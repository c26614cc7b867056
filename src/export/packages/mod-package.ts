// The files that make a unit or a map work with the base game alone, and hide nothing of it.
import { foldCase } from "../../bytes/letter-case.ts";
import { baseName, folderOf, withoutExtension } from "../../bytes/paths.ts";
import { memorySource, type Bytes } from "../../bytes/source.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import type { Edit } from "../../formats/tdf/tdf-document.ts";
import type { Definition } from "../../game/definitions.ts";
import { baseGameOf, dependenciesOf, type Dependency } from "../../game/dependencies.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import type { Usage } from "../../game/reference-graph.ts";
import { nameOfTarget, referencesOf, targetKey, type Role } from "../../game/references.ts";
import { withoutProgress, type Work } from "../../jobs/work.ts";
import { labelOfSource, type Copy } from "../../layering/source.ts";

export interface PackagedFile {
  file: GameFile;
  role: Role | "build menu";
  /** Absent where the file is written anew. */
  sourceName?: string;
}

export interface ModPackage {
  /** By path without case. */
  files: Map<string, PackagedFile>;
  missing: { role: Role; name: string }[];
  /** Sentences on what was changed, and what was left out. */
  notes: string[];
}

export interface Packaging extends ModPackage {
  /** The unit's or the map's. New files are named after it. */
  name: string;
  loaded: LoadedGame;
  /** What the package is added to. */
  base: LoadedGame;
  work: Work;
  needed: (Dependency & { copy: Copy })[];
  /** By `targetKey`: what a field must now say to name it. */
  newNames: Map<string, string>;
}

export async function startPackage(
  name: string,
  loaded: LoadedGame,
  own: readonly Usage[],
  work: Work,
  into?: LoadedGame,
): Promise<Packaging> {
  const dependencies = await dependenciesOf(loaded, own, work, into);
  return {
    name,
    loaded,
    work,
    base: into ?? (await baseGameOf(loaded, work)),
    needed: dependencies.flatMap(({ copy, ...each }) => (copy && each.isNeeded ? { ...each, copy } : [])),
    missing: dependencies
      .filter(({ copy }) => !copy)
      .map(({ role, target }) => ({ role, name: nameOfTarget(target) })),
    files: new Map(),
    newNames: new Map(),
    notes: [],
  };
}

export function addCopy({ files }: ModPackage, role: PackagedFile["role"], { file, source }: Copy): void {
  files.set(foldCase(file.path), { file, role, sourceName: labelOfSource(source) });
}

export function addWritten(
  { files }: ModPackage,
  role: PackagedFile["role"],
  path: string,
  bytes: Bytes,
): void {
  files.set(foldCase(path), { role, file: { path, size: bytes.length, source: memorySource(bytes) } });
}

/** Models, scripts, sounds and art. A GAF that would hide the base game's gets another name. */
export async function addWholeFiles(packaging: Packaging): Promise<void> {
  const { name, base, needed, newNames, notes, work } = packaging;
  for (const { role, target, copy } of needed) {
    if (!["file", "gaf-entry", "texture"].includes(target.kind)) continue;
    const { path } = copy.file;
    const key = targetKey({ kind: "file", path });
    if (target.kind === "file" || !base.game.files.find(path)) addCopy(packaging, role, copy);
    else if (!newNames.has(key)) {
      const newPath = `${folderOf(path)}${name}_${baseName(path)}`;
      newNames.set(key, withoutExtension(baseName(newPath)));
      addWritten(packaging, role, newPath, await readFile(copy.file, withoutProgress(work)));
      notes.push(`${path} is included as ${newPath}, so that it does not hide the base game's.`);
    }
  }
}

/** Points a definition's fields at whatever has been given a new name. */
export function renamingEdits({ loaded, newNames }: Packaging, definition: Definition): Edit[] {
  return referencesOf(definition, loaded.game.profile).flatMap(({ target, field }) => {
    const text = newNames.get(targetKey(target));
    return text ? { start: field.valueStart, end: field.valueEnd, text } : [];
  });
}
