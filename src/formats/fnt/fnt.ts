// Header  u8 height, u8 unused, i8 rise, u8 first code; then a u16 pointer for each code up to 255 (0: absent)
// Glyph   u8 width; then width × height bits, the highest first, with no padding between rows
import { assetCursor, tableAt } from "../asset-cursor.ts";
import { clearPicture, type Picture } from "../picture.ts";

export interface Font {
  height: number;
  /** How far above its line a glyph is drawn. */
  rise: number;
  /** By their code in Windows-1252. */
  glyphs: Map<number, { width: number; bits: Uint8Array }>;
}

export function parseFnt(bytes: Uint8Array): Font {
  const file = assetCursor(bytes, "a font", 4);
  const [height, rise, first] = [file.u8(), (file.skip(1).u8() << 24) >> 24, file.u8()];
  const pointers = tableAt(file, 4, 256 - first, 2, "the list of glyphs");
  const glyphs: Font["glyphs"] = new Map();
  for (let code = first; code < 256; code++) {
    const offset = pointers.u16();
    if (offset === 0) continue;
    const width = tableAt(file, offset, 1, 1, "a glyph").u8();
    glyphs.set(code, {
      width,
      bits: tableAt(file, offset + 1, Math.ceil((width * height) / 8), 1, "a glyph").data,
    });
  }
  return { height, rise, glyphs };
}

/** White on black, a row of codes to a line. A code that the font lacks takes no room. */
export function drawLines({ height, glyphs }: Font, lines: ArrayLike<number>[]): Picture {
  const rows = lines.map((codes) => Array.from(codes).flatMap((code) => glyphs.get(code) ?? []));
  const widths = rows.map((row) => row.reduce((sum, { width }) => sum + width, 0));
  const picture = clearPicture(Math.max(0, ...widths) + 4, rows.length * (height + 2) + 2);
  const pixels = new Uint32Array(picture.rgba.buffer).fill(0xff000000);
  for (const [line, row] of rows.entries()) {
    let corner = (line * (height + 2) + 2) * picture.width + 2;
    for (const { width, bits } of row) {
      for (let bit = 0; bit < width * height; bit++)
        if (bits[bit >> 3] & (0x80 >> (bit & 7)))
          pixels[corner + Math.floor(bit / width) * picture.width + (bit % width)] = 0xffffffff;
      corner += width;
    }
  }
  return picture;
}

export function glyphLines({ glyphs }: Font): number[][] {
  const codes = [...glyphs.keys()];
  return Array.from({ length: Math.ceil(codes.length / 24) }, (_, line) =>
    codes.slice(line * 24, line * 24 + 24),
  );
}
