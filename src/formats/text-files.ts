import { extensionOf } from "../bytes/paths.ts";
import { decodeText } from "../bytes/text.ts";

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

/** Some menu pages are binary, and those of Kingdoms are lists of numbers. Neither kind is TDF. */
export function isOtherGuiFormat(path: string, bytes: Uint8Array): boolean {
  // eslint-disable-next-line no-control-regex
  return extensionOf(path) === "gui" && /^\s*(-?\d|[\0-\x08])/.test(decodeText(bytes.subarray(0, 256)));
}

/** For a CSV file, and for cells that are pasted. */
export const MAX_CSV_BYTES = 32 * 1024 * 1024;

/** A unit's script, compiled or as source. */
export function isScriptPath(path: string): boolean {
  return ["cob", "bos"].includes(extensionOf(path));
}
