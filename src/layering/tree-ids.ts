import { foldCase } from "../bytes/letter-case.ts";

/** A file's or folder's place in the tree. A folder's key ends in a slash, and the root's is "". */
export type TreeId = `file:${string}` | `folder:${string}`;

export const ROOT_ID: TreeId = "folder:";

export function fileId(path: string): TreeId {
  return `file:${foldCase(path)}`;
}

export function folderId(path: string): TreeId {
  return `folder:${foldCase(path)}`;
}

export function isFolderId(id: string): boolean {
  return id.startsWith("folder:");
}

export function keyOfId(id: string): string {
  return id.slice(id.indexOf(":") + 1);
}

/** The keys of the folders around a key, from the root inwards. */
export function foldersAround(key: string): string[] {
  return ["", ...[...key.matchAll(/\//g)].map(({ index }) => key.slice(0, index + 1))];
}
