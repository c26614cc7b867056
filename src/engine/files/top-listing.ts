import { compareText, foldCase, isBeforeWithoutCase } from "../../bytes/letter-case.ts";
import { distinct, getOrCreate } from "../../collections/collections.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { cached } from "../../jobs/result-cache.ts";
import type { MergedFile, MergedFiles } from "../../layering/merged-files.ts";
import { nameOfFolder, type FolderListing, type Subfolder } from "./folder-listing.ts";

/** `first` is the path that comes first in key order. */
type TopFolder = Omit<Subfolder, "name"> & { first: string };

/** With its closing slash. Empty for a file at the top. */
function topFolderOf(path: string): string {
  return path.slice(0, path.indexOf("/") + 1);
}

/**
 * The top folder of a whole filesystem, without waiting for its paths to be sorted, which takes many times as long.
 * Every source's files are counted, and then the hidden ones are taken off.
 */
export const listTopUnsorted = cached(({ sources, contested, byKey }: MergedFiles): FolderListing => {
  const folders = new Map<string, TopFolder>();
  const topKeys: string[] = [];

  function countFiles(files: readonly GameFile[]): void {
    let [spelling, folder] = ["", folders.get("")];
    for (const { path, size } of files) {
      // An archive's files come folder by folder.
      if (!folder || !path.startsWith(spelling)) {
        const key = foldCase((spelling = topFolderOf(path)));
        folder = key
          ? getOrCreate(folders, key, () => ({ key, first: path, files: 0, size: 0, conflicts: 0 }))
          : undefined;
      }
      if (!folder) topKeys.push(foldCase(path));
      else {
        folder.files++;
        folder.size += size;
        if (isBeforeWithoutCase(path, folder.first, spelling.length)) folder.first = path;
      }
    }
  }
  for (const { files } of sources) countFiles(files);

  for (const { key, copies } of contested) {
    const folder = folders.get(topFolderOf(key));
    if (!folder) continue;
    folder.conflicts++;
    folder.files -= copies.length - 1;
    for (const { file } of copies.slice(1)) folder.size -= file.size;
  }

  const merged = (key: string): MergedFile => byKey.get(key) as MergedFile;
  return {
    folders: Array.from(folders.values(), ({ first, ...folder }) => ({
      ...folder,
      name: nameOfFolder(merged(foldCase(first)), "", folder.key),
    })).sort((a, b) => compareText(a.key, b.key)),
    files: distinct(topKeys).sort().map(merged),
  };
});
