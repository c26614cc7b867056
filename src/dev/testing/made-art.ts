// Small files of art whose right pictures are known.
import { crc32, inflateSync } from "node:zlib";
import { refTo, type Workspace } from "../../engine/workspace.ts";
import { writeModel } from "../../formats/3do/write-model.ts";
import { writeGaf } from "../../formats/gaf/write-gaf.ts";
import { greyPalette } from "../../formats/pal/palette.ts";
import { writePalette } from "../../formats/pal/write-palette.ts";
import { writePcx } from "../../formats/pcx/write-pcx.ts";
import type { Picture } from "../../formats/picture.ts";
import { writeTnt } from "../../formats/tnt/write-maps.ts";
import { layOut, u32, u8 } from "./asset-files.ts";

/** A picture from rows of palette indices. */
export function indexed(...rows: number[][]) {
  return { width: rows[0].length, height: rows.length, indices: Uint8Array.from(rows.flat()) };
}

/** Index i is (i, green, 0), so that green tells which palette was used. */
const paletteWith = (green: number) => greyPalette().map((value, at) => [value, green, 0][at % 3]);

export const palFile = (green: number) => writePalette(paletteWith(green));
export const pcxFile = (green: number, ...rows: number[][]) => writePcx(indexed(...rows), paletteWith(green));

/** Entries whose frames are each one pixel. */
export function dotsGaf(entries: Record<string, number[]>) {
  return writeGaf(
    Object.entries(entries).map(([name, dots]) => ({ name, frames: dots.map((dot) => indexed([dot])) })),
  );
}

/** One square for each texture, side by side and facing the front. Each is a child of the one before. */
export function signModel(...textures: string[]) {
  const vertices = Float32Array.of(-4, 8, 0, 4, 8, 0, 4, 0, 0, -4, 0, 0);
  return writeModel({
    selectionFace: -1,
    pieces: textures.map((texture, index) => ({
      name: `sign${index}`,
      parent: index - 1,
      offset: [index && 8, 0, 0],
      vertices,
      faces: [{ corners: [0, 1, 2, 3], texture }],
    })),
  });
}

/** 320 pixels a side and 32 high. The top left tile has index 10 and the rest 20. One tree stands at cell (4, 6). */
export function plainMap() {
  const cells = 20 * 20;
  return writeTnt({
    width: 20,
    height: 20,
    seaLevel: 8,
    heights: new Uint8Array(cells).fill(32),
    features: new Uint16Array(cells).fill(0xffff).with(6 * 20 + 4, 0),
    featureNames: ["Tree"],
    minimap: indexed([1]),
    terrain: {
      columns: 10,
      rows: 10,
      layout: new Uint16Array(100).fill(1, 1),
      tiles: new Uint8Array(2048).fill(10).fill(20, 1024),
    },
  });
}

/** 2 × 2 cells that are 128 high, with a minimap of index 7. */
export function kingdomsMap() {
  return layOut({
    0: [u32(0x4000, 2, 2, 0, 64, 68, 0, 0, 0, 0, 0, 76)],
    64: [u8(128, 128, 128, 128), u32(-1, -1), u32(1, 1), u8(7)],
  });
}

export function copyAt(workspace: Workspace, path: string, rank = 0) {
  return { ref: refTo(workspace.game.files.require(path).copies[rank]) };
}

/** An unfiltered RGBA PNG, inflated and checked by Node's zlib. */
export function readPng(bytes: Uint8Array) {
  const file = Buffer.from(bytes);
  const data: Buffer[] = [];
  for (let at = 8, end; at < file.length; at = end + 4) {
    end = at + 8 + file.readUInt32BE(at);
    if (crc32(file.subarray(at + 4, end)) !== file.readUInt32BE(end)) throw new Error("a wrong CRC");
    if (file.toString("latin1", at + 4, at + 8) === "IDAT") data.push(file.subarray(at + 8, end));
  }
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  const pixels = inflateSync(Buffer.concat(data)).filter((_, at) => at % (width * 4 + 1) > 0);
  return { width, height, rgba: new Uint8ClampedArray(pixels) };
}

export function pixelAt({ width, rgba }: Picture, x: number, y: number) {
  return [...rgba.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
}

/** Two frames that share one pixel, their anchor. */
export function leaningGaf() {
  const frames = [{ ...indexed([1, 2]), anchorX: 1 }, indexed([3], [4])];
  return writeGaf([
    { name: "lean", frames, ticks: 3 },
    { name: "bare", frames: [] },
  ]);
}
