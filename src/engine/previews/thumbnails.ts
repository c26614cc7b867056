import type { Bytes, ByteSource } from "../../bytes/source.ts";
import { decodeGafFrame, previewStep } from "../../formats/gaf/gaf-frame.ts";
import type { GafEntry } from "../../formats/gaf/gaf.ts";
import { contentsOf } from "../../formats/hapi/entry-source.ts";
import { parsePalette, type Palette } from "../../formats/pal/palette.ts";
import { parsePcx } from "../../formats/pcx/pcx.ts";
import { applyPalette, type Picture } from "../../formats/picture.ts";
import { parseSct } from "../../formats/tnt/sct.ts";
import { readTntOutline } from "../../formats/tnt/tnt.ts";
import { gafContents, gafListing } from "../../game/gaf-files.ts";
import type { Work } from "../../jobs/work.ts";
import type { MountedGame } from "../../layering/mount-game.ts";
import type { Copy } from "../../layering/source.ts";
import { fileParser, readAnimation } from "./preview-files.ts";
import { readTexturedModel, renderModel } from "./textured-model.ts";

const MAX_BYTES = 16 * 1024 * 1024;

interface ThumbnailRequest {
  game: MountedGame;
  copy: Copy;
  palette: Palette;
  side: number;
  work: Work;
}

type ThumbnailRenderer = (request: ThumbnailRequest) => Promise<Picture | undefined>;

const fromBytes =
  (paint: (bytes: Bytes, palette: Palette) => Picture | undefined): ThumbnailRenderer =>
  ({ copy, palette, work }) =>
    fileParser((bytes) => paint(bytes, palette), MAX_BYTES)(copy.file, work);

/** A picture that stands for a file, by its extension. */
export const THUMBNAIL_RENDERERS = new Map<string, ThumbnailRenderer>(
  Object.entries({
    pcx: fromBytes(parsePcx),
    pal: fromBytes((bytes) => {
      const indices = Uint8Array.from({ length: 256 }, (_, index) => index);
      return applyPalette({ width: 16, height: 16, indices }, parsePalette(bytes));
    }),
    gaf: firstAnimation,
    taf: firstAnimation,
    sct: fromBytes((bytes, palette) => applyPalette(parseSct(bytes).minimap, palette)),
    async tnt({ copy, palette }) {
      const { minimap } = await readTntOutline(contentsOf(copy.file));
      return minimap && applyPalette(minimap, palette);
    },
    "3do": async ({ game, copy, palette, side, work }) =>
      renderModel(await readTexturedModel(game, copy, palette, work), side),
  } satisfies Record<string, ThumbnailRenderer>),
);

/** The first of an animation's largest frames, since many start as a speck. */
export async function entryThumbnail(
  contents: ByteSource,
  { frames }: GafEntry,
  palette: Palette,
): Promise<Picture | undefined> {
  const largest = frames.toSorted((a, b) => b.width * b.height - a.width * a.height).at(0);
  return largest && decodeGafFrame(contents, largest, palette, previewStep(largest));
}

async function firstAnimation({
  copy: { file },
  palette,
  work,
}: ThumbnailRequest): Promise<Picture | undefined> {
  const first = (await gafListing(file, work)).find(({ frameCount }) => frameCount > 0);
  return first && entryThumbnail(gafContents(file, work), await readAnimation(file, first, work), palette);
}
