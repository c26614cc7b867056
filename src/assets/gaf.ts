// Header  u32 version, entry count, 0; then a u32 pointer to each entry
// Entry   u16 frame count, u16 loops, u32 0, name[32]; then for each frame u32 pointer, u32 duration
// Frame   u16 width, height; i16 anchor x, y; u8 key, u8 encoding, u8 sub-frame count, u8 unused;
//         u32 0, pointer to the data, unused
import type { Cursor } from "../bytes/cursor.ts";
import { HpiError } from "../bytes/error.ts";
import { assetCursor, repeat, tableAt, unsupportedVersion } from "./asset-cursor.ts";
import { ASSET_LIMITS, requireWithin } from "./limits.ts";

export const GAF_TICKS_PER_SECOND = 30;
export const GAF_VERSION = 0x00010100;
const TA3D_VERSION = 0x00010101;

export interface Gaf {
  entries: GafEntry[];
}

export interface GafEntry {
  name: string;
  loops: boolean;
  /** May be empty. */
  frames: GafFrame[];
}

/** A size, and the pixel within it that stays in place from frame to frame. */
export interface GafBox {
  width: number;
  height: number;
  anchorX: number;
  anchorY: number;
}

export interface GafFrameHeader extends GafBox {
  /** The transparent index of an unpacked frame. */
  key: number;
  encoding: number;
  subFrameCount: number;
  dataOffset: number;
}

export interface GafFrame extends GafFrameHeader {
  /** At least 1. */
  ticks: number;
}

/** The directory alone; `decodeGafFrame` gives the pixels. */
export function parseGaf(bytes: Uint8Array): Gaf {
  const file = assetCursor(bytes, "a GAF", 12);
  const [version, entryCount] = [file.u32(), file.u32()];
  if (version === TA3D_VERSION) throw new HpiError("unsupported", "it is TA3D's own kind of GAF");
  // Two of the game's own files have version 0.
  if (version !== GAF_VERSION && version !== 0) throw unsupportedVersion("a GAF", version);
  requireWithin(entryCount, ASSET_LIMITS.gafEntries, "entries");

  const pointers = tableAt(file, 12, entryCount, 4, "the list of entries");
  let frameTotal = 0;
  const entries = repeat(entryCount, (): GafEntry => {
    const offset = pointers.u32();
    const entry = tableAt(file, offset, 1, 40, "an entry");
    const [frameCount, loops, name] = [entry.u16(), entry.u16() !== 0, entry.skip(4).paddedText(32)];
    requireWithin((frameTotal += frameCount), ASSET_LIMITS.gafFrames, "frames or more");
    const list = tableAt(file, offset + 40, frameCount, 8, "a list of frames");
    const frames = repeat(frameCount, () => ({
      ...readFrameHeader(file, list.u32()),
      ticks: Math.max(list.u32(), 1),
    }));
    return { name, loops, frames };
  });
  return { entries };
}

export function readFrameHeader(file: Cursor, offset: number): GafFrameHeader {
  file.require(offset, 24, "a frame");
  return {
    width: file.seek(offset).u16(),
    height: file.u16(),
    anchorX: file.i16(),
    anchorY: file.i16(),
    key: file.u8(),
    encoding: file.u8(),
    subFrameCount: file.u8(),
    dataOffset: file.skip(5).u32(),
  };
}

/** The smallest box that holds every frame. A frame goes at the box's anchor less its own. */
export function animationBox(frames: readonly GafBox[]): GafBox {
  if (frames.length === 0) return { width: 0, height: 0, anchorX: 0, anchorY: 0 };
  const most = (reach: (frame: GafBox) => number): number =>
    frames.reduce((found, frame) => Math.max(found, reach(frame)), -Infinity);
  const [anchorX, anchorY] = [most((frame) => frame.anchorX), most((frame) => frame.anchorY)];
  return {
    width: anchorX + most((frame) => frame.width - frame.anchorX),
    height: anchorY + most((frame) => frame.height - frame.anchorY),
    anchorX,
    anchorY,
  };
}
