// Which archives of a folder make up which mod. The history has a record of each version, and the files' contents
// say which of those is here now. So nothing has to be kept in step when a file is moved, by us or by hand.
import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { formatOfName } from "../bytes/other-formats.ts";
import { baseName, cleanTypedPath, withoutExtension } from "../bytes/paths.ts";
import { groupBy } from "../collections/collections.ts";
import { isBaseArchiveName } from "../layering/game-names.ts";
import type { InputFile } from "../layering/open-sources.ts";
import type { Profile } from "../layering/profiles.ts";
import { sortedBy } from "../layering/sort-order.ts";
import { hasArchiveExtension } from "../layering/source.ts";
import { listOf } from "../wording/format.ts";
import { archiveNameOf, isTopArchive } from "./folder-paths.ts";
import type { FileRecord, ModVersion, Step } from "./stored-formats.ts";

export interface InstalledMod {
  /** No other has it. */
  name: string;
  /** On or off. */
  files: InputFile[];
  isOn: boolean;
  /** Absent for an archive that was copied in by hand. */
  version?: ModVersion;
  /** The names of its version's files that are not here. */
  missing: string[];
  /** It is one of the game's own archives, and so no mod. */
  isBase: boolean;
}

/** Of the archives that have the size of a recorded one. */
export type Hashes = ReadonlyMap<InputFile, string | undefined>;

export const isNamedAs = ({ path }: InputFile, name: string): boolean =>
  foldCase(archiveNameOf(path)) === foldCase(name);

/** A record with no hash goes by name and size. */
export function isFileOf(record: FileRecord, file: InputFile, hashes: Hashes): boolean {
  return (
    file.size === record.size &&
    (record.hash ? hashes.get(file) === record.hash : isNamedAs(file, record.name))
  );
}

export function isSameRecord(a: FileRecord, b: FileRecord): boolean {
  return a.size === b.size && (a.hash && b.hash ? a.hash === b.hash : foldCase(a.name) === foldCase(b.name));
}

export function hasSameFiles(a: readonly FileRecord[], b: readonly FileRecord[]): boolean {
  return a.length === b.length && a.every((one) => b.some((other) => isSameRecord(one, other)));
}

/** The earliest first. */
export function versionsIn(steps: readonly Step[]): ModVersion[] {
  return steps.flatMap(({ takenOut = [], installed = [] }) => [...takenOut, ...installed]);
}

/** `steps` are those that have not been undone. */
export function findMods(
  archives: readonly InputFile[],
  steps: readonly Step[],
  hashes: Hashes,
  game?: Profile["game"],
): InstalledMod[] {
  const bySize = groupBy(
    archives.toSorted((a, b) => Number(isTopArchive(b.path)) - Number(isTopArchive(a.path))),
    ({ size }) => size,
  );
  const free = new Set(archives);
  function filesOf({ files: records }: ModVersion): (InputFile | undefined)[] {
    const taken = new Set<InputFile | undefined>();
    return records.map((record) => {
      const same = (bySize.get(record.size ?? -1) ?? []).filter(
        (file) => free.has(file) && !taken.has(file) && isFileOf(record, file, hashes),
      );
      const file = same.find((each) => isNamedAs(each, record.name)) ?? same.at(0);
      taken.add(file);
      return file;
    });
  }

  const versions = versionsIn(steps);
  const latest = new Map(versions.map((version) => [version.mod, version]));
  const takenOut = new Set(steps.flatMap((step) => step.takenOut ?? []));
  const isExpected = (version: ModVersion): boolean =>
    latest.get(version.mod) === version && !takenOut.has(version);
  function rankOf(version: ModVersion): number {
    const files = filesOf(version);
    const isWhole = files.every((file, index) => file && isNamedAs(file, version.files[index].name));
    return (
      4 * Number(isExpected(version) && files.some(Boolean)) +
      2 * Number(isWhole) +
      Number(files.some((file) => file && isTopArchive(file.path)))
    );
  }
  const ranks = new Map(versions.map((version) => [version, rankOf(version)]));

  const found = new Map<string, { version: ModVersion; files: (InputFile | undefined)[] }>();
  for (const version of versions.toReversed().sort((a, b) => (ranks.get(b) ?? 0) - (ranks.get(a) ?? 0))) {
    const files = filesOf(version);
    // An old version may share a file with an unrelated mod, so only the whole of it counts.
    if (found.has(version.mod) || !(isExpected(version) ? files.some(Boolean) : files.every(Boolean)))
      continue;
    if (files.length > 0) found.set(version.mod, { version, files });
    for (const file of files) if (file) free.delete(file);
  }

  const mods = [...found.values()].map(({ version, files }) => {
    // One of its archives that was replaced by hand is still its own.
    const all = files.map((file, index) => {
      const other =
        file ??
        [...free].find(
          (each) =>
            isNamedAs(each, version.files[index].name) && !isBaseArchiveName(baseName(each.path), game),
        );
      if (other) free.delete(other);
      return other;
    });
    const { name, isNamed, draft } = latest.get(version.mod) ?? version;
    return {
      name,
      files: all.filter((file) => file !== undefined),
      version: { ...version, name, isNamed, draft },
      missing: version.files.flatMap((record, index) => (all[index] ? [] : record.name)),
      isBase: false,
    };
  });
  const byHand = [...bySize.values()]
    .flat()
    .filter((file) => free.has(file))
    .sort((a, b) => Number(isTopArchive(b.path)) - Number(isTopArchive(a.path)))
    .map((file) => ({
      name: baseName(file.path),
      files: [file],
      missing: [],
      isBase: isBaseArchiveName(baseName(file.path), game),
    }));

  const names = new Set<string>();
  const named = [...mods, ...byHand].map((mod) => {
    const isTaken = (each: string): boolean => names.has(foldCase(each));
    const name = freeName(mod.isBase && isTaken(mod.name) ? `the game's own ${mod.name}` : mod.name, isTaken);
    names.add(foldCase(name));
    return { ...mod, name, isOn: mod.files.some(({ path }) => isTopArchive(path)) };
  });
  return sortedBy(named, ({ name }) => foldCase(name));
}

export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let count = 1;
  const nameOf = (): string => (count > 1 ? `${name} (${count})` : name);
  while (isTaken(nameOf())) count++;
  return nameOf();
}

/** By its name, or by the name of one of its archives, with or without the extension. */
export function requireMod(mods: readonly InstalledMod[], typed: string): InstalledMod {
  const wanted = foldCase(baseName(cleanTypedPath(typed)));
  const tests = [
    ({ name, isBase }: InstalledMod) => !isBase && foldCase(name) === foldCase(typed.trim()),
    ({ files }: InstalledMod) => files.some((file) => isNamedAs(file, wanted)),
    ({ files }: InstalledMod) =>
      files.some(({ path }) => foldCase(withoutExtension(baseName(path))) === wanted),
  ];
  const matches = tests.map((test) => mods.filter(test)).find(({ length }) => length > 0) ?? [];
  const best = matches.some(({ isOn }) => isOn) ? matches.filter(({ isOn }) => isOn) : matches;
  if (best.length === 1) return best[0];
  const names = (best.length > 0 ? best : mods.filter(({ isBase }) => !isBase)).map(({ name }) => name);
  throw new HpiError(
    "not-found",
    best.length > 0
      ? `"${typed}" can mean ${listOf(names, 10, "or")}; give the mod's name`
      : `there is no mod "${typed}"${names.length > 0 ? `; the folder has ${listOf(names, 10)}` : ""}`,
  );
}

/** What a download is called, without what changes from one version or copy to the next: "Scouts v1.2 (1).zip" is Scouts. */
export function defaultModName(title: string): string {
  const isFile = hasArchiveExtension(title) || formatOfName(title) !== undefined;
  const stem = isFile ? withoutExtension(title) : title;
  const plain =
    stem.replace(/ ?\(\d+\)$/, "").replace(/[ _-](v\d+([._]\d+)*|\d+(\.\d+)+)[a-z]?$/i, "") || stem;
  return hasArchiveExtension(title) && plain === stem ? title : plain;
}
