// A GAF's frames as pictures of palette numbers, and as an animated GIF.
import { applyPalette as nearestColours, GIFEncoder, quantize } from "gifenc";
import { HpiError } from "../bytes/error.ts";
import type { Bytes, ByteSource } from "../bytes/source.ts";
import { decodeGafFrame, isRaw, isTrueColour } from "../formats/gaf/gaf-frame.ts";
import { limitedFrames } from "../formats/gaf/gaf-work.ts";
import { animationBox, GAF_TICKS_PER_SECOND, type GafEntry, type GafFrame } from "../formats/gaf/gaf.ts";
import { CLEAR } from "../formats/gaf/write-gaf.ts";
import { greyPalette, type Palette } from "../formats/pal/palette.ts";
import {
  clearPicture,
  stampPicture,
  withClearIndex,
  type IndexedPicture,
  type Picture,
} from "../formats/picture.ts";

const GREYS = greyPalette();
const RESTORE_BACKGROUND = 2;

/** Undefined for 16-bit colour, and for a frame that leaves no number free for its clear pixels. */
export async function indexedFrame(file: ByteSource, frame: GafFrame): Promise<IndexedPicture | undefined> {
  if (isTrueColour(frame)) return undefined;
  // A model draws the key of a raw frame as any other colour, so those pixels keep their number.
  return fromGreys(await decodeGafFrame(file, frame, GREYS), isRaw(frame) ? frame.key : CLEAR);
}

function fromGreys(picture: Picture, wantedClear = CLEAR): IndexedPicture | undefined {
  const indices = new Uint8Array(picture.width * picture.height);
  for (let pixel = 0; pixel < indices.length; pixel++) indices[pixel] = picture.rgba[pixel * 4];
  return withClearIndex(picture, indices, wantedClear);
}

/** An entry's frames as a GIF paints them: each as large as the whole animation. */
export function gifFrames({ frames }: GafEntry): GafFrame[] {
  const { width, height } = animationBox(frames);
  return frames.map((frame) => ({ ...frame, width, height }));
}

export async function writeGif(gaf: ByteSource, entry: GafEntry, palette: Palette): Promise<Bytes> {
  const { name, frames, loops } = entry;
  const box = animationBox(frames);
  const { width, height } = box;
  if (width * height === 0) throw new HpiError("unsupported", `its entry ${name} has no pixels`);
  const file = await limitedFrames(gaf, gifFrames(entry));
  const colours = Array.from({ length: 256 }, (_, index) => [...palette.subarray(index * 3, index * 3 + 3)]);
  const gif = GIFEncoder();
  let ticks = 0;
  for (const frame of frames) {
    const paint = async (colouring: Palette): Promise<Picture> => {
      const sheet = clearPicture(width, height);
      stampPicture(
        sheet,
        await decodeGafFrame(file, frame, colouring),
        box.anchorX - frame.anchorX,
        box.anchorY - frame.anchorY,
      );
      return sheet;
    };
    const exact = isTrueColour(frame) ? undefined : fromGreys(await paint(GREYS));
    const { indices, clear = -1, own } = exact ? { ...exact, own: colours } : reduced(await paint(palette));
    // A GIF counts in hundredths of a second, so each frame makes up for the rounding of the last.
    const hundredths = (count: number): number => Math.round((count * 100) / GAF_TICKS_PER_SECOND);
    const delay = 10 * Math.min(hundredths(ticks + frame.ticks) - hundredths(ticks), 0xffff);
    ticks += frame.ticks;
    const transparency = {
      transparent: clear >= 0,
      transparentIndex: Math.max(clear, 0),
      dispose: RESTORE_BACKGROUND,
    };
    gif.writeFrame(indices, width, height, { palette: own, delay, repeat: loops ? 0 : -1, ...transparency });
  }
  gif.finish();
  return gif.bytes();
}

function reduced({ rgba }: Picture): Pick<IndexedPicture, "indices" | "clear"> & { own: number[][] } {
  const own = quantize(rgba, 255);
  const indices = nearestColours(rgba, own).map((index, pixel) =>
    rgba[pixel * 4 + 3] < 128 ? own.length : index,
  );
  return { indices, clear: own.length, own: [...own, [0, 0, 0]] };
}
