import { pictureFormatOf } from "../file-kinds.ts";
import { parsePcxPalette } from "../pcx/pcx.ts";
import { parsePalette, type Palette } from "./palette.ts";

/** Of a palette of any kind or an 8-bit PCX, whatever the file's name. */
export function readAnyPalette(bytes: Uint8Array): Palette {
  return pictureFormatOf(bytes) === "PCX" ? parsePcxPalette(bytes) : parsePalette(bytes);
}
