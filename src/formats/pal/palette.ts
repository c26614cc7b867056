import { HpiError } from "../../bytes/error.ts";
import type { Bytes } from "../../bytes/source.ts";
import { decodeText } from "../../bytes/text.ts";
import { assetCursor } from "../asset-cursor.ts";

/** 256 × (R, G, B). No index is transparent by itself. */
export type Palette = Bytes;

export const PALETTE_SIZE = 256 * 3;
export const PAL_FILE_BYTES = 256 * 4;

/** A PAL file: 256 × (R, G, B, unused). The game ignores anything after that. */
function parseGamePalette(bytes: Uint8Array): Palette {
  const file = assetCursor(bytes, "a palette", PAL_FILE_BYTES);
  return new Uint8Array(file.bytes(PAL_FILE_BYTES).filter((_, index) => index % 4 !== 3));
}

/** The game's own kind, or the text of a JASC or a GIMP palette. Colours that a text lacks are black. */
export function parsePalette(bytes: Uint8Array): Palette {
  if (!isTextPalette(bytes)) return parseGamePalette(bytes);
  const lines = decodeText(bytes).split(/\r\n?|\n/);
  const colours: number[] = [];
  let headLines = lines[0].includes("JASC") ? 3 : 1;
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "" || headLines-- > 0 || /^\s*(#|name:|columns:|channels:)/i.test(line)) continue;
    const rgb = /^\s*(\d+)\s+(\d+)\s+(\d+)(\s|$)/.exec(line)?.slice(1, 4).map(Number);
    if (!rgb || Math.max(...rgb) > 255)
      throw new HpiError("damaged", `line ${index + 1} is not three numbers from 0 to 255`);
    if (colours.push(...rgb) > PALETTE_SIZE) throw new HpiError("limit", "it has more than 256 colours");
  }
  if (colours.length === 0) throw new HpiError("damaged", "it has no colours");
  return Uint8Array.from({ length: PALETTE_SIZE }, (_, at) => colours.at(at) ?? 0);
}

export function isTextPalette(bytes: Uint8Array): boolean {
  return /^(ï»¿)?(JASC-PAL|GIMP Palette)/.test(decodeText(bytes.subarray(0, 16)));
}

/** For when no palette is to be had. */
export function greyPalette(): Palette {
  return Uint8Array.from({ length: PALETTE_SIZE }, (_, index) => Math.floor(index / 3));
}
