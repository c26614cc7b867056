import { extensionOf } from "../bytes/paths.ts";

/** Text beyond this is neither searched nor shown as text. */
export const MAX_TEXT_BYTES = 16 * 1024 * 1024;

const TDF_EXTENSIONS = new Set(["tdf", "fbi", "ota", "gui", "tsf"]);
const OTHER_EXTENSIONS = new Set("txt bos h ini cfg htm html md log bat lua json xml csv nfo diz".split(" "));

/** Whether a file of this name holds sections, keys and values. */
export function isTdfPath(path: string): boolean {
  return TDF_EXTENSIONS.has(extensionOf(path));
}

export function isTextPath(path: string): boolean {
  return isTdfPath(path) || OTHER_EXTENSIONS.has(extensionOf(path));
}

/** For a CSV file, and for cells that are pasted. */
export const MAX_CSV_BYTES = 32 * 1024 * 1024;

/** A unit's script, compiled or as source. */
export function isScriptPath(path: string): boolean {
  return ["cob", "bos"].includes(extensionOf(path));
}
