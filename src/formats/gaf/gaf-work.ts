// Frames may share their pixels and their sub-frames, so a small GAF can stand for any amount of work.
import { ignoringBadInput } from "../../bytes/error.ts";
import type { ByteSource } from "../../bytes/source.ts";
import { readTable } from "../asset-cursor.ts";
import { ASSET_LIMITS, requireWithin } from "../limits.ts";
import { readFrameHeader, type GafFrameHeader } from "./gaf.ts";

/** Finding a sub-frame takes as long as painting this many pixels. */
const SUB_FRAME_PIXELS = 1024;
const PIXELS_PER_BYTE = 16;

/** The most pixels to convert for files of this size. Large files that are real stay well under it. */
export function pixelLimitFor(size: number): number {
  return Math.max(ASSET_LIMITS.convertedPixels, PIXELS_PER_BYTE * size);
}

/** With those of their sub-frames. The count stops once it is over `limit`, and at damage, which decoding reports. */
export async function pixelsToPaint(
  file: ByteSource,
  frames: readonly GafFrameHeader[],
  limit: number,
): Promise<number> {
  let pixels = 0;
  async function count(
    { width, height, subFrameCount, dataOffset }: GafFrameHeader,
    depth: number,
  ): Promise<void> {
    pixels += width * height + (depth > 0 ? SUB_FRAME_PIXELS : 0);
    if (subFrameCount === 0 || depth >= ASSET_LIMITS.gafSubFrameDepth) return;
    const pointers = await readTable(file, dataOffset, subFrameCount, 4, "a list of sub-frames");
    for (let left = subFrameCount; left > 0 && pixels <= limit; left--)
      await count(await readFrameHeader(file, pointers.u32()), depth + 1);
  }
  await ignoringBadInput(async () => {
    for (const frame of frames) await count(frame, 0);
  });
  return pixels;
}

/**
 * Fails where these frames are too many pixels to convert, and gives the source to decode them from.
 * That fails in turn if packed rows, whose lengths no header tells, take far more bytes than pixels.
 */
export async function limitedFrames(
  file: ByteSource,
  frames: readonly GafFrameHeader[],
): Promise<ByteSource> {
  const limit = pixelLimitFor(file.size);
  requireWithin(await pixelsToPaint(file, frames, limit), limit, "pixels or more in its frames");
  let taken = 0;
  return {
    size: file.size,
    async read(offset, length) {
      requireWithin((taken += length), 2 * limit, "bytes or more in its frames");
      return file.read(offset, length);
    },
  };
}
