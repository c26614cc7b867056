import filenamify from "filenamify/browser";
import { withoutExtension } from "../bytes/paths.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { buildFolderTree, type TreeFolder, type TreeNode } from "../formats/hapi/folder-tree.ts";

/** Filesystems allow 255 bytes, and a character of the game's code page can take three. */
const MAX_ASCII_NAME_LENGTH = 240;
const MAX_OTHER_NAME_LENGTH = 80;

export interface Rename {
  from: string;
  to: string;
}

export interface SafePaths {
  paths: Map<GameFile, string>;
  emptyFolders: string[];
  renamed: Rename[];
}

/** One name that every system can save, and that leads nowhere else. */
export function safeName(name: string): string {
  if (/^[\w-]{5,99}(\.\w{1,9})?$/.test(name)) return name;
  const maxLength = /^[ -~]*$/.test(name) ? MAX_ASCII_NAME_LENGTH : MAX_OTHER_NAME_LENGTH;
  return filenamify(name, { replacement: "_", maxLength });
}

/** A distinct relative path for each file, even on a disk that ignores case. */
export function safePaths(files: readonly GameFile[], emptyFolders: readonly string[][] = []): SafePaths {
  const result: SafePaths = { paths: new Map(), emptyFolders: [], renamed: [] };

  function place(folder: TreeFolder, prefix: string, wasRenamed: boolean): void {
    for (const [child, name] of distinctNames(folder.children)) {
      const isRenamed = wasRenamed || name !== child.name;
      if (!child.file) {
        if (child.children.length === 0) result.emptyFolders.push(prefix + name);
        place(child, `${prefix}${name}/`, isRenamed);
        continue;
      }
      result.paths.set(child.file, prefix + name);
      if (isRenamed) result.renamed.push({ from: child.file.path, to: prefix + name });
    }
  }

  place(buildFolderTree(files, emptyFolders), "", false);
  return result;
}

function distinctNames(children: readonly TreeNode[]): Map<TreeNode, string> {
  const names = new Map<TreeNode, string>();
  const taken = new Map<string, number>();
  // Backwards, so that of two twins the one that the game finds keeps its name.
  const wishes = children.map((child) => ({ child, wish: safeName(child.name) })).reverse();
  for (const { child, wish } of wishes) {
    if (wish !== child.name || taken.has(wish.toLowerCase())) continue;
    taken.set(wish.toLowerCase(), 1);
    names.set(child, wish);
  }
  for (const { child, wish } of wishes) {
    if (names.has(child)) continue;
    const stem = withoutExtension(wish);
    let [name, number] = [wish, taken.get(wish.toLowerCase()) ?? 1];
    while (taken.has(name.toLowerCase())) name = `${stem} (${++number})${wish.slice(stem.length)}`;
    taken.set(name.toLowerCase(), 1).set(wish.toLowerCase(), number);
    names.set(child, name);
  }
  return names;
}
