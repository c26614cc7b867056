// A GAF's entries in the form that the writer takes, with every frame's bytes as they are.
import { HpiError } from "../../bytes/error.ts";
import type { ByteSource } from "../../bytes/source.ts";
import { readTable } from "../asset-cursor.ts";
import { ASSET_LIMITS, requireWithin } from "../limits.ts";
import { GAF_ENCODING } from "./gaf-frame.ts";
import { readFrameHeader, type GafFrameHeader, type GafListing } from "./gaf.ts";
import type { EntryDraft, FrameDraft } from "./write-gaf.ts";

export async function readEntryDrafts(
  file: ByteSource,
  listings: readonly GafListing[],
): Promise<EntryDraft[]> {
  const pixels = new Map<string, Uint8Array>();
  let [frameCount, size] = [0, 0];

  async function lengthOf({ encoding, width, height, dataOffset }: GafFrameHeader): Promise<number> {
    if (encoding === GAF_ENCODING.argb4444 || encoding === GAF_ENCODING.argb1555) return width * height * 2;
    if (encoding === GAF_ENCODING.indices || width === 0) return width * height;
    if (encoding !== GAF_ENCODING.packed)
      throw new HpiError("unsupported", `frame encoding ${encoding} is not supported`);
    let length = 0;
    for (let y = 0; y < height; y++)
      length += 2 + (await readTable(file, dataOffset + length, 1, 2, "a row of a frame")).u16();
    return length;
  }

  async function frameAt(offset: number, depth: number): Promise<FrameDraft> {
    requireWithin(++frameCount, 2 * ASSET_LIMITS.gafFrames, "frames and sub-frames or more");
    requireWithin(depth, ASSET_LIMITS.gafSubFrameDepth, "levels of sub-frames or more");
    const header = await readFrameHeader(file, offset);
    const { subFrameCount, dataOffset, key, encoding, ...box } = header;
    if (subFrameCount > 0) {
      const pointers = await readTable(file, dataOffset, subFrameCount, 4, "a list of sub-frames");
      const subFrames: FrameDraft[] = [];
      while (subFrames.length < subFrameCount) subFrames.push(await frameAt(pointers.u32(), depth + 1));
      return { ...box, subFrames };
    }
    const id = [dataOffset, encoding, box.width, box.height].join();
    let data = pixels.get(id);
    if (!data) {
      const length = await lengthOf(header);
      requireWithin((size += length), 2 * ASSET_LIMITS.wholeFileBytes, "bytes of frames or more");
      pixels.set(id, (data = (await readTable(file, dataOffset, length, 1, "a frame's picture")).data));
    }
    return { ...box, key, encoding, data };
  }

  const entries: EntryDraft[] = [];
  for (const { name, loops, frameCount: count, framesOffset } of listings) {
    const list = await readTable(file, framesOffset, count, 8, "a list of frames");
    const frames: FrameDraft[] = [];
    while (frames.length < count) frames.push({ ...(await frameAt(list.u32(), 0)), ticks: list.u32() });
    entries.push({ name, loops, frames });
  }
  return entries;
}

/** Its sub-frames are placed by their anchors, so those move with it. */
export function withAnchor(frame: FrameDraft, anchorX: number, anchorY: number): FrameDraft {
  if (!("subFrames" in frame)) return { ...frame, anchorX, anchorY };
  const [right, down] = [anchorX - (frame.anchorX ?? 0), anchorY - (frame.anchorY ?? 0)];
  const subFrames = frame.subFrames.map((each) =>
    withAnchor(each, (each.anchorX ?? 0) + right, (each.anchorY ?? 0) + down),
  );
  return { ...frame, anchorX, anchorY, subFrames };
}
