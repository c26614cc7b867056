// Why a definition in a file that the game lists is not the one that it uses. All of this rests on published analyses.
import { foldCase } from "../bytes/letter-case.ts";
import { findSection, type TdfSection } from "../formats/tdf/tdf-document.ts";
import type { MountedGame } from "../layering/mount-game.ts";
import { nameOfCopy } from "../layering/source.ts";
import { listOf } from "../wording/format.ts";
import type { DefinitionKind } from "./definition-files.ts";
import type { DefinitionFile } from "./definitions.ts";
import { whyDropped } from "./dropped-units.ts";
import { unitFilePath } from "./references.ts";
import { holderOf, type WeaponSlots } from "./weapon-slots.ts";

export interface ListedFiles {
  /** The files that the game reads, in the order that it reads them. */
  read: Record<DefinitionKind, DefinitionFile[]>;
  ignoredLoose: DefinitionFile[];
  /** Those of `read.unit` that have all that a unit needs. */
  units: DefinitionFile[];
  weapons: WeaponSlots;
}

/** The file at which the game stops reading units. The sources disagree on an empty one, so that does not count. */
export function firstWithoutUnitInfo(files: readonly DefinitionFile[]): DefinitionFile | undefined {
  return files.find(
    ({ copy, document, definitions }) =>
      definitions.length === 0 && copy.file.size > 0 && !document.error && !findSection(document, "UNITINFO"),
  );
}

/** The files that each make a unit: those that have all it needs, and that the game gets as far as. */
function acceptedUnitFiles({ read, units }: ListedFiles): DefinitionFile[] {
  const unreached = unreachedFiles(read.unit);
  return units.filter((file) => !unreached.has(file));
}

function unreachedFiles(files: readonly DefinitionFile[]): Set<DefinitionFile> {
  const stop = firstWithoutUnitInfo(files);
  return new Set(stop ? files.slice(files.indexOf(stop)) : []);
}

/** By section: a clause for each definition that does not load. */
export function findLoadFailures(game: MountedGame, listed: ListedFiles): Map<TdfSection, string> {
  const failures = new Map([...unitFailures(game, listed), ...weaponFailures(listed.weapons)]);
  for (const { kind, definitions } of listed.ignoredLoose) {
    for (const { section } of definitions)
      failures.set(section, `its file is loose, and the game takes ${kind}s only from archives`);
  }
  for (const { document, definitions } of Object.values(listed.read).flat()) {
    const fatal = document.problems.find(({ severity }) => severity === "fatal");
    if (!fatal) continue;
    for (const { section } of definitions)
      failures.set(section, `the game exits on a mistake in line ${fatal.line} of its file`);
  }
  return failures;
}

type Failure = [section: TdfSection, why: string];

/** Each accepted file makes a unit, whose stats are then read from the file that is named after it. */
function* unitFailures({ files, profile }: MountedGame, listed: ListedFiles): Generator<Failure> {
  const { read } = listed;
  const unreached = unreachedFiles(read.unit);
  const stop = [...unreached].at(0);
  const names = new Set(acceptedUnitFiles(listed).map(({ definitions }) => foldCase(definitions[0].name)));

  for (const file of read.unit) {
    for (const { name, section, copy } of file.definitions) {
      const path = unitFilePath(name, profile);
      const statsFile = files.winner(path);
      if (statsFile === copy && names.has(foldCase(name))) continue;
      const reasons = whyDropped(file, profile).map(({ reason }) => reason);
      if (reasons.length > 0) yield [section, listOf(reasons)];
      else if (stop && unreached.has(file))
        yield [section, `the game stops reading units at ${nameOfCopy(stop.copy)}, which has no [UNITINFO]`];
      else if (statsFile)
        yield [
          section,
          `the game reads a unit's stats from the file named after it, ${nameOfCopy(statsFile)}`,
        ];
      else
        yield [
          section,
          `the game reads a unit's stats from the file named after it, and there is no ${path}`,
        ];
    }
  }
}

function* weaponFailures({ byId, withoutId, withZeroId, inUse }: WeaponSlots): Generator<Failure> {
  for (const { section } of withoutId) yield [section, "it has no valid ID"];
  for (const { section } of withZeroId) yield [section, "its ID is 0, which means no weapon"];
  for (const [id, claimants] of byId) {
    const holder = holderOf(claimants);
    for (const { section } of claimants.slice(0, -1))
      yield [section, `${holder.name} in ${nameOfCopy(holder.copy)} loads later and takes weapon ID ${id}`];
    const used = inUse.get(foldCase(holder.name));
    if (used && used !== holder)
      yield [
        holder.section,
        `several weapons have its name, and units get the one with the lowest ID, ${used.id}`,
      ];
  }
}
