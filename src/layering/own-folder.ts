// The one subfolder of a game folder that is ours. The game reads nothing in it. docs/reference/managed-folder.md has its layout.
import { hasArchiveExtension } from "./source.ts";

export const OWN_FOLDER = "_hpi-explorer/";
export const OFF_FOLDER = `${OWN_FOLDER}off/`;
/** Holds files only while a change is under way. */
export const MOVING_FOLDER = `${OWN_FOLDER}moving/`;

export function isOwnPath(path: string): boolean {
  return path.startsWith(OWN_FOLDER);
}

export function isStoredOffPath(path: string): boolean {
  return path.startsWith(OFF_FOLDER) && hasArchiveExtension(path);
}

/** That of the numbered subfolder which a further archive of one name lies in while it is off. */
export function offNumberOf(path: string): number | undefined {
  return (isStoredOffPath(path) && Number(path.slice(OFF_FOLDER.length).split("/")[0])) || undefined;
}

export const INTERRUPTED = `A change to this folder is not finished, so some of its archives lie in ${MOVING_FOLDER} and are not mounted.`;

export function isInterrupted(files: readonly { path: string }[]): boolean {
  return files.some(({ path }) => path.startsWith(MOVING_FOLDER));
}
