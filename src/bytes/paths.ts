import { foldCase } from "./letter-case.ts";

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The folder with its closing slash, or "" at the root. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** Lower case, with no dot; "" where there is none. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") ? foldCase(path.slice(dot + 1)) : "";
}

export function withoutExtension(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") ? path.slice(0, dot) : path;
}

/** A path as people type or paste it: either slash, perhaps quoted, perhaps with a leading slash. */
export function cleanTypedPath(typed: string): string {
  return typed
    .trim()
    .replace(/^"(.*)"$/, "$1")
    .replace(/[\\/]+/g, "/")
    .replace(/^\.?\//, "");
}
