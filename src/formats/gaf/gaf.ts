// Header  u32 version (the game takes any), entry count, 0; then a u32 pointer to each entry
// Entry   u16 frame count, u16 loops, u32 0, name[32]; then for each frame u32 pointer, u32 duration
// Frame   u16 width, height; i16 anchor x, y; u8 key, u8 encoding, u8 sub-frame count, u8 unused;
//         u32 0, pointer to the data, unused
// Real ones reach hundreds of megabytes, so they are read by range.
import { HpiError } from "../../bytes/error.ts";
import type { ByteSource } from "../../bytes/source.ts";
import { assetCursor, readTable, repeat } from "../asset-cursor.ts";
import { ASSET_LIMITS, requireWithin } from "../limits.ts";
import type { Size } from "../picture.ts";

export const GAF_TICKS_PER_SECOND = 30;
export const GAF_VERSION = 0x00010100;
const TA3D_VERSION = 0x00010101;

/** An entry before its frames are read. */
export interface GafListing {
  name: string;
  loops: boolean;
  frameCount: number;
  framesOffset: number;
}

export interface GafEntry extends Pick<GafListing, "name" | "loops"> {
  /** May be empty. */
  frames: GafFrame[];
}

/** A size, and the pixel within it that stays in place from frame to frame. */
export interface GafBox extends Size {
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

/** Every entry's name, reading nothing of its frames. */
export async function listGaf(file: ByteSource): Promise<GafListing[]> {
  const header = assetCursor(await file.read(0, Math.min(12, file.size)), "a GAF", 12);
  const [version, entryCount] = [header.u32(), header.u32()];
  if (version === TA3D_VERSION) throw new HpiError("unsupported", "it is TA3D's own kind of GAF");
  requireWithin(entryCount, ASSET_LIMITS.gafEntries, "entries");
  const pointers = await readTable(file, 12, entryCount, 4, "the list of entries");
  let frameTotal = 0;
  return inFileOrder(
    repeat(entryCount, () => ({ offset: pointers.u32() })),
    async ({ offset }) => {
      const entry = await readTable(file, offset, 1, 40, "an entry");
      const [frameCount, loops, name] = [entry.u16(), entry.u16() !== 0, entry.skip(4).paddedText(32)];
      requireWithin((frameTotal += frameCount), ASSET_LIMITS.gafFrames, "frames or more");
      return { name, loops, frameCount, framesOffset: offset + 40 };
    },
  );
}

/** With their frames' headers; `decodeGafFrame` gives the pixels. */
export async function readGafEntries(file: ByteSource, listings: readonly GafListing[]): Promise<GafEntry[]> {
  const lists = await inFileOrder(
    listings.map(({ framesOffset, frameCount }) => ({ offset: framesOffset, frameCount })),
    async ({ offset, frameCount }) => {
      const list = await readTable(file, offset, frameCount, 8, "a list of frames");
      return repeat(frameCount, () => ({ offset: list.u32(), ticks: Math.max(list.u32(), 1) }));
    },
  );
  const frames = await inFileOrder(lists.flat(), async ({ offset, ticks }) =>
    Object.assign(await readFrameHeader(file, offset), { ticks }),
  );
  let taken = 0;
  return listings.map(({ name, loops, frameCount }) => ({
    name,
    loops,
    frames: frames.slice(taken, (taken += frameCount)),
  }));
}

/** Reads from the front of the file to the back, so that no part is unpacked twice. Results keep their order. */
async function inFileOrder<T extends { offset: number }, R>(
  records: T[],
  read: (record: T) => Promise<R>,
): Promise<R[]> {
  const results = new Array<R>(records.length);
  const order = records.map((_, index) => index).sort((a, b) => records[a].offset - records[b].offset);
  for (const index of order) results[index] = await read(records[index]);
  return results;
}

export async function readFrameHeader(file: ByteSource, offset: number): Promise<GafFrameHeader> {
  const frame = await readTable(file, offset, 1, 24, "a frame");
  return {
    width: frame.u16(),
    height: frame.u16(),
    anchorX: frame.i16(),
    anchorY: frame.i16(),
    key: frame.u8(),
    encoding: frame.u8(),
    subFrameCount: frame.u8(),
    dataOffset: frame.skip(5).u32(),
  };
}

/** The smallest box that holds every frame. A frame goes at the box's anchor less its own. */
export function animationBox(frames: readonly GafBox[]): GafBox {
  if (frames.length === 0) return { width: 0, height: 0, anchorX: 0, anchorY: 0 };
  const max = (reach: (frame: GafBox) => number): number =>
    frames.reduce((found, frame) => Math.max(found, reach(frame)), -Infinity);
  const [anchorX, anchorY] = [max((frame) => frame.anchorX), max((frame) => frame.anchorY)];
  return {
    width: anchorX + max((frame) => frame.width - frame.anchorX),
    height: anchorY + max((frame) => frame.height - frame.anchorY),
    anchorX,
    anchorY,
  };
}
