import { Cursor } from "../../bytes/cursor.ts";
import { HpiError } from "../../bytes/error.ts";
import type { ByteSource } from "../../bytes/source.ts";
import { readTable } from "../asset-cursor.ts";
import { ASSET_LIMITS, requireWithin } from "../limits.ts";
import type { Palette } from "../pal/palette.ts";
import { clearPicture, paintPixel, requirePictureSize, type Picture } from "../picture.ts";
import { readFrameHeader, type GafBox, type GafFrameHeader } from "./gaf.ts";

export const GAF_ENCODING = { indices: 0, packed: 1, argb4444: 4, argb1555: 5 } as const;
const PACKED_PART_SIZE = 64 * 1024;

/** A frame may be a thousand times its file's size, and an animation decodes thirty a second. */
const MAX_SHOWN_PIXELS = 1024 * 1024;

/** One in how many of its pixels, across and down, a frame is shown by. */
export function previewStep({ width, height }: GafBox): number {
  return Math.ceil(Math.sqrt((width * height) / MAX_SHOWN_PIXELS)) || 1;
}

/** The picture may be 0 pixels wide or high. With a `step`, it has one in that many rows and columns. */
export async function decodeGafFrame(
  file: ByteSource,
  frame: GafFrameHeader,
  palette: Palette,
  step = 1,
): Promise<Picture> {
  const painter = new FramePainter(file, frame, palette, step);
  await painter.paint(frame, []);
  return painter.picture;
}

export type Sprite = Picture & GafBox;

/** A frame's picture with its anchor. */
export async function decodeSprite(
  file: ByteSource,
  frame: GafFrameHeader,
  palette: Palette,
): Promise<Sprite> {
  return { ...(await decodeGafFrame(file, frame, palette)), anchorX: frame.anchorX, anchorY: frame.anchorY };
}

/** Paints a frame and its sub-frames into one picture, all aligned on their anchors. */
class FramePainter {
  readonly picture: Picture;
  private work = 0;
  private subFrames = 0;

  constructor(
    private readonly file: ByteSource,
    private readonly whole: GafFrameHeader,
    private readonly palette: Palette,
    private readonly step: number,
  ) {
    requirePictureSize(whole.width, whole.height);
    this.picture = clearPicture(Math.ceil(whole.width / step), Math.ceil(whole.height / step));
  }

  /** `ancestors` holds the offsets of the sub-frame lists that led here. */
  async paint(frame: GafFrameHeader, ancestors: number[]): Promise<void> {
    if (frame.subFrameCount > 0) await this.paintSubFrames(frame, ancestors);
    else if (frame.width > 0 && frame.height > 0) await this.paintPixels(frame);
  }

  private paintPixels(frame: GafFrameHeader): Promise<void> {
    const { encoding } = frame;
    this.charge(frame.width * frame.height);
    if (encoding === GAF_ENCODING.indices) return this.paintIndices(frame);
    if (encoding === GAF_ENCODING.packed) return this.paintPacked(frame);
    if (encoding === GAF_ENCODING.argb4444) return this.paintColours(frame, 4);
    if (encoding === GAF_ENCODING.argb1555) return this.paintColours(frame, 5);
    throw new HpiError("unsupported", `frame encoding ${encoding} is not supported`);
  }

  private async paintSubFrames(
    { dataOffset, subFrameCount }: GafFrameHeader,
    ancestors: number[],
  ): Promise<void> {
    if (ancestors.includes(dataOffset)) throw new HpiError("damaged", "a frame is its own sub-frame");
    requireWithin(ancestors.length + 1, ASSET_LIMITS.gafSubFrameDepth, "levels of sub-frames or more");
    requireWithin((this.subFrames += subFrameCount), ASSET_LIMITS.gafSubFrames, "sub-frames or more");
    const pointers = await readTable(this.file, dataOffset, subFrameCount, 4, "a list of sub-frames");
    for (let index = 0; index < subFrameCount; index++) {
      await this.paint(await readFrameHeader(this.file, pointers.u32()), [...ancestors, dataOffset]);
    }
  }

  private readRows({ dataOffset, width, height }: GafFrameHeader, pixelSize: number): Promise<Cursor> {
    return readTable(this.file, dataOffset, height, width * pixelSize, "a frame's picture");
  }

  private async paintIndices(frame: GafFrameHeader): Promise<void> {
    const { data } = await this.readRows(frame, 1);
    for (let y = 0, from = 0; y < frame.height; y++) {
      for (let x = 0; x < frame.width; x++, from++) {
        if (data[from] !== frame.key) this.plot(frame, x, y, data[from]);
      }
    }
  }

  /** Each row is a u16 length, then commands. Nothing tells the length of them all, so they are read in parts. */
  private async paintPacked(frame: GafFrameHeader): Promise<void> {
    let [start, part] = [frame.dataOffset, new Cursor(new Uint8Array(0))];
    const lacks = (length: number): boolean => part.position + length > part.data.length;
    const readOn = async (length: number): Promise<void> => {
      start += part.position;
      const likely = Math.min(frame.height * (frame.width + 8), PACKED_PART_SIZE, this.file.size - start);
      part = await readTable(this.file, start, Math.max(length, likely), 1, "a row of a frame");
    };
    for (let y = 0; y < frame.height; y++) {
      if (lacks(2)) await readOn(2);
      const length = part.u16();
      this.charge(length);
      if (lacks(length)) await readOn(length);
      this.paintRow(frame, y, part.bytes(length));
    }
  }

  /** In a command, bit 0 skips, else bit 1 repeats a byte, else bytes follow. */
  private paintRow(frame: GafFrameHeader, y: number, row: Uint8Array): void {
    for (let from = 0, x = 0; from < row.length && x < frame.width;) {
      const command = row[from++];
      if (command & 1) {
        x += command >> 1;
        continue;
      }
      const count = Math.min((command >> 2) + 1, frame.width - x);
      const repeats = (command & 2) !== 0;
      const end = from + (repeats ? 1 : count);
      if (end > row.length) throw new HpiError("damaged", `row ${y} of a frame ends in the middle of a run`);
      for (let step = 0; step < count; step++) this.plot(frame, x++, y, row[repeats ? from : from + step]);
      from = end;
    }
  }

  /** Kingdoms' u16 pixels: blue, green and red of `bits` bits each from the lowest, and alpha in the rest. */
  private async paintColours(frame: GafFrameHeader, bits: number): Promise<void> {
    const colours = await this.readRows(frame, 2);
    const { rgba } = this.picture;
    const [full, opaque] = [(1 << bits) - 1, 0xffff >> (bits * 3)];
    for (let y = 0; y < frame.height; y++) {
      for (let x = 0; x < frame.width; x++) {
        const colour = colours.u16();
        const alpha = (colour >> (bits * 3)) / opaque;
        const to = this.pixelAt(frame, x, y) * 4;
        if (to < 0 || alpha === 0) continue;
        const beneath = (rgba[to + 3] / 255) * (1 - alpha);
        for (let channel = 0; channel < 3; channel++) {
          const value = (((colour >> (bits * (2 - channel))) & full) * 255) / full;
          rgba[to + channel] = (value * alpha + rgba[to + channel] * beneath) / (alpha + beneath);
        }
        rgba[to + 3] = (alpha + beneath) * 255;
      }
    }
  }

  private plot(frame: GafFrameHeader, x: number, y: number, index: number): void {
    const pixel = this.pixelAt(frame, x, y);
    if (pixel >= 0) paintPixel(this.picture.rgba, pixel, this.palette, index);
  }

  /** Where a pixel of `frame` lands in the picture, or -1 if it is clipped or stepped over. */
  private pixelAt(frame: GafFrameHeader, x: number, y: number): number {
    const { width, height, anchorX, anchorY } = this.whole;
    const column = x + anchorX - frame.anchorX;
    const row = y + anchorY - frame.anchorY;
    if (column < 0 || column >= width || row < 0 || row >= height) return -1;
    const { step } = this;
    if (step === 1) return row * width + column;
    return row % step || column % step ? -1 : (row / step) * this.picture.width + column / step;
  }

  private charge(work: number): void {
    requireWithin((this.work += work), ASSET_LIMITS.gafFrameWork, "pixels and bytes or more in one frame");
  }
}

export function isTrueColour({ encoding }: GafFrameHeader): boolean {
  return encoding === GAF_ENCODING.argb4444 || encoding === GAF_ENCODING.argb1555;
}

/** One palette index for each pixel, which is all that a model can draw. */
export function isRaw({ encoding, subFrameCount }: GafFrameHeader): boolean {
  return encoding === GAF_ENCODING.indices && subFrameCount === 0;
}
