import { groupBy } from "../bytes/collections.ts";
import { countOf, listOf } from "../bytes/wording.ts";
import { isBaseArchiveName, isGameFolder } from "./game-names.ts";
import { hasArchiveExtension } from "./source.ts";

interface Placed {
  readonly path: string;
}

export interface Arrangement<F> {
  /** With paths from the top of the game folder. */
  files: F[];
  /** What to call what was dropped. */
  title: string;
  notices: string[];
}

/** Finds the top of the game folder in a drop. Each path starts with the name of a dropped file or folder. */
export function arrangeDrop<F extends Placed>(dropped: readonly F[]): Arrangement<F> {
  const { files, folders } = splitTop(dropped);
  // Someone who selects everything in the game folder drops its subfolders too.
  const isInsideOfGame =
    holdsBaseGame(files) ||
    ([...folders.keys()].some((name) => isGameFolder(name)) && ![...folders.values()].some(holdsBaseGame));
  const title = listOf([...folders.keys(), ...files.map(({ path }) => path)], 1);
  if (isInsideOfGame) return { files: [...dropped], title, notices: [] };

  const roots = [...folders].map(([name, inside]) =>
    isGameFolder(name) && !holdsBaseGame(inside)
      ? { files: dropped.filter(({ path }) => path.startsWith(`${name}/`)), title: name, notices: [] }
      : findGameRoot(inside, name),
  );
  return {
    files: [...roots.flatMap((root) => root.files), ...files],
    title: roots.length === 1 ? roots[0].title : title,
    notices: roots.flatMap((root) => root.notices),
  };
}

function holdsBaseGame(files: readonly Placed[]): boolean {
  return files.some(({ path }) => isBaseArchiveName(path, "ta") || isBaseArchiveName(path, "kingdoms"));
}

/** A folder that holds no archives and no game folders stands for its only subfolder, if that one does. */
export function findGameRoot<F extends Placed>(inside: readonly F[], name: string): Arrangement<F> {
  const steps: string[] = [];
  for (let level = inside; ;) {
    const { files, folders } = splitTop(level);
    if (
      files.some(({ path }) => hasArchiveExtension(path)) ||
      [...folders.keys()].some((each) => isGameFolder(each))
    ) {
      if (steps.length === 0) break;
      const beside = inside.length - level.length;
      const leftOut = beside > 0 ? `, leaving out ${countOf(beside, "file")} outside it` : "";
      const notice = `${name} holds no archives or game folders, so its subfolder ${steps.join("/")} was opened${leftOut}.`;
      return { files: [...level], title: steps[steps.length - 1], notices: [notice] };
    }
    if (folders.size !== 1) break;
    const [[subfolder, contents]] = folders;
    steps.push(subfolder);
    level = contents;
  }
  return { files: [...inside], title: name, notices: [] };
}

/** The files at the top, and each folder's contents with paths from that folder. */
function splitTop<F extends Placed>(all: readonly F[]): { files: F[]; folders: Map<string, F[]> } {
  const folders = groupBy(all, ({ path }) => path.slice(0, Math.max(path.indexOf("/"), 0)));
  const files = folders.get("") ?? [];
  folders.delete("");
  for (const [name, inside] of folders) {
    folders.set(
      name,
      inside.map((file) => ({ ...file, path: file.path.slice(name.length + 1) })),
    );
  }
  return { files, folders };
}
