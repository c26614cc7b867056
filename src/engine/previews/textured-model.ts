import { sumOf } from "../../collections/collections.ts";
import { meshModel, type PieceMesh } from "../../formats/3do/model-mesh.ts";
import { rasterModel } from "../../formats/3do/model-raster.ts";
import { parseModel, type Model } from "../../formats/3do/model.ts";
import { ASSET_LIMITS, requireWithin } from "../../formats/limits.ts";
import type { Palette } from "../../formats/pal/palette.ts";
import { clearPicture, type Picture } from "../../formats/picture.ts";
import type { Work } from "../../jobs/work.ts";
import { filesOf } from "../../layering/merged-files.ts";
import type { MountedGame } from "../../layering/mount-game.ts";
import type { Copy } from "../../layering/source.ts";
import { fileParser } from "./preview-files.ts";
import { readTextures, type Texture } from "./textures.ts";

export interface TexturedModel {
  model: Model;
  pieces: PieceMesh[];
  textures: Map<string, Texture>;
  missing: string[];
}

export async function readTexturedModel(
  { files }: MountedGame,
  { file, source }: Copy,
  palette: Palette,
  work: Work,
): Promise<TexturedModel> {
  const model = await fileParser(parseModel)(file, work);
  const pieces = meshModel(model, palette);
  requireWithin(
    sumOf(pieces, ({ groups }) => groups.length),
    ASSET_LIMITS.modelMeshes,
    "textures, counted piece by piece",
  );
  const names = [
    ...new Set(pieces.flatMap(({ groups }) => groups.flatMap(({ texture }) => texture ?? []))),
  ].sort();
  // An archive that is not mounted may bring its own textures.
  const places = files.sources.includes(source) ? [files] : [files, filesOf(source)];
  const textures = await readTextures(names, places, palette, work);
  return { model, pieces, textures, missing: names.filter((name) => !textures.has(name)) };
}

/** A still picture, on a clear ground. */
export function renderModel({ pieces, textures }: TexturedModel, side: number): Picture {
  const picture = clearPicture(side, side);
  rasterModel(pieces, side, 0.94).forEach((fragment, pixel) => {
    if (!fragment) return;
    const { group, vertex, u, v, light } = fragment;
    const texture = textures.get(group.texture ?? "")?.pictures[0];
    const [colours, from] = texture
      ? [texture.rgba, texelAt(texture, u, v) * 4]
      : [group.colours, vertex * 3];
    for (let channel = 0; channel < 3; channel++)
      picture.rgba[pixel * 4 + channel] = colours[from + channel] * light;
    picture.rgba[pixel * 4 + 3] = 255;
  });
  return picture;
}

function texelAt({ width, height }: Picture, u: number, v: number): number {
  return Math.min(Math.floor(v * height), height - 1) * width + Math.min(Math.floor(u * width), width - 1);
}
