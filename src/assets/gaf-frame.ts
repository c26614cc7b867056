import { Cursor } from "../bytes/cursor.ts";
import { HpiError } from "../bytes/error.ts";
import { tableAt } from "./asset-cursor.ts";
import { readFrameHeader, type GafBox, type GafFrameHeader } from "./gaf.ts";
import { ASSET_LIMITS, requireWithin } from "./limits.ts";
import type { Palette } from "./palette.ts";
import { clearPicture, paintPixel, type Picture } from "./picture.ts";

export const GAF_ENCODING = { indices: 0, packed: 1, argb4444: 4, argb1555: 5 } as const;

/** `bytes` is the whole file that `frame` came from. The picture may be 0 pixels wide or high. */
export function decodeGafFrame(bytes: Uint8Array, frame: GafFrameHeader, palette: Palette): Picture {
  const painter = new FramePainter(new Cursor(bytes), frame, palette);
  painter.paint(frame, []);
  return painter.picture;
}

export type Sprite = Picture & GafBox;

/** A frame's picture with its anchor. */
export function decodeSprite(bytes: Uint8Array, frame: GafFrameHeader, palette: Palette): Sprite {
  return { ...decodeGafFrame(bytes, frame, palette), anchorX: frame.anchorX, anchorY: frame.anchorY };
}

/** Paints a frame and its sub-frames into one picture, all aligned on their anchors. */
class FramePainter {
  readonly picture: Picture;
  private work = 0;
  private subFrames = 0;

  constructor(
    private readonly file: Cursor,
    private readonly whole: GafFrameHeader,
    private readonly palette: Palette,
  ) {
    this.picture = clearPicture(whole.width, whole.height);
  }

  /** `ancestors` holds the offsets of the sub-frame lists that led here. */
  paint(frame: GafFrameHeader, ancestors: number[]): void {
    if (frame.subFrameCount > 0) this.paintSubFrames(frame, ancestors);
    else if (frame.width > 0 && frame.height > 0) this.paintPixels(frame);
  }

  private paintPixels(frame: GafFrameHeader): void {
    const { encoding } = frame;
    this.charge(frame.width * frame.height);
    if (encoding === GAF_ENCODING.indices) this.paintIndices(frame);
    else if (encoding === GAF_ENCODING.packed) this.paintPacked(frame);
    else if (encoding === GAF_ENCODING.argb4444) this.paintColours(frame, 4);
    else if (encoding === GAF_ENCODING.argb1555) this.paintColours(frame, 5);
    else throw new HpiError("unsupported", `frame encoding ${encoding} is not supported`);
  }

  private paintSubFrames({ dataOffset, subFrameCount }: GafFrameHeader, ancestors: number[]): void {
    if (ancestors.includes(dataOffset)) throw this.file.error("a frame is its own sub-frame");
    requireWithin(ancestors.length + 1, ASSET_LIMITS.gafSubFrameDepth, "levels of sub-frames or more");
    requireWithin((this.subFrames += subFrameCount), ASSET_LIMITS.gafSubFrames, "sub-frames or more");
    const pointers = tableAt(this.file, dataOffset, subFrameCount, 4, "a list of sub-frames");
    for (let index = 0; index < subFrameCount; index++) {
      this.paint(readFrameHeader(this.file, pointers.u32()), [...ancestors, dataOffset]);
    }
  }

  private paintIndices(frame: GafFrameHeader): void {
    const { data } = tableAt(this.file, frame.dataOffset, frame.height, frame.width, "a frame's picture");
    for (let y = 0, from = 0; y < frame.height; y++) {
      for (let x = 0; x < frame.width; x++, from++) {
        if (data[from] !== frame.key) this.plot(frame, x, y, data[from]);
      }
    }
  }

  /** Each row is a u16 length, then commands: bit 0 skips, else bit 1 repeats a byte, else bytes follow. */
  private paintPacked(frame: GafFrameHeader): void {
    this.file.seek(frame.dataOffset);
    for (let y = 0; y < frame.height; y++) {
      const row = this.file.bytes(this.file.u16());
      this.charge(row.length);
      for (let from = 0, x = 0; from < row.length && x < frame.width;) {
        const command = row[from++];
        if (command & 1) {
          x += command >> 1;
          continue;
        }
        const count = Math.min((command >> 2) + 1, frame.width - x);
        const repeats = (command & 2) !== 0;
        const end = from + (repeats ? 1 : count);
        if (end > row.length) throw this.file.error(`row ${y} of a frame ends in the middle of a run`);
        for (let step = 0; step < count; step++) this.plot(frame, x++, y, row[repeats ? from : from + step]);
        from = end;
      }
    }
  }

  /** Kingdoms' u16 pixels: blue, green and red of `bits` bits each from the lowest, and alpha in the rest. */
  private paintColours(frame: GafFrameHeader, bits: number): void {
    const colours = tableAt(this.file, frame.dataOffset, frame.height, frame.width * 2, "a frame's picture");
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

  /** Where a pixel of `frame` lands in the picture, or -1 if it is clipped. */
  private pixelAt(frame: GafFrameHeader, x: number, y: number): number {
    const { width, height, anchorX, anchorY } = this.whole;
    const column = x + anchorX - frame.anchorX;
    const row = y + anchorY - frame.anchorY;
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : -1;
  }

  private charge(work: number): void {
    requireWithin((this.work += work), ASSET_LIMITS.gafFrameWork, "pixels and bytes or more in one frame");
  }
}
