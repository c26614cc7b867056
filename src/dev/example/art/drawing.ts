import type { IndexedPicture } from "../../../formats/picture.ts";
import { mix } from "./colours.ts";

const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

export function draw(
  width: number,
  height: number,
  indexAt: (x: number, y: number) => number,
): IndexedPicture {
  const indices = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) indices[y * width + x] = indexAt(x, y);
  return { width, height, indices };
}

/** The pixel at shares, from 0 to 1, of the width and the height. */
export function sample({ width, height, indices }: IndexedPicture, across: number, down: number): number {
  const within = (share: number, side: number): number =>
    Math.max(0, Math.min(side - 1, Math.floor(share * side)));
  return indices[within(down, height) * width + within(across, width)];
}

/** Up to half a shade either way, to add to a brightness so that gradients show no bands. */
export function dither(x: number, y: number): number {
  return (BAYER[(y & 3) * 4 + (x & 3)] / 16 - 0.5) / 15;
}

/** From 0 to 1, and always the same for one pair of whole numbers. */
export function grain(x: number, y: number): number {
  let hash = Math.imul(x + 101, 0x27d4eb2d) ^ Math.imul(y + 57, 0x165667b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return ((hash ^ (hash >>> 13)) >>> 0) / 2 ** 32;
}

/** Cloudy noise from -1 to 1, whose largest shapes are about 1 across. */
export function clouds(x: number, y: number, octaves = 3): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const [across, down] = [ease(x - left), ease(y - top)];
  const upper = mix(grain(left, top), grain(left + 1, top), across);
  const lower = mix(grain(left, top + 1), grain(left + 1, top + 1), across);
  const finer = octaves > 1 ? clouds(x * 1.6 - y * 1.2 + 7, x * 1.2 + y * 1.6, octaves - 1) / 2 : 0;
  return mix(upper, lower, down) - 0.5 + finer;
}

function ease(share: number): number {
  return share * share * (3 - 2 * share);
}
