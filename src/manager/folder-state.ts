// What a game folder's listing says of its archives, its history and its mod sets.
import { asBadInput, type HpiError } from "../bytes/error.ts";
import { compareText } from "../bytes/letter-case.ts";
import { extensionOf } from "../bytes/paths.ts";
import { MAIN_ARCHIVE } from "../game/loaded-game.ts";
import { mapConcurrently } from "../jobs/concurrency.ts";
import type { Work } from "../jobs/work.ts";
import { isBaseArchiveName } from "../layering/game-names.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { isOwnPath } from "../layering/own-folder.ts";
import type { Profile } from "../layering/profiles.ts";
import { hasherFor, type Hasher } from "./content-hashes.ts";
import {
  archiveNameOf,
  HISTORY_FOLDER,
  isArchivePath,
  isTopArchive,
  KEPT_FOLDER,
  SETS_PATH,
} from "./folder-paths.ts";
import { findMods, isNamedAs, versionsIn, type Hashes, type InstalledMod } from "./installed-mods.ts";
import { readSets, readStep, type FileRecord, type ModSet, type Step } from "./stored-formats.ts";

export interface FolderState {
  /** By path: the archives at the top, and all of our own subfolder. */
  files: Map<string, InputFile>;
  /** On and off. */
  archives: InputFile[];
  /** The earliest first. */
  steps: Step[];
  nextNumber: number;
  sets: ModSet[];
  /** Every archive is in one, the game's own too. */
  mods: InstalledMod[];
  /** By its main archive, where it has one. */
  game?: Profile["game"];
  hashes: Hashes;
  hashOf: Hasher;
  /** Of the files of the history and the sets that cannot be read. */
  faults: HpiError[];
  /** Differs for any state in which a plan might. */
  basis: string;
}

const MAX_HASHED_BASE_BYTES = 8 * 1024 * 1024;

export function stepPath(number: number): string {
  return `${HISTORY_FOLDER}${number}.json`;
}

function stepNumberOf(path: string): number | undefined {
  const number = parseInt(path.slice(HISTORY_FOLDER.length));
  return path === stepPath(number) ? number : undefined;
}

export function nextNumberOf(listing: readonly InputFile[]): number {
  return listing.reduce((last, { path }) => Math.max(last, stepNumberOf(path) ?? 0), 0) + 1;
}

export function basisOf(listing: readonly InputFile[]): string {
  const files = listing
    .filter(({ path }) => isArchivePath(path) || path === SETS_PATH)
    .map(({ path, size, stamp, date }) => `${path}:${size}:${stamp ?? date ?? ""}`);
  return [nextNumberOf(listing), ...files.sort()].join("\n");
}

export async function readFolderState(listing: readonly InputFile[], work: Work): Promise<FolderState> {
  const own = listing
    .filter(({ path }) => isTopArchive(path) || isOwnPath(path))
    .sort((a, b) => compareText(a.path, b.path));
  const files = new Map(own.map((file) => [file.path, file]));
  const faults: HpiError[] = [];
  const noting = (error: unknown): [] => (faults.push(asBadInput(error)), []);
  const read = await mapConcurrently(
    own.filter(({ path }) => stepNumberOf(path) !== undefined),
    32,
    (file) => readStep(file).then((step) => [step], noting),
  );
  const steps = read.flat().sort((a, b) => a.number - b.number);
  const setsFile = files.get(SETS_PATH);
  const sets = setsFile ? await readSets(setsFile).catch(noting) : [];

  const archives = own.filter(({ path }) => isArchivePath(path));
  const records = [...versionsIn(steps), ...sets.flatMap(({ mods }) => mods)].flatMap((each) => each.files);
  const [hashOf, sizes] = [
    hasherFor(records),
    new Set(records.flatMap(({ hash, size }) => (hash ? size : []))),
  ];
  const hashes = new Map(
    await mapConcurrently(
      archives.filter(({ size }) => sizes.has(size)),
      4,
      async (file) => [file, await hashOf(file, work)] as const,
    ),
  );
  const game = (["ta", "kingdoms"] as const).find((each) =>
    archives.some((file) => isNamedAs(file, MAIN_ARCHIVE[each])),
  );
  const undone = undoneSteps({ steps });
  const mods = findMods(
    archives,
    steps.filter(({ number }) => !undone.has(number)),
    hashes,
    game,
  );
  return {
    files,
    archives,
    steps,
    nextNumber: nextNumberOf(own),
    sets,
    mods,
    game,
    hashes,
    hashOf,
    faults,
    basis: basisOf(own),
  };
}

/** As a set or a step stores it. The game's own large archives are known well enough by name and size. */
export async function recordOfFile(
  file: InputFile,
  { hashOf }: FolderState,
  work: Work,
): Promise<FileRecord> {
  const { size, stamp } = file;
  const name = archiveNameOf(file.path);
  const isLargeBase = size > MAX_HASHED_BASE_BYTES && isBaseArchiveName(name) && extensionOf(name) !== "gp3";
  return isLargeBase
    ? { name, size, date: file.date }
    : { name, size, hash: await hashOf(file, work), stamp };
}

export function keptFiles({ files }: FolderState): InputFile[] {
  return [...files.values()].filter(({ path }) => path.startsWith(KEPT_FOLDER));
}

/** The numbers of the steps that have been undone, and not done again. */
export function undoneSteps({ steps }: Pick<FolderState, "steps">): Set<number> {
  const undone = new Set<number>();
  for (const { number, undoes = [] } of steps.toReversed())
    if (!undone.has(number)) for (const each of undoes) undone.add(each);
  return undone;
}
