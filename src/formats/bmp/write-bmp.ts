import { paddedText, u16, u32 } from "../../bytes/byte-writer.ts";
import { concatBytes, type Bytes } from "../../bytes/source.ts";
import type { Palette } from "../pal/palette.ts";
import { writePalette } from "../pal/write-palette.ts";
import type { IndexedPicture } from "../picture.ts";

/** An 8-bit BMP: colours as (B, G, R, 0), then rows from the bottom, each padded to 4 bytes. */
export function writeBmp({ width, height, indices }: IndexedPicture, palette: Palette): Bytes {
  const stride = Math.ceil(width / 4) * 4;
  const rows = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++)
    rows.set(indices.subarray(y * width, (y + 1) * width), (height - 1 - y) * stride);
  const colours = writePalette(palette);
  for (let at = 0; at < colours.length; at += 4) colours.subarray(at, at + 3).reverse();
  const rowsOffset = 54 + colours.length;
  return concatBytes([
    paddedText("BM", 2),
    u32(rowsOffset + rows.length, 0, rowsOffset, 40, width, height),
    u16(1, 8),
    u32(0, rows.length, 2835, 2835, 256, 0),
    colours,
    rows,
  ]);
}
