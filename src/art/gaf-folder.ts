// A GAF as a folder: a PNG for each frame, and index.json. docs/reference/art.md has its layout.
import * as z from "zod/mini";
import { HpiError, withPlaceInErrors } from "../bytes/error.ts";
import { type Bytes, type ByteSource } from "../bytes/source.ts";
import { getOrCreate } from "../collections/collections.ts";
import { decodeGafFrame, isRaw } from "../formats/gaf/gaf-frame.ts";
import { limitedFrames, pixelLimitFor } from "../formats/gaf/gaf-work.ts";
import type { GafEntry } from "../formats/gaf/gaf.ts";
import {
  CLEAR,
  requireEntryName,
  requireGafSize,
  storePixels,
  writeGaf,
  type EntryDraft,
  type FrameDraft,
  type FrameStorage,
} from "../formats/gaf/write-gaf.ts";
import { parseJson, requireShape, wholeNumber } from "../formats/json.ts";
import { requireWithin } from "../formats/limits.ts";
import type { Palette } from "../formats/pal/palette.ts";
import { withClearIndex, type IndexedPicture, type Picture } from "../formats/picture.ts";
import { indexedFrame } from "./gaf-pictures.ts";
import { encodeIndexedPng } from "./png.ts";
import { isPngWithPalette, readPicture, readPictureSize, type ReadPicture } from "./read-picture.ts";

const INDEX_NAME = "index.json";
/** Finding the nearest colour takes far longer than keeping a number. */
const FULL_COLOUR_COST = 8;

const between = (min: number, max: number) => z.optional(wholeNumber(min, max));
const FRAME = z.object({
  file: z.nullable(z.string()),
  anchorX: between(-32_768, 32_767),
  anchorY: between(-32_768, 32_767),
  ticks: between(0, 2 ** 32 - 1),
  packed: z.optional(z.boolean()),
});
const INDEX = z.object({
  version: z.literal(1),
  entries: z.array(z.object({ name: z.string(), loops: z.optional(z.boolean()), frames: z.array(FRAME) })),
  /** That of the PNGs as they were written, in hexadecimal. */
  palette: z.optional(z.string()),
});

const hexOf = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export async function* gafFolderFiles(
  gaf: ByteSource,
  entries: GafEntry[],
  palette: Palette,
  encodeColours: (picture: Picture) => Promise<Blob>,
): AsyncGenerator<{ path: string; contents: Bytes | Blob }> {
  const allFrames = entries.flatMap(({ frames }) => frames);
  const file = await limitedFrames(gaf, allFrames);
  const [index, stems] = [new Array<z.infer<typeof INDEX>["entries"][number]>(), new Set<string>()];
  for (const [place, { name, loops, frames }] of entries.entries()) {
    let stem = name.replace(/[^\w-]/g, "_") || "entry";
    while (stems.has(stem.toLowerCase())) stem += `_${place + 1}`;
    stems.add(stem.toLowerCase());
    const listed: z.infer<typeof FRAME>[] = [];
    for (const [number, frame] of frames.entries()) {
      const { width, height, anchorX, anchorY, ticks } = frame;
      const path = width * height > 0 ? `${stem}-${String(number + 1).padStart(3, "0")}.png` : null;
      listed.push({ file: path, anchorX, anchorY, ticks, packed: isRaw(frame) ? undefined : true });
      if (!path) continue;
      const indexed = await indexedFrame(file, frame);
      yield {
        path,
        contents: indexed
          ? encodeIndexedPng(indexed, palette)
          : await encodeColours(await decodeGafFrame(file, frame, palette)),
      };
    }
    index.push({ name, loops, frames: listed });
  }
  const text = JSON.stringify({ version: 1, entries: index, palette: hexOf(palette) }, null, 2);
  yield { path: INDEX_NAME, contents: new TextEncoder().encode(`${text}\n`) };
}

type ReadFile = (path: string) => Promise<Uint8Array>;

const NO_PIXELS = { width: 0, height: 0, indices: new Uint8Array(0) };

/** A picture that still has the index's palette keeps its numbers. `toIndices` is asked for any other. */
export async function gafOfFolder(
  read: ReadFile,
  toIndices: (picture: ReadPicture) => Promise<IndexedPicture>,
  isTexture = false,
): Promise<Bytes> {
  const index = await withPlaceInErrors({ path: INDEX_NAME }, () => readIndex(read));

  async function frameOf(path: string, storage: FrameStorage): Promise<FrameDraft> {
    const picture = readPicture(await read(path));
    const isOwn = picture.indexed && hexOf(picture.indexed.palette) === index.palette;
    const pixels = (isOwn && ownIndices(picture, isTexture)) || (await toIndices(picture));
    return { width: pixels.width, height: pixels.height, ...storePixels(pixels, storage) };
  }

  // Frames that name one file share its pixels.
  const known = new Map<string, Promise<FrameDraft>>();
  const entries: EntryDraft[] = [];
  for (const { name, loops, frames: listed } of index.entries) {
    const frames: FrameDraft[] = [];
    for (const { file: path, packed, ...frame } of listed) {
      const storage = isTexture ? "texture" : packed ? "packed" : "raw";
      const pixels =
        path === null
          ? NO_PIXELS
          : await getOrCreate(known, `${storage} ${path}`, () =>
              withPlaceInErrors({ path }, () => frameOf(path, storage)),
            );
      frames.push({ ...frame, ...pixels });
    }
    entries.push({ name, loops, frames });
  }
  return writeGaf(entries);
}

function ownIndices(picture: ReadPicture, isTexture: boolean): IndexedPicture | undefined {
  const { width, height, rgba, indexed } = picture;
  if (!indexed) return undefined;
  const { indices } = indexed;
  if (isTexture) return { width, height, indices };
  // The number that its clear pixels have is the key of the frame that it was.
  return withClearIndex(picture, indices, indices.find((_, pixel) => rgba[pixel * 4 + 3] < 128) ?? CLEAR);
}

/** It checks every limit, by the pictures' headers, before any of them is decoded. */
async function readIndex(read: ReadFile): Promise<z.infer<typeof INDEX>> {
  const json = parseJson(await read(INDEX_NAME));
  if (json === undefined) throw new HpiError("damaged", "it is not JSON in UTF-8");
  const index = requireShape(INDEX, json, (cause) => new HpiError("damaged", cause));
  requireGafSize(index.entries);
  for (const { name } of index.entries) if (name) requireEntryName(name);
  let [pixels, colourPixels, size] = [0, 0, 0];
  for (const path of new Set(index.entries.flatMap(({ frames }) => frames.flatMap(({ file }) => file ?? []))))
    await withPlaceInErrors({ path }, async () => {
      const bytes = await read(path);
      const { width, height } = readPictureSize(bytes);
      [pixels, size] = [pixels + width * height, size + bytes.length];
      if (!isPngWithPalette(bytes)) colourPixels += width * height;
    });
  requireWithin(pixels, pixelLimitFor(size), "pixels in its pictures");
  requireWithin(
    colourPixels,
    pixelLimitFor(size) / FULL_COLOUR_COST,
    "pixels in its pictures of full colour",
  );
  return index;
}
