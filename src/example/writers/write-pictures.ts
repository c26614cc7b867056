import type { Palette } from "../../assets/palette.ts";
import type { IndexedPicture } from "../../assets/picture.ts";
import { concatBytes, type Bytes } from "../../bytes/source.ts";
import { paddedText, u16, u32, u8 } from "./byte-writer.ts";

export function writePalette(palette: Palette): Bytes {
  return Uint8Array.from({ length: 1024 }, (_, at) => (at % 4 === 3 ? 0 : palette[at - (at >> 2)]));
}

export function writePcx({ width, height, indices }: IndexedPicture, palette: Palette): Bytes {
  const header = new Uint8Array(128);
  header.set([0x0a, 5, 1, 8, ...u16(0, 0, width - 1, height - 1, 72, 72)]);
  header.set([1, ...u16(width, 1)], 65);
  const packed: number[] = [];
  for (let from = 0; from < indices.length;) {
    const index = indices[from];
    let count = 1;
    while (count < 63 && (from + count) % width !== 0 && indices[from + count] === index) count++;
    if (count > 1 || index >= 0xc0) packed.push(0xc0 | count);
    packed.push(index);
    from += count;
  }
  return concatBytes([header, Uint8Array.from(packed), u8(0x0c), palette]);
}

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
