import type { Bytes } from "../../bytes/source.ts";
import { assetCursor } from "../asset-cursor.ts";

/** 256 × (R, G, B). No index is transparent by itself. */
export type Palette = Bytes;

export const PALETTE_SIZE = 256 * 3;

/** A PAL file: 256 × (R, G, B, unused). The game ignores anything after that. */
export function parsePalette(bytes: Uint8Array): Palette {
  const file = assetCursor(bytes, "a palette", 1024);
  return new Uint8Array(file.bytes(1024).filter((_, index) => index % 4 !== 3));
}

/** For when no palette is to be had. */
export function greyPalette(): Palette {
  return Uint8Array.from({ length: PALETTE_SIZE }, (_, index) => Math.floor(index / 3));
}
