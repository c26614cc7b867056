import type { Bytes } from "../../bytes/source.ts";
import type { Palette } from "./palette.ts";

export function writePalette(palette: Palette): Bytes {
  return Uint8Array.from({ length: 1024 }, (_, at) => (at % 4 === 3 ? 0 : palette[at - (at >> 2)]));
}
