import { compareText } from "../../bytes/letter-case.ts";
import { getOrCreate } from "../../collections/collections.ts";
import { cached } from "../../jobs/result-cache.ts";
import type { Work } from "../../jobs/work.ts";
import { endOfFolder, firstAtOrAfter, withChanges } from "../../layering/key-order.ts";
import type { MergedFile, MergedFiles } from "../../layering/merged-files.ts";
import { foldersAround } from "../../layering/tree-ids.ts";
import type { FilteredFiles } from "./file-filter.ts";

/** Of everything under a folder, at any depth. */
interface Totals {
  size: number;
  /** How many of its files hide others. */
  conflicts: number;
}

export interface Subfolder extends Totals {
  /** With its closing slash. */
  key: string;
  /** As its first file spells it. */
  name: string;
  files: number;
}

export interface FolderListing {
  folders: Subfolder[];
  files: readonly MergedFile[];
}

type Sorted = readonly MergedFile[];

const knownListings = cached<Sorted, Map<string, FolderListing>>(() => new Map());
const knownTotals = cached<Sorted, Map<string, Totals>>(() => new Map());

/** How a folder differs from that in the filesystem which this one was made from. */
interface FolderChange {
  gain: Totals;
  /** Of what lies directly in it. */
  files: Map<string, MergedFile | undefined>;
  folders: Set<string>;
}

const folderChanges = cached(({ base, changes }: NonNullable<MergedFiles["origin"]>) => {
  const byFolder = new Map<string, FolderChange>();
  for (const [key, after] of changes) {
    const before = base.byKey.get(key);
    const trail = foldersAround(key);
    for (const [depth, folder] of trail.entries()) {
      const { gain, files, folders } = getOrCreate(byFolder, folder, () => ({
        gain: { size: 0, conflicts: 0 },
        files: new Map(),
        folders: new Set<string>(),
      }));
      if (before) count(gain, before, -1);
      if (after) count(gain, after, 1);
      if (depth + 1 < trail.length) folders.add(trail[depth + 1]);
      else files.set(key, after);
    }
  }
  return byFolder;
});

/** Where all of a filesystem is shown that was made from another: that one, and how this folder differs. */
function againstBase(
  { files, matches }: FilteredFiles,
  folderKey: string,
  work: Work,
): { base: FilteredFiles; change?: FolderChange } | undefined {
  const { origin } = files;
  if (!origin || matches !== files.sorted) return undefined;
  return {
    base: { files: origin.base, matches: origin.base.sorted },
    change: folderChanges(origin, work).get(folderKey),
  };
}

/** A folder that none of the files lies in is empty. */
export function listFolder(shown: FilteredFiles, folderKey: string, work: Work): FolderListing {
  return getOrCreate(knownListings(shown.matches, work), folderKey, () => {
    const { base, change } = againstBase(shown, folderKey, work) ?? {};
    if (!base) return scanFolder(shown, folderKey, work);
    const old = listFolder(base, folderKey, work);
    if (!change) return old;
    const kept = old.folders.filter(({ key }) => !change.folders.has(key));
    const changed = [...change.folders].flatMap((key) => subfolderOf(shown, folderKey, key, work) ?? []);
    return {
      folders: [...kept, ...changed].sort((a, b) => compareText(a.key, b.key)),
      files: withChanges(old.files, change.files),
    };
  });
}

export function nameOfFolder({ copies: [{ file }] }: MergedFile, parentKey: string, key: string): string {
  return file.path.slice(parentKey.length, key.length - 1);
}

function scanFolder(shown: FilteredFiles, folderKey: string, work: Work): FolderListing {
  const { matches } = shown;
  const [folders, files]: [Subfolder[], MergedFile[]] = [[], []];
  const end = endOfFolder(matches, folderKey);
  for (let index = firstAtOrAfter(matches, folderKey); index < end;) {
    const { key } = matches[index];
    const slash = key.indexOf("/", folderKey.length);
    const folder = slash < 0 ? undefined : subfolderOf(shown, folderKey, key.slice(0, slash + 1), work);
    if (folder) folders.push(folder);
    else files.push(matches[index]);
    index += folder?.files ?? 1;
  }
  return { folders, files };
}

function subfolderOf(
  shown: FilteredFiles,
  parentKey: string,
  key: string,
  work: Work,
): Subfolder | undefined {
  const first = firstAtOrAfter(shown.matches, key);
  const files = endOfFolder(shown.matches, key) - first;
  if (files === 0) return undefined;
  const name = nameOfFolder(shown.matches[first], parentKey, key);
  return { key, name, files, ...totalsUnder(shown, key, work) };
}

function totalsUnder(shown: FilteredFiles, folderKey: string, work: Work): Totals {
  const { base, change } = againstBase(shown, folderKey, work) ?? {};
  if (base) {
    const [old, gain] = [totalsUnder(base, folderKey, work), change?.gain ?? { size: 0, conflicts: 0 }];
    return { size: old.size + gain.size, conflicts: old.conflicts + gain.conflicts };
  }
  const { matches } = shown;
  return getOrCreate(knownTotals(matches, work), folderKey, () => {
    const totals = { size: 0, conflicts: 0 };
    const end = endOfFolder(matches, folderKey);
    for (let index = firstAtOrAfter(matches, folderKey); index < end; index++)
      count(totals, matches[index], 1);
    return totals;
  });
}

function count(totals: Totals, { copies }: MergedFile, step: number): void {
  totals.size += step * copies[0].file.size;
  if (copies.length > 1) totals.conflicts += step;
}
