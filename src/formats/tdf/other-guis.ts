import { extensionOf } from "../../bytes/paths.ts";
import { decodeText } from "../../bytes/text.ts";

/** Some menu pages are binary, and those of Kingdoms are lists of numbers. Neither kind is TDF. */
export function isOtherGuiFormat(path: string, bytes: Uint8Array): boolean {
  // eslint-disable-next-line no-control-regex
  return extensionOf(path) === "gui" && /^\s*(-?\d|[\0-\x08])/.test(decodeText(bytes.subarray(0, 256)));
}
