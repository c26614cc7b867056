// Pictures from outside, as what a path of the game needs.
import { fitPicture, type Fit } from "../../art/fit-picture.ts";
import { BUTTON_SIDE, BUTTON_TICKS, buttonStates, toGameColours } from "../../art/game-colours.ts";
import { readPicture } from "../../art/read-picture.ts";
import { HpiError, ignoringBadInput, withPlaceInErrors } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { blobSource, type Bytes } from "../../bytes/source.ts";
import { sumOf } from "../../collections/collections.ts";
import { writeGaf, type EntryDraft, type FrameDraft } from "../../formats/gaf/write-gaf.ts";
import { requireSize } from "../../formats/hapi/limits.ts";
import { ASSET_LIMITS, requireWithin } from "../../formats/limits.ts";
import { parsePcx } from "../../formats/pcx/pcx.ts";
import { writePcx } from "../../formats/pcx/write-pcx.ts";
import {
  applyPalette,
  shrinkPicture,
  type IndexedPicture,
  type Picture,
  type Size,
} from "../../formats/picture.ts";
import { artKindOf, entryNameFor, UNIT_PICTURE_SIDE, type ArtKind } from "../../game/art-paths.ts";
import { buttonArtPaths } from "../../game/button-art.ts";
import { entryDraftsOf } from "../../game/gaf-files.ts";
import { loadGame } from "../../game/loaded-game.ts";
import { textureIndex } from "../../game/texture-index.ts";
import { cacheStore } from "../../jobs/result-cache.ts";
import type { Work } from "../../jobs/work.ts";
import { copyToEdit, putInDraft, type EditedFile } from "../draft/edited-file.ts";
import { choosePalette, requireTruePalette, type PaintRequest } from "../previews/palettes.ts";
import { fileParser } from "../previews/preview-files.ts";
import { readTexturedModel, renderModel } from "../previews/textured-model.ts";
import type { CopyRef, Workspace } from "../workspace.ts";
import { freeEntryName } from "./art-edits.ts";

const TEXTURE_SIDES = [16, 32, 64];
const [MAX_PREVIEWS, PREVIEW_SIDE, RENDER_SIDE] = [6, 384, 288];

export interface PictureImport extends EditedFile, Pick<PaintRequest, "kept"> {
  /** The same for the same `from`, so that they are decoded once. */
  id: string;
  from: { pictures: { name: string; file: Blob }[] } | { model: CopyRef };
  /** In a GAF. By default the entry that is named after the file, or else the only one. */
  place?:
    | { kind: "newEntry" | "button"; name: string }
    | { kind: "entry" | "moreFrames"; entry: number }
    | { kind: "frame"; entry: number; frame: number };
  /** Where the game leaves that open. */
  size?: Size;
  fit?: Fit;
  dither?: boolean;
  /** It starts from nothing, whatever is at its path. */
  isNew?: boolean;
}

export interface ImportPreview {
  kind: ArtKind;
  before: Picture;
  /** The first few. */
  after: Picture[];
  /** Of the first picture as it was given, and as it will be. */
  ownSize: Size;
  size: Size;
  isSizeFixed: boolean;
  /** Sentences on what changes, and on what may go wrong. */
  effect?: string;
  warnings: string[];
}

const lastRead = cacheStore((): { id?: string; pictures?: Picture[] } => ({}));

async function picturesOf(
  workspace: Workspace,
  { id, from, kept }: PictureImport,
  warnings: string[],
  work: Work,
): Promise<Picture[]> {
  if ("model" in from) {
    const { colours } = await choosePalette(workspace.game, kept, work);
    const model = await readTexturedModel(workspace.game, workspace.copy(from.model), colours, work);
    if (model.missing.length > 0)
      warnings.push("Some of the model's textures are not among the files, and are drawn in a flat colour.");
    return [renderModel(model, RENDER_SIDE)];
  }
  const last = lastRead(work);
  if (last.id === id && last.pictures) return last.pictures;
  const pictures: Picture[] = [];
  for (const { name, file } of from.pictures) {
    await withPlaceInErrors({ path: name }, async () => {
      requireSize(file.size, ASSET_LIMITS.wholeFileBytes, "a picture");
      pictures.push(readPicture(await blobSource(file).read(0, file.size)));
      const pixels = sumOf(pictures, ({ width, height }) => width * height);
      requireWithin(pixels, 2 * ASSET_LIMITS.picturePixels, "pixels, together with the pictures before it");
    });
    await work.job.pause();
  }
  Object.assign(last, { id, pictures });
  return pictures;
}

const square = (side: number): Size => ({ width: side, height: side });

function usualSize(kind: ArtKind, own: Size, old?: Size): Size {
  if (kind === "unit picture" || kind === "button")
    return square(kind === "button" ? BUTTON_SIDE : UNIT_PICTURE_SIDE);
  const sideFor = (length: number): number =>
    TEXTURE_SIDES.find((side) => side >= length) ?? Math.max(...TEXTURE_SIDES);
  const { width, height } =
    (kind !== "animation" && old) ||
    (kind === "texture" ? { width: sideFor(own.width), height: sideFor(own.height) } : own);
  return { width, height };
}

/** The entry that the pictures go into, which is added if it is new. */
function entryFor({ path, place }: PictureImport, entries: EntryDraft[]): EntryDraft {
  if (place && "entry" in place) {
    if (place.entry in entries) return entries[place.entry];
    throw new HpiError("not-found", "it no longer has that entry", { path });
  }
  const name = place?.name ?? entryNameFor(path);
  const old =
    entries.find((each) => foldCase(each.name) === foldCase(name)) ??
    (!place && entries.length === 1 ? entries[0] : undefined);
  if (old && place?.kind !== "newEntry") return old;
  return entries[entries.push({ name: freeEntryName(entries, name), frames: [] }) - 1];
}

export async function convertPictures(
  workspace: Workspace,
  request: PictureImport,
  work: Work,
): Promise<ImportPreview & { bytes: Bytes }> {
  const { game } = workspace;
  const { path, place, fit = "crop", dither } = request;
  const ownKind = artKindOf(path, game.profile);
  if (!ownKind || ownKind === "sound")
    throw new HpiError("unsupported", "a picture can only become a PCX or a GAF", { path });
  const warnings: string[] = [];
  const pictures = await picturesOf(workspace, request, warnings, work);
  const palette = await requireTruePalette(game, request.kept, work);
  const old = request.isNew ? undefined : copyToEdit(workspace, request)?.file;
  const isPcx = ownKind === "picture" || ownKind === "unit picture";
  const entries = old && !isPcx ? await entryDraftsOf(old, work) : [];
  const entry = isPcx ? undefined : entryFor(request, entries);
  const kind = place?.kind === "button" ? "button" : ownKind;
  const at =
    place?.kind === "frame"
      ? place.frame
      : place?.kind === "moreFrames"
        ? (entry?.frames.length ?? 0)
        : undefined;

  const oldSize = entry
    ? entry.frames.at(0)
    : old && (await ignoringBadInput(() => fileParser(parsePcx)(old, work)));
  const isSizeFixed = kind === "unit picture" || kind === "button";
  const sizeOf = (own: Size): Size =>
    (!isSizeFixed && request.size) || usualSize(kind, kind === "texture" ? pictures[0] : own, oldSize);
  const fitted = pictures.map((each) => fitPicture(each, sizeOf(each), fit));
  const isWholeButton = kind === "button" && at === undefined && fitted.length === 1;
  const results: IndexedPicture[] = [];
  for (const each of isWholeButton ? buttonStates(fitted[0]) : fitted) {
    results.push(toGameColours(each, { palette, dither, keepsClear: kind === "animation" }));
    await work.job.pause();
  }

  let effect: string | undefined;
  if (entry) {
    const frames = results.map((each, index) =>
      asFrame(each, kind, entry.frames.at((at ?? 0) + index) ?? entry.frames.at(-1)),
    );
    const count = at === undefined ? entry.frames.length : Number(place?.kind === "frame");
    effect = `${count > 0 ? "This replaces frames of" : "This goes into"} the entry ${entry.name}.${entries.length > 1 ? " The other entries stay as they are." : ""}`;
    entry.frames = entry.frames.toSpliced(at ?? 0, count, ...frames);
    const rival =
      kind === "texture" && (await textureIndex(game.files, work)).get(foldCase(entry.name))?.copy.file.path;
    if (rival && foldCase(rival) !== foldCase(path))
      warnings.push(
        `${rival} has a texture of this name too, and the game takes only one. A new name is safer.`,
      );
  }
  if (kind === "texture" && results[0].width >= 128)
    warnings.push("A texture 128 pixels wide or more may be drawn wrongly on a unit that lacks ZBuffer=1.");
  return {
    kind,
    effect,
    warnings,
    isSizeFixed,
    bytes: entry ? writeGaf(entries) : writePcx(results[0], palette),
    before: shrinkPicture(pictures[0], PREVIEW_SIDE),
    after: results.slice(0, MAX_PREVIEWS).map((each) => applyPalette(each, palette)),
    ownSize: { width: pictures[0].width, height: pictures[0].height },
    size: { width: results[0].width, height: results[0].height },
  };
}

/** It takes the time of the frame that it replaces or follows, and that one's anchor in proportion. */
function asFrame(picture: IndexedPicture, kind: ArtKind, old?: FrameDraft): FrameDraft {
  const ticks = old?.ticks ?? (kind === "animation" ? undefined : BUTTON_TICKS);
  if (kind !== "animation") return { ...picture, ticks };
  const scaled = (anchor: number | undefined, from: number | undefined, to: number): number =>
    Math.round(from ? ((anchor ?? 0) * to) / from : to / 2);
  return {
    ...picture,
    ticks,
    anchorX: scaled(old?.anchorX, old?.width, picture.width),
    anchorY: scaled(old?.anchorY, old?.height, picture.height),
  };
}

export async function previewImport(
  workspace: Workspace,
  request: PictureImport,
  work: Work,
): Promise<ImportPreview & { bytes?: undefined }> {
  return { ...(await convertPictures(workspace, request, work)), bytes: undefined };
}

export function importPictures(
  workspace: Workspace,
  { removing, ...request }: PictureImport & { removing?: string },
  work: Work,
): Promise<void> {
  async function convert(): Promise<{ path: string; bytes: Bytes }[]> {
    const { place } = request;
    const others =
      place?.kind === "button"
        ? await buttonArtPaths(await loadGame(workspace.game, work), place.name, work)
        : [];
    const files: { path: string; bytes: Bytes }[] = [];
    for (const own of [
      request,
      ...others
        .filter((path) => foldCase(path) !== foldCase(request.path))
        .map((path) => ({ ...request, path, ref: undefined })),
    ]) {
      const path = copyToEdit(workspace, own)?.file.path ?? own.path;
      files.push({ path, bytes: (await convertPictures(workspace, own, work)).bytes });
    }
    return files;
  }
  return putInDraft(workspace, convert, removing);
}
