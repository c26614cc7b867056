// Header  u32 version, → preview, tile count, → tiles, columns, rows, → tile layout
// The cells follow the layout, four to a tile, each starting with its height.
import { assetCursor, repeat, tableAt, unsupportedVersion } from "../asset-cursor.ts";
import type { IndexedPicture } from "../picture.ts";
import { readHeights, readTerrain, requireMapSize, type Terrain } from "./terrain.ts";

export const SCT_PREVIEW_SIDE = 128;

/** A piece of ground for the map editor. */
export interface MapSection {
  /** In cells of 16 pixels. */
  width: number;
  height: number;
  /** One for each cell, row by row. */
  heights: Uint8Array<ArrayBuffer>;
  minimap: IndexedPicture;
  terrain: Terrain;
}

export function parseSct(bytes: Uint8Array): MapSection {
  const file = assetCursor(bytes, "an SCT", 28);
  const [version, previewOffset, tileCount, tilesOffset, columns, rows, layoutOffset] = repeat(7, () =>
    file.u32(),
  );
  if (version !== 2 && version !== 3) throw unsupportedVersion("an SCT", version);
  const [width, height] = [columns * 2, rows * 2];
  requireMapSize(width, height);

  const cellSize = version === 2 ? 8 : 4;
  const cells = tableAt(
    file,
    layoutOffset + columns * rows * 2,
    width * height,
    cellSize,
    "the grid of cells",
  );
  const preview = tableAt(file, previewOffset, SCT_PREVIEW_SIDE, SCT_PREVIEW_SIDE, "the preview");
  return {
    width,
    height,
    heights: readHeights(cells, cellSize),
    minimap: { width: SCT_PREVIEW_SIDE, height: SCT_PREVIEW_SIDE, indices: new Uint8Array(preview.data) },
    terrain: readTerrain(file, { columns, rows, layoutOffset, tileCount, tilesOffset }),
  };
}
