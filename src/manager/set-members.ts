// Which of a folder's mods a set means. It follows their updates and renames.
import { foldCase } from "../bytes/letter-case.ts";
import { baseName } from "../bytes/paths.ts";
import { distinct, getOrCreate, groupBy } from "../collections/collections.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { isArchivePath } from "./folder-paths.ts";
import type { FolderState } from "./folder-state.ts";
import {
  hasSameFiles,
  isFileOf,
  isNamedAs,
  isSameRecord,
  versionsIn,
  type InstalledMod,
} from "./installed-mods.ts";
import type { FileRecord, ModSet, ModVersion, SetMember, Step } from "./stored-formats.ts";

export interface FoundMember {
  saved: SetMember;
  /** Absent where the folder no longer has it. */
  mod?: InstalledMod;
  /** It is neither what was saved nor an update of that. */
  isChanged: boolean;
}

/** By name without case: every name that an archive of that name has been given since. */
function laterNames(steps: readonly Step[]): Map<string, Set<string>> {
  const later = new Map<string, Set<string>>();
  for (const { from, to } of steps.flatMap(({ moves }) => moves)) {
    const [old, name] = [foldCase(baseName(from)), foldCase(baseName(to))];
    if (old === name || !isArchivePath(from) || !isArchivePath(to)) continue;
    for (const names of later.values()) if (names.has(old)) names.add(name);
    getOrCreate(later, old, () => new Set()).add(name);
  }
  return later;
}

export function membersOf({ mods, steps, hashes }: FolderState, set: ModSet): FoundMember[] {
  const later = laterNames(steps);
  const history = groupBy(versionsIn(steps), ({ mod }) => mod);
  const versionsOf = ({ version }: InstalledMod): ModVersion[] => history.get(version?.mod ?? "") ?? [];
  const keysOf = (mod: InstalledMod): string[] => [
    ...(mod.version ? [`mod ${mod.version.mod}`] : []),
    ...mod.files.flatMap(({ path, size }) => [`name ${foldCase(baseName(path))}`, `size ${size}`]),
    ...versionsOf(mod).flatMap(({ files }) => files.map(({ size }) => `size ${size ?? ""}`)),
  ];
  const index = groupBy(
    mods.flatMap((mod) => distinct(keysOf(mod)).map((key) => ({ key, mod }))),
    ({ key }) => key,
  );

  const namesOf = ({ name }: FileRecord): string[] => [foldCase(name), ...(later.get(foldCase(name)) ?? [])];
  const hasName = (record: FileRecord, file: InputFile): boolean =>
    namesOf(record).some((name) => isNamedAs(file, name));
  const isSaved = (record: FileRecord, file: InputFile): boolean =>
    record.hash
      ? isFileOf(record, file, hashes)
      : hasName(record, file) && file.size === (record.size ?? file.size);
  const holdsAll = ({ files }: SetMember, mod: InstalledMod): boolean =>
    files.every((record) => mod.files.some((file) => isSaved(record, file)));
  const placeOf = (records: FileRecord[], mod: InstalledMod): number =>
    versionsOf(mod).findIndex(({ files }) =>
      records.every((record) => files.some((other) => isSameRecord(record, other))),
    );

  /** 0 for a mod that it cannot mean. */
  function rankOf(saved: SetMember, mod: InstalledMod): number {
    const some = (test: (record: FileRecord, file: InputFile) => boolean): boolean =>
      saved.files.some((record) => mod.files.some((file) => test(record, file)));
    const isOtherMod = saved.mod !== undefined && mod.version !== undefined;
    const kind =
      saved.mod !== undefined && saved.mod === mod.version?.mod
        ? 4
        : holdsAll(saved, mod)
          ? 3
          : placeOf(saved.files, mod) >= 0
            ? 2
            : Number(!isOtherMod && !(saved.mod !== undefined && mod.isBase) && some(hasName));
    const hasDate = some((record, file) => record.date !== undefined && record.date === file.date);
    return (
      kind &&
      8 * kind +
        4 * Number(hasDate) +
        2 * Number(some((record, file) => isNamedAs(file, record.name))) +
        Number(mod.isOn)
    );
  }

  const pairs = set.mods.flatMap((saved) => {
    const keys = [
      `mod ${saved.mod ?? ""}`,
      ...saved.files.flatMap((record) => [
        `size ${record.size ?? ""}`,
        ...namesOf(record).map((name) => `name ${name}`),
      ]),
    ];
    const candidates = distinct(keys.flatMap((key) => index.get(key) ?? []).map(({ mod }) => mod));
    return candidates.map((mod) => ({ saved, mod, rank: rankOf(saved, mod) })).filter(({ rank }) => rank > 0);
  });
  const [found, taken] = [new Map<SetMember, InstalledMod>(), new Set<InstalledMod>()];
  for (const { saved, mod } of pairs.sort((a, b) => b.rank - a.rank)) {
    // Several archives of a set can have become one mod.
    const isPartOfIt = mod.version !== undefined && (holdsAll(saved, mod) || placeOf(saved.files, mod) >= 0);
    if (found.has(saved) || (taken.has(mod) && !isPartOfIt)) continue;
    found.set(saved, mod);
    taken.add(mod);
  }

  function isChanged(saved: SetMember, mod: InstalledMod): boolean {
    const isIntact = mod.files.every((file) =>
      mod.version?.files.some((record) => isFileOf(record, file, hashes)),
    );
    const [then, now] = [saved.files, mod.version?.files ?? []].map((files) =>
      versionsOf(mod).findIndex((each) => hasSameFiles(each.files, files)),
    );
    const first = then >= 0 ? then : placeOf(saved.files, mod);
    if (first >= 0 && now > first) return !isIntact;
    // A file that has gone is told of as missing.
    const present = saved.files.filter(({ name }) => !mod.missing.includes(name));
    return !holdsAll({ ...saved, files: present }, mod);
  }
  return set.mods.map((saved) => {
    const mod = found.get(saved);
    return { saved, mod, isChanged: mod !== undefined && isChanged(saved, mod) };
  });
}

export interface SetContents {
  /** The archives that it has on. */
  on: Set<InputFile>;
  mods: InstalledMod[];
  /** The names of mods, or of single archives of a mod. */
  missing: string[];
  changed: string[];
  /** A sentence for each mod that cannot be on beside another. */
  blocked: string[];
}

export function contentsOfSet(state: FolderState, set: ModSet): SetContents {
  const members = membersOf(state, set);
  // Updates can give two of its mods one file name. The one that is on, or else the first, then has it.
  const holders = new Map<string, InstalledMod>();
  const [on, blocked] = [new Set<InputFile>(), new Array<string>()];
  for (const { saved, mod } of members.toSorted(
    (a, b) => Number(b.mod?.isOn ?? 0) - Number(a.mod?.isOn ?? 0),
  )) {
    const files = mod?.files.filter((file) => !saved.off?.some((name) => isNamedAs(file, name))) ?? [];
    const rival = files
      .map(({ path }) => holders.get(foldCase(baseName(path))))
      .find((holder) => holder && holder !== mod && !(holder.isOn && mod?.isOn));
    if (rival)
      blocked.push(
        `${mod?.name ?? ""} stays off, because it now has an archive of the same name as ${rival.name}.`,
      );
    else if (mod)
      for (const file of files) {
        on.add(file);
        holders.set(foldCase(baseName(file.path)), mod);
      }
  }
  return {
    on,
    mods: distinct(members.flatMap(({ mod }) => mod ?? [])),
    missing: distinct(members.flatMap(({ saved, mod }) => mod?.missing ?? saved.name)),
    blocked,
    changed: distinct(members.flatMap(({ mod, isChanged }) => (mod && isChanged ? mod.name : []))),
  };
}
