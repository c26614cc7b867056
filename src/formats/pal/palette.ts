import { HpiError } from "../../bytes/error.ts";
import type { Bytes } from "../../bytes/source.ts";
import { decodeText } from "../../bytes/text.ts";
import { assetCursor, tableAt } from "../asset-cursor.ts";
import { otherKindOf, startsAsText } from "../file-kinds.ts";
import { requireWithin } from "../limits.ts";

/** 256 × (R, G, B). No index is transparent by itself. */
export type Palette = Bytes;

export const PALETTE_SIZE = 256 * 3;
export const PAL_FILE_BYTES = 256 * 4;

/** For art. The others are the system's, filler, or the key for clear pixels. */
export const SAFE_INDICES = [0, 255, ...Array.from({ length: 224 }, (_, index) => 16 + index)];

/** By its first bytes. The game's own kind has no mark, so it is what is left. */
export function paletteKindOf(bytes: Uint8Array): "game" | "text" | "riff" {
  const head = decodeText(bytes.subarray(0, 16));
  if (/^(ï»¿)?(JASC-PAL|GIMP Palette)/.test(head)) return "text";
  return head.startsWith("RIFF") ? "riff" : "game";
}

/** The game's own kind, Microsoft's, or the text of a JASC or a GIMP palette. Colours that it lacks are black. */
export function parsePalette(bytes: Uint8Array): Palette {
  const parse = { game: gameColours, text: textColours, riff: riffColours }[paletteKindOf(bytes)];
  const colours = parse(bytes);
  if (colours.length === 0) throw new HpiError("damaged", "it has no colours");
  return Uint8Array.from({ length: PALETTE_SIZE }, (_, at) => colours.at(at) ?? 0);
}

const withoutFourth = (entries: Uint8Array): Uint8Array => entries.filter((_, at) => at % 4 !== 3);

/** 256 × (R, G, B, unused). The game ignores anything after that. */
function gameColours(bytes: Uint8Array): Uint8Array {
  const other = otherKindOf(bytes, "pal") ?? (startsAsText(bytes) && "text");
  if (other) throw new HpiError("unsupported", `it is ${other}, and not a palette`);
  const entries = assetCursor(bytes, "a palette", PAL_FILE_BYTES).bytes(PAL_FILE_BYTES);
  // Programs put one value in the unused byte, or Windows' flags. Files of many other kinds have a few, and are longer.
  const unused = [...new Set(entries.filter((_, at) => at % 4 === 3))];
  const hasFlags = bytes.length === PAL_FILE_BYTES && unused.every((value) => value < 8 || value === 255);
  if (unused.length > 1 && !hasFlags)
    throw new HpiError(
      "unsupported",
      "it is not a palette: its bytes are not 256 colours of red, green, blue and one unused",
    );
  if (entries.every((value, at) => value === entries[at % 4]))
    throw new HpiError("unsupported", "it is not a palette: all its colours would be the same");
  return withoutFourth(entries);
}

/** "RIFF", u32 size, "PAL "; then chunks. That named "data" has u16 version, u16 count, and (R, G, B, flags) for each. */
function riffColours(bytes: Uint8Array): Uint8Array {
  const file = assetCursor(bytes, "a RIFF palette", 12);
  if (file.seek(8).paddedText(4) !== "PAL ") throw file.error("it is a RIFF file, but not a palette");
  while (file.position + 8 <= bytes.length) {
    const [name, size] = [file.paddedText(4), file.u32()];
    if (name === "data") {
      const count = file.skip(2).u16();
      requireWithin(count, 256, "colours");
      return withoutFourth(tableAt(file, file.position, count, 4, "its list of colours").data);
    }
    file.seek(file.position + size + (size % 2));
  }
  throw file.error('it has no "data" chunk');
}

function textColours(bytes: Uint8Array): Uint8Array {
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
  return Uint8Array.from(colours);
}

/** For when no palette is to be had. */
export function greyPalette(): Palette {
  return Uint8Array.from({ length: PALETTE_SIZE }, (_, index) => Math.floor(index / 3));
}
