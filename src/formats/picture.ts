import { ASSET_LIMITS, requireWithin } from "./limits.ts";
import type { Palette } from "./pal/palette.ts";

export interface Size {
  width: number;
  height: number;
}

/** Rows from the top, as `ImageData` takes them. */
export interface Picture extends Size {
  rgba: Uint8ClampedArray<ArrayBuffer>;
}

/** One palette index for each pixel, in rows from the top. */
export interface IndexedPicture extends Size {
  indices: Uint8Array;
  /** The index that stands for a clear pixel, or -1 for none. */
  clear?: number;
}

/** One that no pixel has, and if possible `wanted`. */
export function unusedIndex(indices: Uint8Array, wanted: number): number | undefined {
  const isUsed = new Uint8Array(256);
  for (let pixel = 0; pixel < indices.length; pixel++) isUsed[indices[pixel]] = 1;
  const first = isUsed[wanted] ? isUsed.indexOf(0) : wanted;
  return first < 0 ? undefined : first;
}

/** Gives the pixels that are over half clear an index of their own, in place. Undefined where none is free. */
export function withClearIndex(
  { width, height, rgba }: Picture,
  indices: Uint8Array,
  wanted: number,
): IndexedPicture | undefined {
  const opaque = new Uint8Array(indices.length);
  let count = 0;
  for (let pixel = 0; pixel < indices.length; pixel++)
    if (rgba[pixel * 4 + 3] >= 128) opaque[count++] = indices[pixel];
  const clear = count === indices.length ? -1 : unusedIndex(opaque.subarray(0, count), wanted);
  if (clear === undefined) return undefined;
  for (let pixel = 0; pixel < indices.length; pixel++) if (rgba[pixel * 4 + 3] < 128) indices[pixel] = clear;
  return { width, height, indices, clear };
}

/** An sRGB byte as a share of the light. */
export function toLinear(byte: number): number {
  return byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4;
}

export function requirePictureSize(width: number, height: number): void {
  requireWithin(Math.max(width, height), ASSET_LIMITS.pictureSide, "pixels along one side of a picture");
  requireWithin(width * height, ASSET_LIMITS.picturePixels, "pixels in one picture");
}

export function clearPicture(width: number, height: number): Picture {
  requirePictureSize(width, height);
  return { width, height, rgba: new Uint8ClampedArray(width * height * 4) };
}

/** Gives the pixel numbered `pixel` the opaque colour `index`. */
export function paintPixel(rgba: Uint8ClampedArray, pixel: number, palette: Palette, index: number): void {
  rgba[pixel * 4] = palette[index * 3];
  rgba[pixel * 4 + 1] = palette[index * 3 + 1];
  rgba[pixel * 4 + 2] = palette[index * 3 + 2];
  rgba[pixel * 4 + 3] = 255;
}

export function applyPalette({ width, height, indices, clear }: IndexedPicture, palette: Palette): Picture {
  const picture = clearPicture(width, height);
  for (let pixel = 0; pixel < indices.length; pixel++)
    if (indices[pixel] !== clear) paintPixel(picture.rgba, pixel, palette, indices[pixel]);
  return picture;
}

/** The top left corner of a picture. */
export function cropPicture(picture: IndexedPicture, width: number, height: number): IndexedPicture {
  const indices = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    indices.set(picture.indices.subarray(y * picture.width, y * picture.width + width), y * width);
  }
  return { width, height, indices };
}

/** Lays `from` over `onto` with its top left at (left, top), taking every `step`th pixel. Clear pixels are skipped. */
export function stampPicture(onto: Picture, from: Picture, left: number, top: number, step = 1): void {
  const [target, source] = [onto, from].map(
    ({ rgba }) => new Uint32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4),
  );
  const right = Math.min(left + from.width / step, onto.width);
  const bottom = Math.min(top + from.height / step, onto.height);
  for (let y = Math.max(Math.ceil(top), 0); y < bottom; y++) {
    const row = Math.floor((y - top) * step) * from.width;
    for (let x = Math.max(Math.ceil(left), 0); x < right; x++) {
      const pixel = row + Math.floor((x - left) * step);
      if (from.rgba[pixel * 4 + 3]) target[y * onto.width + x] = source[pixel];
    }
  }
}

/** No larger than `side` either way. */
export function shrinkPicture(picture: Picture, side: number): Picture {
  const step = Math.max(picture.width / side, picture.height / side, 1);
  const small = clearPicture(Math.ceil(picture.width / step), Math.ceil(picture.height / step));
  stampPicture(small, picture, 0, 0, step);
  return small;
}
