import { decodeGafFrame } from "../../assets/gaf-frame.ts";
import { parseGaf, type Gaf, type GafEntry } from "../../assets/gaf.ts";
import { ASSET_LIMITS, requireWithin } from "../../assets/limits.ts";
import type { Palette } from "../../assets/palette.ts";
import type { Picture } from "../../assets/picture.ts";
import { groupBy, sumOf } from "../../bytes/collections.ts";
import { foldCase } from "../../bytes/text.ts";
import type { GameFile } from "../../hapi/archive.ts";
import { quietly, type Work } from "../../hapi/runner.ts";
import type { MergedFiles } from "../../layering/merged-files.ts";
import type { Copy } from "../../layering/source.ts";
import { filesUnder } from "../folder-listing.ts";
import { parsing, unlessBad } from "./preview-files.ts";

const MOST_TEAMS = 10;
const MOST_KEPT_BYTES = 32 * 1024 * 1024;

export interface TexturePlace {
  copy: Copy;
  entry: GafEntry;
}

export interface Texture {
  copy: Copy;
  /** One, or one for each team. */
  pictures: Picture[];
}

const directories = new WeakMap<GameFile, Gaf>();
const indexes = new WeakMap<MergedFiles, Map<string, TexturePlace>>();
/** The next model mostly uses the same few files as the last. The most recently used is last. */
const keptBytes = new Map<GameFile, Uint8Array>();

/** Every entry of `textures/*.gaf` by its name in lower case. Of two with one name, the first listed is taken. */
export async function textureIndex(files: MergedFiles, work: Work): Promise<Map<string, TexturePlace>> {
  const known = indexes.get(files);
  if (known) return known;
  const index = new Map<string, TexturePlace>();
  const gafs = filesUnder(files.sorted, "textures/").filter(({ key }) => /^textures\/[^/]*\.gaf$/.test(key));
  for (const copy of files.inListingOrder(gafs.map(({ copies }) => copies[0]))) {
    const gaf =
      directories.get(copy.file) ?? (await unlessBad(async () => parseGaf(await bytesOf(copy.file, work))));
    if (gaf) directories.set(copy.file, gaf);
    for (const entry of gaf?.entries ?? []) {
      const name = foldCase(entry.name);
      if (entry.frames.length > 0 && !index.has(name)) index.set(name, { copy, entry });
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
  const wanted = names.flatMap((name) => {
    const place = searched.find((index) => index.has(name))?.get(name);
    if (!place) return [];
    const isTeamColoured = foldCase(place.copy.file.path) === "textures/logos.gaf";
    return [{ name, copy: place.copy, frames: place.entry.frames.slice(0, isTeamColoured ? MOST_TEAMS : 1) }];
  });
  const pixels = sumOf(
    wanted.flatMap(({ frames }) => frames),
    ({ width, height }) => width * height,
  );
  requireWithin(pixels, ASSET_LIMITS.modelTexturePixels, "pixels of textures");

  const textures = new Map<string, Texture>();
  for (const [copy, inFile] of groupBy(wanted, (each) => each.copy)) {
    const bytes = await bytesOf(copy.file, work);
    for (const { name, frames } of inFile) {
      const pictures = await unlessBad(() => frames.map((frame) => decodeGafFrame(bytes, frame, palette)));
      if (pictures?.every(({ rgba }) => rgba.length > 0)) textures.set(name, { copy, pictures });
      await work.job.pause();
    }
  }
  return textures;
}

async function bytesOf(file: GameFile, work: Work): Promise<Uint8Array> {
  const bytes = keptBytes.get(file) ?? (await parsing((whole) => whole)(file, quietly(work)));
  keptBytes.delete(file);
  keptBytes.set(file, bytes);
  for (const oldest of keptBytes.keys()) {
    if (sumOf(keptBytes.keys(), ({ size }) => size) <= MOST_KEPT_BYTES) break;
    keptBytes.delete(oldest);
  }
  return bytes;
}
