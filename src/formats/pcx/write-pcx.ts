import { u16, u8 } from "../../bytes/byte-writer.ts";
import { concatBytes, type Bytes } from "../../bytes/source.ts";
import type { Palette } from "../pal/palette.ts";
import type { IndexedPicture } from "../picture.ts";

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
