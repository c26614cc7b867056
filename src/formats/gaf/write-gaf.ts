import { ByteWriter, paddedText, u16, u32, u8 } from "../../bytes/byte-writer.ts";
import { HpiError } from "../../bytes/error.ts";
import { concatBytes, type Bytes } from "../../bytes/source.ts";
import { encodeText } from "../../bytes/text.ts";
import { getOrCreate, sumOf } from "../../collections/collections.ts";
import { ASSET_LIMITS, requireWithin } from "../limits.ts";
import { unusedIndex, type IndexedPicture } from "../picture.ts";
import { GAF_ENCODING } from "./gaf-frame.ts";
import { GAF_VERSION } from "./gaf.ts";

/** The index that is written as transparent, unless a picture names another. */
export const CLEAR = 9;
const MAX_NAME_LENGTH = 31;

/** A frame's bytes as another GAF has them. */
export interface StoredPixels {
  key: number;
  encoding: number;
  data: Uint8Array;
}

/** A picture, stored pixels, or a box that holds other frames. */
export type FrameDraft = {
  width: number;
  height: number;
  anchorX?: number;
  anchorY?: number;
  ticks?: number;
} & (IndexedPicture | StoredPixels | { subFrames: FrameDraft[] });

export interface EntryDraft {
  name: string;
  frames: FrameDraft[];
  /** For frames that have none of their own. */
  ticks?: number;
  loops?: boolean;
}

export function requireEntryName(name: string): string {
  if (name && encodeText(name).length <= MAX_NAME_LENGTH && !/\p{Cc}/u.test(name)) return name;
  throw new HpiError(
    "bad-name",
    `"${name.slice(0, 40)}" cannot be an entry's name, which has 1 to ${MAX_NAME_LENGTH} characters`,
  );
}

export function requireGafSize(entries: { name: string; frames: unknown[] }[]): void {
  requireWithin(entries.length, ASSET_LIMITS.gafEntries, "entries");
  const frameCount = sumOf(entries, ({ frames }) => frames.length);
  requireWithin(frameCount, ASSET_LIMITS.gafFrames, "frames");
  for (const { name, frames } of entries)
    requireWithin(frames.length, 0xffff, `frames in ${name.slice(0, 40)}`);
}

export function writeGaf(entries: EntryDraft[]): Bytes {
  requireGafSize(entries);
  const file = new ByteWriter(12 + entries.length * 4);
  const shared = new Map<Uint8Array, number>();

  function addFrame(frame: FrameDraft): number {
    const { width, height, anchorX = 0, anchorY = 0 } = frame;
    const addHeader = (key: number, encoding: number, subFrameCount: number, data: number): number =>
      file.add(u16(width, height, anchorX, anchorY), u8(key, encoding, subFrameCount, 0), u32(0, data, 0));
    if ("subFrames" in frame) {
      const pointers = frame.subFrames.map(addFrame);
      return addHeader(CLEAR, GAF_ENCODING.indices, pointers.length, file.add(u32(...pointers)));
    }
    const { key, encoding, data } = "data" in frame ? frame : storePixels(frame);
    const offset = getOrCreate(shared, data, () => file.add(data));
    return addHeader(key, encoding, 0, offset);
  }

  const pointers = entries.map(({ name, frames, ticks = 2, loops = true }) => {
    const list = frames.map((frame) => u32(addFrame(frame), frame.ticks ?? ticks));
    return file.add(u16(frames.length, Number(loops), 0, 0), paddedText(name, 32), concatBytes(list));
  });
  return file.finish(u32(GAF_VERSION, entries.length, 0, ...pointers));
}

/**
 * Only a picture with clear pixels is "packed". A "raw" one has those as its key. Either is packed if it is opaque and
 * leaves no index for a key. A "texture" is always raw, since a model draws no other kind and has no use for the key.
 */
export type FrameStorage = "packed" | "raw" | "texture";

export function storePixels(
  { width, height, indices, clear = CLEAR }: IndexedPicture,
  storage: FrameStorage = "packed",
): StoredPixels {
  let key: number | undefined;
  if (storage === "texture") key = unusedIndex(indices, CLEAR) ?? CLEAR;
  else if (!indices.includes(clear)) key = unusedIndex(indices, CLEAR);
  else if (storage === "raw") key = clear;
  if (key !== undefined) return { key, encoding: GAF_ENCODING.indices, data: indices };
  const rows = Array.from({ length: height }, (_, y) =>
    packRow(indices.subarray(y * width, (y + 1) * width), clear),
  );
  return { key: CLEAR, encoding: GAF_ENCODING.packed, data: concatBytes(rows) };
}

/** Skips and copies only; the archive's compression takes care of repeats. */
function packRow(row: Uint8Array, clear: number): Bytes {
  const commands: number[] = [];
  for (let start = 0, end = 0; start < row.length; start = end) {
    const isClear = row[start] === clear;
    while (end < Math.min(row.length, start + 64) && (row[end] === clear) === isClear) end++;
    if (isClear) commands.push(((end - start) << 1) | 1);
    else commands.push((end - start - 1) << 2, ...row.subarray(start, end));
  }
  return concatBytes([u16(commands.length), Uint8Array.from(commands)]);
}
