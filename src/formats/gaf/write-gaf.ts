import { ByteWriter, paddedText, u16, u32, u8 } from "../../bytes/byte-writer.ts";
import type { Bytes } from "../../bytes/source.ts";
import type { IndexedPicture } from "../picture.ts";
import { GAF_ENCODING } from "./gaf-frame.ts";
import { GAF_VERSION } from "./gaf.ts";

/** The index that is written as transparent. */
export const CLEAR = 9;

/** A picture, or a box that holds other frames. */
export type FrameDraft = { anchorX?: number; anchorY?: number } & (
  IndexedPicture | { width: number; height: number; subFrames: FrameDraft[] }
);

export interface EntryDraft {
  name: string;
  frames: FrameDraft[];
  ticks?: number;
}

export function writeGaf(entries: EntryDraft[]): Bytes {
  const file = new ByteWriter(12 + entries.length * 4);
  const pointers = entries.map(({ name, frames, ticks = 2 }) => {
    const list = frames.map((frame) => u32(addFrame(file, frame), ticks));
    return file.add(u16(frames.length, 1, 0, 0), paddedText(name, 32), ...list);
  });
  return file.finish(u32(GAF_VERSION, entries.length, 0, ...pointers));
}

function addFrame(file: ByteWriter, frame: FrameDraft): number {
  const { width, height, anchorX = 0, anchorY = 0 } = frame;
  const addHeader = (encoding: number, subFrameCount: number, data: number): number =>
    file.add(u16(width, height, anchorX, anchorY), u8(CLEAR, encoding, subFrameCount, 0), u32(0, data, 0));

  if ("subFrames" in frame) {
    const pointers = frame.subFrames.map((subFrame) => addFrame(file, subFrame));
    return addHeader(GAF_ENCODING.indices, pointers.length, file.add(u32(...pointers)));
  }
  const { indices } = frame;
  if (!indices.includes(CLEAR)) return addHeader(GAF_ENCODING.indices, 0, file.add(indices));
  const rows = Array.from({ length: height }, (_, y) =>
    packRow(indices.subarray(y * width, (y + 1) * width)),
  );
  return addHeader(GAF_ENCODING.packed, 0, file.add(...rows));
}

/** Skips and copies only; the archive's compression takes care of repeats. */
function packRow(row: Uint8Array): Bytes {
  const commands: number[] = [];
  for (let start = 0, end = 0; start < row.length; start = end) {
    const isClear = row[start] === CLEAR;
    while (end < Math.min(row.length, start + 64) && (row[end] === CLEAR) === isClear) end++;
    if (isClear) commands.push(((end - start) << 1) | 1);
    else commands.push((end - start - 1) << 2, ...row.subarray(start, end));
  }
  return u8(...u16(commands.length), ...commands);
}
