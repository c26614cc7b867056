import type { Cursor } from "../../bytes/cursor.ts";
import { HpiError } from "../../bytes/error.ts";
import { tableAt } from "../asset-cursor.ts";
import { ASSET_LIMITS, requireWithin } from "../limits.ts";
import type { Palette } from "../pal/palette.ts";
import { clearPicture, paintPixel, type Picture, type Size } from "../picture.ts";

export const CELL_SIDE = 16;
export const TILE_SIDE = 32;
export const TILE_SIZE = TILE_SIDE * TILE_SIDE;

/** The ground of a map or an editor section, as a grid of tiles. */
export interface Terrain {
  columns: number;
  rows: number;
  /** A tile number for each place, row by row. */
  layout: Uint16Array<ArrayBuffer>;
  /** 32 × 32 palette indices for each tile. A view of the file. */
  tiles: Uint8Array;
}

interface TerrainPlace {
  columns: number;
  rows: number;
  layoutOffset: number;
  tileCount: number;
  tilesOffset: number;
}

/** In map pixels. */
export interface Region extends Size {
  left: number;
  top: number;
}

/** The sides are in cells. */
export function requireMapSize(width: number, height: number): void {
  if (Math.min(width, height) < 2) throw new HpiError("damaged", `its size is ${width} × ${height} cells`);
  requireWithin(Math.max(width, height), ASSET_LIMITS.mapSide, "cells along one side");
}

export function readTerrain(file: Cursor, place: TerrainPlace): Terrain {
  const { columns, rows, tileCount } = place;
  requireWithin(tileCount, ASSET_LIMITS.mapTiles, "tiles");
  const tiles = tableAt(file, place.tilesOffset, tileCount, TILE_SIZE, "the set of tiles").data;
  const layout = readU16Grid(tableAt(file, place.layoutOffset, columns * rows, 2, "the layout of tiles"), 2);
  const stray = layout.find((tile) => tile >= tileCount);
  if (stray !== undefined) throw file.error(`it uses tile ${stray}, and has only ${tileCount}`);
  return { columns, rows, layout, tiles };
}

/** The u16 at `offset` in each record. */
export function readU16Grid({ data }: Cursor, recordSize: number, offset = 0): Uint16Array<ArrayBuffer> {
  const grid = new Uint16Array(data.length / recordSize);
  for (let index = 0, from = offset; index < grid.length; index++, from += recordSize) {
    grid[index] = data[from] | (data[from + 1] << 8);
  }
  return grid;
}

/** The first byte of each record. */
export function readHeights({ data }: Cursor, recordSize: number): Uint8Array<ArrayBuffer> {
  const heights = new Uint8Array(data.length / recordSize);
  for (let index = 0; index < heights.length; index++) heights[index] = data[index * recordSize];
  return heights;
}

/** Paints every `step`th pixel of a region, so the cost follows the picture. Off the map it stays clear. */
export function paintTerrain(terrain: Terrain, palette: Palette, region: Region, step = 1): Picture {
  const { columns, rows, layout, tiles } = terrain;
  const picture = clearPicture(Math.ceil(region.width / step), Math.ceil(region.height / step));
  for (let y = 0; y < picture.height; y++) {
    const mapY = Math.floor(region.top + y * step);
    if (mapY < 0 || mapY >= rows * TILE_SIDE) continue;
    const layoutRow = Math.floor(mapY / TILE_SIDE) * columns;
    const tileRow = (mapY % TILE_SIDE) * TILE_SIDE;
    for (let x = 0; x < picture.width; x++) {
      const mapX = Math.floor(region.left + x * step);
      if (mapX < 0 || mapX >= columns * TILE_SIDE) continue;
      const tile = layout[layoutRow + Math.floor(mapX / TILE_SIDE)];
      const index = tiles[tile * TILE_SIZE + tileRow + (mapX % TILE_SIDE)];
      paintPixel(picture.rgba, y * picture.width + x, palette, index);
    }
  }
  return picture;
}
