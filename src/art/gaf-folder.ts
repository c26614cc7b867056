// A GAF as a folder: a PNG for each frame, and index.json. docs/art.md has its layout.
import * as z from "zod/mini";
import { asBadInput, HpiError } from "../bytes/error.ts";
import { type Bytes, type ByteSource } from "../bytes/source.ts";
import { decodeGafFrame } from "../formats/gaf/gaf-frame.ts";
import type { GafEntry } from "../formats/gaf/gaf.ts";
import { requireEntryName, writeGaf, type EntryDraft, type FrameDraft } from "../formats/gaf/write-gaf.ts";
import type { Palette } from "../formats/pal/palette.ts";
import { unusedIndex, type IndexedPicture, type Picture } from "../formats/picture.ts";
import { indexedFrame } from "./gaf-pictures.ts";
import { encodeIndexedPng } from "./png.ts";
import { readPicture, type ReadPicture } from "./read-picture.ts";

const INDEX_NAME = "index.json";

const between = (min: number, max: number) => z.optional(z.int().check(z.minimum(min), z.maximum(max)));
const FRAME = z.object({
  file: z.nullable(z.string()),
  anchorX: between(-32_768, 32_767),
  anchorY: between(-32_768, 32_767),
  ticks: between(0, 2 ** 32 - 1),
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
  file: ByteSource,
  entries: GafEntry[],
  palette: Palette,
  encodeColours: (picture: Picture) => Promise<Blob>,
): AsyncGenerator<{ path: string; contents: Bytes | Blob }> {
  const [index, stems] = [new Array<z.infer<typeof INDEX>["entries"][number]>(), new Set<string>()];
  for (const [place, { name, loops, frames }] of entries.entries()) {
    let stem = name.replace(/[^\w-]/g, "_") || "entry";
    while (stems.has(stem.toLowerCase())) stem += `_${place + 1}`;
    stems.add(stem.toLowerCase());
    const listed: z.infer<typeof FRAME>[] = [];
    for (const [number, frame] of frames.entries()) {
      const { width, height, anchorX, anchorY, ticks } = frame;
      const path = width * height > 0 ? `${stem}-${String(number + 1).padStart(3, "0")}.png` : null;
      listed.push({ file: path, anchorX, anchorY, ticks });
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

/** A picture that still has the index's palette keeps its numbers. `toIndices` is asked for any other. */
export async function gafOfFolder(
  read: (path: string) => Promise<Uint8Array>,
  toIndices: (picture: ReadPicture) => Promise<IndexedPicture>,
  isOpaque = false,
): Promise<Bytes> {
  const index = parseIndex(await read(INDEX_NAME));
  const entries: EntryDraft[] = [];
  for (const { name, loops, frames: listed } of index.entries) {
    const frames: FrameDraft[] = [];
    for (const { file: path, ...frame } of listed) {
      try {
        const picture = path === null ? undefined : readPicture(await read(path));
        const isOwn = picture?.indexed && hexOf(picture.indexed.palette) === index.palette;
        const pixels = picture && ((isOwn && ownIndices(picture, isOpaque)) || (await toIndices(picture)));
        frames.push({ ...frame, ...(pixels ?? { width: 0, height: 0, indices: new Uint8Array(0) }) });
      } catch (error) {
        throw asBadInput(error).at({ path: path ?? INDEX_NAME });
      }
    }
    entries.push({ name: name && requireEntryName(name), loops, frames });
  }
  return writeGaf(entries);
}

function ownIndices(
  { width, height, rgba, indexed }: ReadPicture,
  isOpaque: boolean,
): IndexedPicture | undefined {
  const isClear = (pixel: number): boolean => !isOpaque && rgba[pixel * 4 + 3] < 128;
  const opaque = indexed?.indices.filter((_, pixel) => !isClear(pixel)) ?? [];
  const clear = opaque.length === width * height ? -1 : unusedIndex(opaque, 0);
  if (!indexed || clear === undefined) return undefined;
  return {
    width,
    height,
    clear,
    indices: indexed.indices.map((index, pixel) => (isClear(pixel) ? clear : index)),
  };
}

function parseIndex(bytes: Uint8Array): z.infer<typeof INDEX> {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new HpiError("damaged", "it is not JSON in UTF-8", { path: INDEX_NAME });
  }
  const parsed = INDEX.safeParse(json);
  if (parsed.success) return parsed.data;
  throw new HpiError(
    "damaged",
    `${parsed.error.issues[0].path.join(".") || "all of it"} is wrong or missing`,
    { path: INDEX_NAME },
  );
}
