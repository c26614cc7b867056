import { applyPaletteSync, utils } from "image-q";
import { getOrCreate } from "../collections/collections.ts";
import { CLEAR } from "../formats/gaf/write-gaf.ts";
import { ASSET_LIMITS, requireWithin } from "../formats/limits.ts";
import { SAFE_INDICES, type Palette } from "../formats/pal/palette.ts";
import type { IndexedPicture, Picture } from "../formats/picture.ts";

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
  const mapped = (colours: Uint8ClampedArray, across: number): Uint8Array =>
    Uint8Array.from(
      applyPaletteSync(
        utils.PointContainer.fromUint8Array(colours, across, colours.length / 4 / across),
        safe,
        {
          colorDistanceFormula: "color-metric",
          imageQuantization: dither ? "floyd-steinberg" : "nearest",
        },
      ).getPointArray(),
      ({ uint32 }) => indexOf.get(uint32) ?? 0,
    );
  const indices = dither ? mapped(opaque, width) : byColour(opaque, (colours) => mapped(colours, 1));
  for (let pixel = 0; keepsClear && pixel < indices.length; pixel++)
    if (rgba[pixel * 4 + 3] < 128) indices[pixel] = CLEAR;
  return { width, height, indices, clear: CLEAR };
}

/** image-q makes an object of every pixel, so it is given each colour only once. */
function byColour(rgba: Uint8ClampedArray, map: (colours: Uint8ClampedArray) => Uint8Array): Uint8Array {
  const [pixels, places] = [new Uint32Array(rgba.buffer), new Map<number, number>()];
  const placeOf = pixels.map((colour) => getOrCreate(places, colour, () => places.size));
  const indices = map(new Uint8ClampedArray(Uint32Array.from(places.keys()).buffer));
  return new Uint8Array(placeOf.map((place) => indices[place]));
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
