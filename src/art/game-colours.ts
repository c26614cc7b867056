import { applyPaletteSync, utils } from "image-q";
import { CLEAR } from "../formats/gaf/write-gaf.ts";
import { ASSET_LIMITS, requireWithin } from "../formats/limits.ts";
import type { Palette } from "../formats/pal/palette.ts";
import type { IndexedPicture, Picture } from "../formats/picture.ts";

/** The others are the system's, filler, or the key for clear pixels. */
const SAFE_INDICES = [0, 255, ...Array.from({ length: 224 }, (_, index) => 16 + index)];

export const BUTTON_SIDE = 64;
export const BUTTON_TICKS = 10;

export interface Colouring {
  palette: Palette;
  dither?: boolean;
  /** Without it, what is clear becomes black. */
  keepsClear?: boolean;
}

export function toGameColours(
  { width, height, rgba }: Picture,
  { palette, dither, keepsClear }: Colouring,
): IndexedPicture {
  requireWithin(width * height, ASSET_LIMITS.importedPixels, "pixels to put in the game's colours");
  const [safe, indexOf] = [new utils.Palette(), new Map<number, number>()];
  for (const index of SAFE_INDICES) {
    const point = utils.Point.createByRGBA(
      palette[index * 3],
      palette[index * 3 + 1],
      palette[index * 3 + 2],
      255,
    );
    safe.add(point);
    if (!indexOf.has(point.uint32)) indexOf.set(point.uint32, index);
  }
  const opaque = rgba.map((value, at) =>
    at % 4 === 3 ? 255 : keepsClear ? value : (value * rgba[at | 3]) / 255,
  );
  const points = applyPaletteSync(utils.PointContainer.fromUint8Array(opaque, width, height), safe, {
    colorDistanceFormula: "color-metric",
    imageQuantization: dither ? "floyd-steinberg" : "nearest",
  }).getPointArray();
  const indices = Uint8Array.from(points, ({ uint32 }, pixel) =>
    keepsClear && rgba[pixel * 4 + 3] < 128 ? CLEAR : (indexOf.get(uint32) ?? 0),
  );
  return { width, height, indices, clear: CLEAR };
}

/** At rest; pressed, which is brighter; and unavailable, which is a dim grey. */
export function buttonStates(picture: Picture): Picture[] {
  const { rgba } = picture;
  const greyAt = (at: number): number => 0.3 * rgba[at] + 0.59 * rgba[at + 1] + 0.11 * rgba[at + 2];
  const relit = (level: (value: number, at: number) => number): Picture => ({
    ...picture,
    rgba: rgba.map((value, at) => (at % 4 === 3 ? value : level(value, at))),
  });
  return [picture, relit((value) => value * 1.5), relit((_, at) => 0.6 * greyAt(at & ~3))];
}
