import type { Picture } from "../picture.ts";
import { groundUnder, heightAt, liftOf, type Relief } from "./relief.ts";
import type { Region } from "./terrain.ts";

type Colour = [red: number, green: number, blue: number];

const CONTOUR_INTERVAL = 16;
const WATER: Colour = [20, 105, 235];
const SHORE: Colour = [200, 235, 255];
/** From the lowest ground to the highest, at equal steps. */
const HEIGHT_TINTS: Colour[] = [
  [38, 50, 92],
  [44, 128, 120],
  [132, 182, 92],
  [232, 208, 120],
  [255, 250, 240],
];

/** Calls `visit` with the height under each pixel, and those under its neighbours above and to the left. */
function forEachHeight(
  picture: Picture,
  heightOf: (x: number, y: number) => number,
  { left, top }: Region,
  step: number,
  visit: (pixel: number, here: number, above: number, before: number) => void,
): void {
  const rowAt = (y: number): Float32Array => {
    const row = new Float32Array(picture.width + 1);
    for (let x = 0; x < row.length; x++) row[x] = heightOf(left + (x - 1) * step, top + y * step);
    return row;
  };
  for (let y = 0, above = rowAt(-1); y < picture.height; y++) {
    const row = rowAt(y);
    for (let x = 0; x < picture.width; x++) visit(y * picture.width + x, row[x + 1], above[x + 1], row[x]);
    above = row;
  }
}

function tint({ rgba }: Picture, pixel: number, colour: Colour, strength: number, light = 1): void {
  const share = rgba[pixel * 4 + 3] ? strength : 1;
  for (let channel = 0; channel < 3; channel++) {
    rgba[pixel * 4 + channel] += (colour[channel] * light - rgba[pixel * 4 + channel]) * share;
  }
  rgba[pixel * 4 + 3] = 255;
}

const TINT_OF_HEIGHT = Array.from({ length: 256 }, (_, level) => {
  const place = (level / 256) * (HEIGHT_TINTS.length - 1);
  const [low, high] = HEIGHT_TINTS.slice(Math.floor(place));
  return low.map((value, channel) => value + (high[channel] - value) * (place % 1)) as Colour;
});

/** Tints by height, lit from the top left, with contour lines. `picture` shows every `step`th pixel of `region`. */
export function paintHeights(picture: Picture, relief: Relief, region: Region, step: number): void {
  const band = (level: number): number => Math.floor((level + 0.5) / CONTOUR_INTERVAL);
  const heightOf = (x: number, y: number): number => heightAt(relief, x, groundUnder(relief, x, y));
  forEachHeight(picture, heightOf, region, step, (pixel, here, above, before) => {
    const isContour = band(here) !== band(above) || band(here) !== band(before);
    const slope = Math.min(Math.max((2 * here - above - before) / step, -1), 1);
    tint(picture, pixel, TINT_OF_HEIGHT[Math.round(here)], 0.8, (1 + slope * 0.3) * (isContour ? 0.7 : 1));
  });
}

/** Tints what lies under the sea, more strongly with depth, and draws the shore. */
export function paintWater(
  picture: Picture,
  relief: Relief & { seaLevel: number },
  region: Region,
  step: number,
): void {
  const { seaLevel } = relief;
  // What is drawn is the surface of the sea, and not its bed.
  const heightOf = (x: number, y: number): number => heightAt(relief, x, y + liftOf(relief, seaLevel));
  forEachHeight(picture, heightOf, region, step, (pixel, here, above, before) => {
    const isWet = here < seaLevel;
    if (isWet !== above < seaLevel || isWet !== before < seaLevel) tint(picture, pixel, SHORE, 0.9);
    else if (isWet) tint(picture, pixel, WATER, 0.45 + (0.35 * (seaLevel - here)) / seaLevel);
  });
}
