import type { Bytes } from "../../../bytes/source.ts";
import type { IndexedPicture } from "../../../formats/picture.ts";
import { SCT_PREVIEW_SIDE } from "../../../formats/tnt/sct.ts";
import { CELL_SIDE, type Region } from "../../../formats/tnt/terrain.ts";
import { MINIMAP_SIDE, playableSize } from "../../../formats/tnt/tnt.ts";
import { cutIntoTiles, writeSct, writeTnt } from "../../../formats/tnt/write-maps.ts";
import { mix, shade } from "./colours.ts";
import { clouds, draw, grain, sample } from "./drawing.ts";

const [COLUMNS, ROWS] = [96, 80];
const SEA_LEVEL = 48;
const NO_FEATURE = 0xffff;
/** Pixels between the points at which the ground's height is worked out. */
const SURVEY_STEP = 4;

export const MAP_FEATURES = ["Pine", "Boulder"];
export const START_POSITIONS = [
  { x: 290, z: 600 },
  { x: 1220, z: 630 },
  { x: 560, z: 290 },
  { x: 950, z: 940 },
];
const HILLS = [
  { x: 440, z: 420, reach: 330, rise: 112 },
  { x: 1070, z: 730, reach: 330, rise: 112 },
  { x: 1200, z: 200, reach: 120, rise: 70 },
  { x: 300, z: 950, reach: 120, rise: 70 },
];

/** Of the ground that is drawn at a pixel. */
function groundHeight(x: number, z: number): number {
  let land = 0;
  for (const hill of HILLS)
    land += hill.rise * Math.exp(-((x - hill.x) ** 2 + (z - hill.z) ** 2) / hill.reach ** 2);
  return Math.max(0, land * (1 + clouds(x / 170 + 3, z / 170 + 8, 5) * 0.75));
}

function paintGround({ left, top, width, height }: Region): IndexedPicture {
  const stride = width / SURVEY_STEP + 2;
  const survey = Float32Array.from({ length: stride * (height / SURVEY_STEP + 2) }, (_, point) =>
    groundHeight(left + (point % stride) * SURVEY_STEP, top + Math.floor(point / stride) * SURVEY_STEP),
  );
  function levelAt(x: number, y: number): number {
    const point = Math.floor(y / SURVEY_STEP) * stride + Math.floor(x / SURVEY_STEP);
    const across = (x % SURVEY_STEP) / SURVEY_STEP;
    const upper = mix(survey[point], survey[point + 1], across);
    const lower = mix(survey[point + stride], survey[point + stride + 1], across);
    return mix(upper, lower, (y % SURVEY_STEP) / SURVEY_STEP);
  }
  return draw(width, height, (x, y) => {
    const level = levelAt(x, y);
    // The speckle repeats with the tiles, so that open water needs few of them.
    const speckle = grain(x & 31, y & 31) - 0.5;
    if (level < SEA_LEVEL)
      return shade("sea", level > SEA_LEVEL - 1 ? 0.95 : 0.22 + (level / SEA_LEVEL) ** 3 * 0.56);
    const light = 0.52 + (levelAt(x + 3, y + 3) - level) * 0.085 + speckle * 0.04;
    const band = level + speckle * 4;
    if (band < SEA_LEVEL + 8) return shade("sand", light + 0.18);
    return band < 104
      ? shade("grass", light)
      : shade(band < 128 ? "rock" : "snow", light + (band - 104) / 150);
  });
}

function cellHeights({ left, top, width, height }: Region): Bytes {
  const grid = draw(width / CELL_SIDE, height / CELL_SIDE, (column, row) => {
    // A cell is drawn half its height further up, so its height is found by closing in on that place.
    let level = 0;
    for (let round = 0; round < 6; round++)
      level = groundHeight(left + column * CELL_SIDE, top + row * CELL_SIDE - level / 2);
    return level;
  });
  return new Uint8Array(grid.indices);
}

function featureAt(column: number, row: number, level: number): number {
  const [x, z] = [column * CELL_SIDE, row * CELL_SIDE];
  const isNearStart = START_POSITIONS.some((start) => Math.hypot(start.x - x, start.z - z) < 64);
  if (isNearStart || level < SEA_LEVEL + 12) return NO_FEATURE;
  if (level < 96 && clouds(column / 7, row / 7) > 0.05 && grain(column, row) > 0.6) return 0;
  return grain(row, column) > 0.985 ? 1 : NO_FEATURE;
}

export function islandMap(): Bytes {
  const whole = { left: 0, top: 0, width: COLUMNS * CELL_SIDE, height: ROWS * CELL_SIDE };
  const ground = paintGround(whole);
  const heights = cellHeights(whole);
  const shown = playableSize(COLUMNS, ROWS);
  const step = shown.width / MINIMAP_SIDE;
  return writeTnt({
    width: COLUMNS,
    height: ROWS,
    seaLevel: SEA_LEVEL,
    heights,
    features: Uint16Array.from(heights, (level, cell) =>
      featureAt(cell % COLUMNS, Math.floor(cell / COLUMNS), level),
    ),
    featureNames: MAP_FEATURES,
    minimap: draw(MINIMAP_SIDE, Math.floor(shown.height / step), (x, y) =>
      sample(ground, (x * step) / whole.width, (y * step) / whole.height),
    ),
    terrain: cutIntoTiles(ground),
  });
}

export function isletSection(): Bytes {
  const region = { left: 1072, top: 72, width: 256, height: 256 };
  const ground = paintGround(region);
  const side = SCT_PREVIEW_SIDE;
  const minimap = draw(side, side, (x, y) => sample(ground, x / side, y / side));
  return writeSct({ heights: cellHeights(region), minimap, terrain: cutIntoTiles(ground) });
}
