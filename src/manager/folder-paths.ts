// Which paths of a game folder may be written, and what each is for.
import { baseName, withoutExtension } from "../bytes/paths.ts";
import { isStoredOffPath, MOVING_FOLDER, OFF_FOLDER, OWN_FOLDER } from "../layering/own-folder.ts";
import { hasArchiveExtension } from "../layering/source.ts";

export const SETS_PATH = `${OWN_FOLDER}sets.json`;
export const HISTORY_FOLDER = `${OWN_FOLDER}history/`;
/** What was replaced or taken out. */
export const KEPT_FOLDER = `${OWN_FOLDER}kept/`;
/** Our own copies of what is about to be installed. */
export const NEW_FOLDER = `${OWN_FOLDER}new/`;

export function isTopArchive(path: string): boolean {
  return !path.includes("/") && hasArchiveExtension(path);
}

/** On or off. */
export function isArchivePath(path: string): boolean {
  return isTopArchive(path) || isStoredOffPath(path);
}

/** Windows reads a backslash as a slash and a colon as a drive or a stream, and drops a name's last dots and spaces. */
export function isPlainPath(path: string): boolean {
  return path.split("/").every((name) => /^[^\\:\p{Cc}]*[^\\:\p{Cc}. ]$/u.test(name));
}

/** Whether a step may move a file from or to here. */
export function isMovablePath(path: string): boolean {
  const isStored = [KEPT_FOLDER, NEW_FOLDER].some((folder) => path === folder + baseName(path));
  return isPlainPath(path) && (isArchivePath(path) || isStored || path === SETS_PATH);
}

const MAX_NAME_BYTES = 255;

/** Most disks allow no longer name, so the end of a long one's stem gives way to the prefix. */
function prefixed(folder: string, prefix: string, name: string): string {
  const stem = Array.from(withoutExtension(name));
  const extension = name.slice(stem.join("").length);
  const nameOf = (): string => prefix + stem.join("") + extension;
  while (stem.length > 0 && new TextEncoder().encode(nameOf()).length > MAX_NAME_BYTES) stem.pop();
  return folder + nameOf();
}

export function newFilePath(name: string): string {
  return prefixed(NEW_FOLDER, `${randomId()}-`, name);
}

export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
}

/** Where a writer keeps a new file, so that others can tell when it has been abandoned. */
export function ownedPath(path: string, owner: string): string {
  return path.startsWith(NEW_FOLDER) ? prefixed(NEW_FOLDER, `${owner}+`, baseName(path)) : path;
}

export function ownerOf(path: string): string | undefined {
  return (path.startsWith(NEW_FOLDER) ? /^(\w+)\+/ : /^\d+-(\w+)-/).exec(baseName(path))?.[1];
}

export function parkingPath(
  { number, owner }: { number: number; owner: string },
  index: number,
  from: string,
): string {
  return prefixed(MOVING_FOLDER, `${number}-${owner}-${index}-`, baseName(from));
}

/** The name that a file had before it got its `parkingPath`. */
export function nameOfParked(path: string): string {
  return baseName(path).replace(/^\d+-\w+-\d+-/, "");
}

/** An archive keeps its name there, so a second of that name gets a subfolder. */
export function offPath(name: string, attempt: number): string {
  return `${OFF_FOLDER}${attempt > 1 ? `${attempt}/` : ""}${name}`;
}

export function keptPath(step: number, index: number, path: string): string {
  return prefixed(KEPT_FOLDER, `${step}-${index}-`, baseName(path));
}

/** The name of an archive, or that which a kept file had in the game folder. */
export function archiveNameOf(path: string): string {
  return path.startsWith(KEPT_FOLDER) ? baseName(path).replace(/^\d+-\d+-/, "") : baseName(path);
}
