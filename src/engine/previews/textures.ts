import { ignoringBadInput } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { decodeGafFrame } from "../../formats/gaf/gaf-frame.ts";
import { pixelsToPaint } from "../../formats/gaf/gaf-work.ts";
import { ASSET_LIMITS, requireWithin } from "../../formats/limits.ts";
import type { Palette } from "../../formats/pal/palette.ts";
import type { Picture } from "../../formats/picture.ts";
import { gafContents } from "../../game/gaf-files.ts";
import { textureIndex, type TexturePlace } from "../../game/texture-index.ts";
import type { Work } from "../../jobs/work.ts";
import type { MergedFiles } from "../../layering/merged-files.ts";
import type { Copy } from "../../layering/source.ts";
import { readAnimation } from "./preview-files.ts";

const MAX_TEAMS = 10;

export interface Texture {
  copy: Copy;
  /** One, or one for each team. */
  pictures: Picture[];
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
    const teams = foldCase(copy.file.path) === "textures/logos.gaf" ? MAX_TEAMS : 1;
    const { frames = [] } =
      (await ignoringBadInput(() => readAnimation(copy.file, entry, work, teams))) ?? {};
    const contents = gafContents(copy.file, work);
    pixels += await pixelsToPaint(contents, frames, ASSET_LIMITS.modelTexturePixels);
    requireWithin(pixels, ASSET_LIMITS.modelTexturePixels, "pixels of textures or more");
    const pictures = await ignoringBadInput(() =>
      Promise.all(frames.map((frame) => decodeGafFrame(contents, frame, palette))),
    );
    if (pictures?.length && pictures.every(({ rgba }) => rgba.length > 0))
      textures.set(name, { copy, pictures });
  }
  return textures;
}
