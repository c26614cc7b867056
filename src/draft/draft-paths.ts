// The rules for every path that enters a draft, whether it is typed, picked or copied.
import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { baseName, cleanTypedPath } from "../bytes/paths.ts";
import { groupBy } from "../collections/collections.ts";
import { nameFault } from "../formats/hapi/folder-tree.ts";
import { isGameFolder } from "../layering/game-names.ts";
import type { Profile } from "../layering/profiles.ts";
import { foldersAround } from "../layering/tree-ids.ts";

/** Why a draft cannot hold a file at this path, if it cannot. */
export function pathFault(path: string): HpiError | undefined {
  const names = path.split("/");
  if (names.some((name) => /^\.{0,2}$|\\/.test(name)) || /^[a-z]:/i.test(path))
    return new HpiError("bad-name", "that is not a path inside a mod", { path });
  return nameFault(names);
}

export function requireValidPath(path: string): string {
  const fault = pathFault(path);
  if (fault) throw fault;
  return path;
}

/** With either slash, and perhaps quoted. */
export function typedPath(typed: string): string {
  return requireValidPath(cleanTypedPath(typed.normalize("NFC")));
}

/** With its closing slash, or "" for the root. */
export function typedFolder(typed: string): string {
  const path = cleanTypedPath(typed.normalize("NFC")).replace(/\/$/, "");
  return path && `${requireValidPath(path)}/`;
}

/** The game would find only one of two files at a path, or of a file and a folder with one name. */
export function requireNoClash(
  files: readonly { path: string }[],
  changed: readonly { path: string }[],
): void {
  const byKey = groupBy(files, ({ path }) => foldCase(path));
  const folders = new Set([...byKey.keys()].flatMap(foldersAround));
  for (const { path } of changed) {
    const key = foldCase(path);
    if ((byKey.get(key)?.length ?? 0) > 1)
      throw new HpiError("bad-name", "the draft already has a file there", { path });
    if (folders.has(`${key}/`) || foldersAround(key).some((folder) => byKey.has(folder.slice(0, -1))))
      throw new HpiError("bad-name", "the draft would have a file and a folder with the same name", { path });
  }
}

/**
 * Where picked files go. Each path starts with the name of what was picked. A folder keeps its name, unless it
 * only wraps a mod, or is the very folder that they go into.
 */
export function placePicked(paths: readonly string[], into: string, profile: Profile): string[] {
  const split = paths.map((path) => path.normalize("NFC").split("/"));
  const target = foldCase(baseName(into.slice(0, -1)));
  const wrappers = new Set<string>();
  for (const [top, child] of split.filter(({ length }) => length > 2)) {
    if (
      isGameFolder(top, profile) ? foldCase(top) === foldCase(child) : !into && isGameFolder(child, profile)
    )
      wrappers.add(top);
  }
  return split.map((names) => {
    const inside = wrappers.has(names[0]) && names.length > 1 ? names.slice(1) : names;
    return into + (inside.length > 1 && foldCase(inside[0]) === target ? inside.slice(1) : inside).join("/");
  });
}
