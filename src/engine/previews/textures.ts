import { foldCase } from "../../bytes/text.ts";
import { sumOf } from "../../collections/collections.ts";
import { decodeGafFrame } from "../../formats/gaf/gaf-frame.ts";
import type { GafListing } from "../../formats/gaf/gaf.ts";
import type { Work } from "../../formats/hapi/runner.ts";
import { ASSET_LIMITS, requireWithin } from "../../formats/limits.ts";
import type { Palette } from "../../formats/pal/palette.ts";
import type { Picture } from "../../formats/picture.ts";
import { gafContents, gafListing } from "../../game/gaf-files.ts";
import type { MergedFiles } from "../../layering/merged-files.ts";
import type { Copy } from "../../layering/source.ts";
import { filesUnder } from "../folder-listing.ts";
import { readAnimation, unlessBad } from "./preview-files.ts";

const MOST_TEAMS = 10;

export interface TexturePlace {
  copy: Copy;
  entry: GafListing;
}

export interface Texture {
  copy: Copy;
  /** One, or one for each team. */
  pictures: Picture[];
}

const indexes = new WeakMap<MergedFiles, Map<string, TexturePlace>>();

/** Every entry of `textures/*.gaf` by its name in lower case. Of two with one name, the first listed is taken. */
export async function textureIndex(files: MergedFiles, work: Work): Promise<Map<string, TexturePlace>> {
  const known = indexes.get(files);
  if (known) return known;
  const index = new Map<string, TexturePlace>();
  const gafs = filesUnder(files.sorted, "textures/").filter(({ key }) => /^textures\/[^/]*\.gaf$/.test(key));
  for (const copy of files.inListingOrder(gafs.map(({ copies }) => copies[0]))) {
    for (const entry of (await unlessBad(() => gafListing(copy.file, work))) ?? []) {
      const name = foldCase(entry.name);
      if (entry.frameCount > 0 && !index.has(name)) index.set(name, { copy, entry });
    }
  }
  indexes.set(files, index);
  return index;
}

/** Those of the named textures that can be found and read, looking in each filesystem in turn. */
export async function readTextures(
  names: string[],
  places: MergedFiles[],
  palette: Palette,
  work: Work,
): Promise<Map<string, Texture>> {
  const searched: Map<string, TexturePlace>[] = [];
  for (const files of places) searched.push(await textureIndex(files, work));
  const textures = new Map<string, Texture>();
  let pixels = 0;
  for (const name of names) {
    const { copy, entry } = searched.find((index) => index.has(name))?.get(name) ?? {};
    if (!copy || !entry) continue;
    const teams = foldCase(copy.file.path) === "textures/logos.gaf" ? MOST_TEAMS : 1;
    const { frames = [] } = (await unlessBad(() => readAnimation(copy.file, entry, work, teams))) ?? {};
    pixels += sumOf(frames, ({ width, height }) => width * height);
    requireWithin(pixels, ASSET_LIMITS.modelTexturePixels, "pixels of textures or more");
    const contents = gafContents(copy.file, work);
    const pictures = await unlessBad(() =>
      Promise.all(frames.map((frame) => decodeGafFrame(contents, frame, palette))),
    );
    if (pictures?.length && pictures.every(({ rgba }) => rgba.length > 0))
      textures.set(name, { copy, pictures });
  }
  return textures;
}
