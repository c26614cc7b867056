import { asBadInput, HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { encodeText } from "../../bytes/text.ts";
import { getOrCreate } from "../../collections/collections.ts";
import { namesOf, type GameFile } from "./archive.ts";
import { LIMITS, requireCount, requireSize } from "./limits.ts";

export interface TreeFile {
  name: string;
  file: GameFile;
}

export interface TreeFolder {
  name: string;
  children: TreeNode[];
  file?: undefined;
}

export type TreeNode = TreeFile | TreeFolder;

/**
 * The folders that an archive of these files has. Everything stands where it first appears in the list,
 * and folders that differ only in case become one.
 */
export function buildFolderTree(
  files: readonly GameFile[],
  emptyFolders: readonly string[][] = [],
): TreeFolder {
  const root: TreeFolder = { name: "", children: [] };
  const subfolders = new Map<TreeFolder, Map<string, TreeFolder>>();

  function subfolder(parent: TreeFolder, name: string): TreeFolder {
    const siblings = getOrCreate(subfolders, parent, () => new Map());
    return getOrCreate(siblings, foldCase(name), () => {
      const folder = { name, children: [] };
      parent.children.push(folder);
      return folder;
    });
  }

  for (const file of files) {
    const names = namesOf(file);
    const folder = names.slice(0, -1).reduce(subfolder, root);
    folder.children.push({ name: names[names.length - 1], file });
  }
  for (const names of emptyFolders) names.reduce(subfolder, root);
  return root;
}

/** In version 1's stored order. */
export function filesOfTree(folder: TreeFolder): GameFile[] {
  return folder.children.flatMap((child) => child.file ?? filesOfTree(child));
}

/** The paths that a reader will find, in stored order. Refuses a tree that is past a reader's limits. */
export function pathsOfTree(root: TreeFolder): { files: string[]; emptyFolders: string[] } {
  const paths = { files: [] as string[], emptyFolders: [] as string[] };
  let [entryCount, pathBytes] = [0, 0];

  function visit({ children }: TreeFolder, prefix: string): void {
    requireCount((entryCount += children.length), LIMITS.entries, "the number of entries");
    for (const child of children) {
      const path = prefix + child.name;
      requireSize((pathBytes += path.length), LIMITS.pathBytes, "the length of all paths together");
      if (child.file) paths.files.push(path);
      else if (child.children.length === 0) paths.emptyFolders.push(path);
      else visit(child, `${path}/`);
    }
  }

  visit(root, "");
  return paths;
}

/** Version 2 lists a folder's files apart from its subfolders, and we read the files first. */
export function putFilesFirst(folder: TreeFolder): void {
  folder.children.sort((a, b) => Number(!a.file) - Number(!b.file));
  for (const child of folder.children) if (!child.file) putFilesFirst(child);
}

/** Why a path cannot be stored in an archive, if it cannot. */
export function nameFault(names: readonly string[]): HpiError | undefined {
  try {
    requireCount(names.length - 1, LIMITS.depth, "the depth of folders");
    for (const name of names) {
      if (name.includes("\0")) throw new HpiError("bad-name", "a name cannot hold a NUL");
      requireCount(encodeText(name).length, LIMITS.nameLength, "the length of a name");
    }
    return undefined;
  } catch (error) {
    return asBadInput(error).at({ path: names.join("/") });
  }
}
