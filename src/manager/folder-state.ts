// What a game folder's listing says of its archives, its history and its mod sets.
import { asBadInput, type HpiError } from "../bytes/error.ts";
import { compareText } from "../bytes/letter-case.ts";
import { mapConcurrently } from "../jobs/concurrency.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { isOwnPath } from "../layering/own-folder.ts";
import { HISTORY_FOLDER, isArchivePath, isTopArchive, SETS_PATH } from "./folder-paths.ts";
import { readSets, readStep, type ModSet, type Step } from "./stored-formats.ts";

export interface FolderState {
  /** By path: the archives at the top, and all of our own subfolder. */
  files: Map<string, InputFile>;
  /** On and off. */
  archives: InputFile[];
  /** The earliest first. */
  steps: Step[];
  nextNumber: number;
  sets: ModSet[];
  /** Of the files of the history and the sets that cannot be read. */
  faults: HpiError[];
  /** Differs for any state in which a plan might. */
  basis: string;
}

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

export async function readFolderState(listing: readonly InputFile[]): Promise<FolderState> {
  const own = listing
    .filter(({ path }) => isTopArchive(path) || isOwnPath(path))
    .sort((a, b) => compareText(a.path, b.path));
  const files = new Map(own.map((file) => [file.path, file]));
  const faults: HpiError[] = [];
  const noting = (error: unknown): [] => (faults.push(asBadInput(error)), []);
  const steps = await mapConcurrently(
    own.filter(({ path }) => stepNumberOf(path) !== undefined),
    32,
    (file) => readStep(file).then((step) => [step], noting),
  );
  const setsFile = files.get(SETS_PATH);
  return {
    files,
    archives: own.filter(({ path }) => isArchivePath(path)),
    steps: steps.flat().sort((a, b) => a.number - b.number),
    nextNumber: nextNumberOf(own),
    sets: setsFile ? await readSets(setsFile).catch(noting) : [],
    faults,
    basis: basisOf(own),
  };
}

/** The numbers of the steps that have been undone, and not done again. */
export function undoneSteps({ steps }: FolderState): Set<number> {
  const undone = new Set<number>();
  for (const { number, undoes = [] } of steps.toReversed())
    if (!undone.has(number)) for (const each of undoes) undone.add(each);
  return undone;
}
