import { foldCase } from "../bytes/letter-case.ts";
import type { MountedGame } from "../layering/mount-game.ts";
import type { Copy, Source } from "../layering/source.ts";
import type { TextFile } from "./documents.ts";
import type { ListedFiles } from "./load-failures.ts";
import { referencesOf, type Reference } from "./references.ts";
import { contestedIds } from "./weapon-slots.ts";

/**
 * The retail game starts, so an archive with a fault that stops it at launch, drops a unit or clashes an ID is not
 * Cavedog's, whatever its name. `named` are those that have the names of the game's own.
 */
export function findProvenMods(
  { files, profile }: MountedGame,
  { read, units, weapons }: ListedFiles,
  others: { parsed: TextFile[]; hasBaseGame: boolean },
  named: ReadonlySet<Source>,
): Set<Source> {
  const mods = new Set<Source>();
  const isNamed = ({ copy }: { copy: Copy }): boolean => named.has(copy.source);
  for (const { copy, document } of [...Object.values(read).flat(), ...others.parsed].filter(isNamed))
    if (document.problems.some(({ severity }) => severity === "fatal")) mods.add(copy.source);

  const accepted = new Set(units);
  for (const file of read.unit.filter(isNamed))
    if (!accepted.has(file) && !file.document.error && file.copy.file.size > 0) mods.add(file.copy.source);

  for (const claimants of contestedIds(weapons).filter((all) => all.every(isNamed))) {
    const sources = claimants.map(({ copy }) => copy.source);
    const later = sources.filter(({ name }) => foldCase(name) !== "totala1.hpi");
    for (const source of later.length > 0 ? later : sources) mods.add(source);
  }

  for (const definition of others.hasBaseGame
    ? [...units, ...read.weapon].filter(isNamed).flatMap((file) => file.definitions)
    : []) {
    const isLoadedAtLaunch = ({ role }: Reference): boolean => ["model", "animation"].includes(role);
    const isMissing = ({ target }: Reference): boolean => "path" in target && !files.find(target.path);
    if (referencesOf(definition, profile).filter(isLoadedAtLaunch).some(isMissing))
      mods.add(definition.copy.source);
  }
  return mods;
}
