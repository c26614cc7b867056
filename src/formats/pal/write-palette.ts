import type { Bytes } from "../../bytes/source.ts";
import { encodeText } from "../../bytes/text.ts";
import type { Palette } from "./palette.ts";

export function writePalette(palette: Palette): Bytes {
  return Uint8Array.from({ length: 1024 }, (_, at) => (at % 4 === 3 ? 0 : palette[at - (at >> 2)]));
}

export function writeTextPalette(palette: Palette, kind: "jasc" | "gimp"): Bytes {
  const head =
    kind === "jasc"
      ? ["JASC-PAL", "0100", "256"]
      : ["GIMP Palette", "Name: Total Annihilation", "Columns: 16", "#"];
  const colours = Array.from({ length: 256 }, (_, index) =>
    palette.subarray(index * 3, index * 3 + 3).join(" "),
  );
  return encodeText([...head, ...colours, ""].join(kind === "jasc" ? "\r\n" : "\n"));
}
