import { meshModel } from "../../../formats/3do/model-mesh.ts";
import { rasterModel } from "../../../formats/3do/model-raster.ts";
import type { Model } from "../../../formats/3do/model.ts";
import { greyPalette } from "../../../formats/pal/palette.ts";
import type { IndexedPicture } from "../../../formats/picture.ts";
import { relight, shade } from "./colours.ts";
import { clouds, dither, draw, sample } from "./drawing.ts";
import { textureFor } from "./textures.ts";

/** The model from the front and above, at dusk. */
export function portrait(model: Model, side: number, player = 0): IndexedPicture {
  const picture = backdrop(side);
  // In the grey palette a colour's red is its index.
  rasterModel(meshModel(model, greyPalette()), side, 0.86).forEach((fragment, pixel) => {
    if (!fragment) return;
    const { group, vertex, u, v, light } = fragment;
    const index = group.texture ? sample(textureFor(group.texture, player), u, v) : group.colours[vertex * 3];
    picture.indices[pixel] = relight(index, light);
  });
  return picture;
}

function backdrop(side: number): IndexedPicture {
  return draw(side, side, (x, y) => {
    const [across, down] = [x / side, y / side];
    if (down < 0.36 + clouds(across * 4, 3) * 0.12) return shade("sky", 0.25 + down * 1.9 + dither(x, y));
    if (down < 0.44) return shade("sky", 0.26);
    const shadow = Math.max(0, 1 - Math.hypot((across - 0.53) / 0.46, (down - 0.78) / 0.2));
    return shade("sand", 0.12 + down * 0.3 - shadow * 0.5 + dither(x, y));
  });
}
