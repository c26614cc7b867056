// A 3DO file: 32-bit fields, with the root piece at 0.
// Piece   version (1; the game takes any), vertex count, face count, selection face, x, y, z, pointer to the name, 0,
//         pointers to the vertices, the faces, the next sibling and the first child (0: none)
// Vertex  x, y, z
// Face    colour, corner count, 0, pointers to u16 vertex numbers and the texture's name, unused × 2, flags
import type { Cursor } from "../../bytes/cursor.ts";
import { distinct, getOrCreate } from "../../collections/collections.ts";
import { assetCursor, repeat, tableAt } from "../asset-cursor.ts";
import { ASSET_LIMITS, requireWithin } from "../limits.ts";

export const MODEL_UNITS_PER_PIXEL = 65_536;
const PIECE_SIZE = 52;
const COLOURED = 1;

export type Vector = [x: number, y: number, z: number];

/** In map pixels and the game's axes: Y is up, the nose points to -Z and the left side is +X. */
export interface Model {
  /** Depth first, so each piece comes after its parent. */
  pieces: ModelPiece[];
  /** The face of the first piece that is the unit's ground plate, or -1. */
  selectionFace: number;
}

export interface ModelPiece {
  name: string;
  /** An index into `pieces`, or -1. */
  parent: number;
  /** From the parent's origin. */
  offset: Vector;
  /** x, y, z for each vertex. */
  vertices: Float32Array<ArrayBuffer>;
  faces: ModelFace[];
}

/** A face with neither texture nor colour is invisible. */
export interface ModelFace {
  /** Vertex numbers. */
  corners: number[];
  /** An entry of any GAF in `textures/`. */
  texture?: string;
  /** A palette index. */
  colour?: number;
}

export function parseModel(bytes: Uint8Array): Model {
  return new ModelReader(assetCursor(bytes, "a 3DO", PIECE_SIZE)).read();
}

class ModelReader {
  private readonly names = new Map<number, string>();
  private readonly totals = { vertices: 0, faces: 0, corners: 0 };

  constructor(private readonly file: Cursor) {}

  read(): Model {
    const pieces: ModelPiece[] = [];
    const seen = new Set<number>();
    const waiting = [{ offset: 0, parent: -1 }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { offset, parent } = next;
      if (seen.has(offset)) throw this.file.error(`its pieces form a loop at byte ${offset}`);
      requireWithin(seen.add(offset).size, ASSET_LIMITS.modelPieces, "pieces or more");
      const record = tableAt(this.file, offset, 1, PIECE_SIZE, "a piece");
      pieces.push(this.readPiece(record, parent));
      const [sibling, child] = [record.u32(), record.u32()];
      if (sibling) waiting.push({ offset: sibling, parent });
      if (child) waiting.push({ offset: child, parent: pieces.length - 1 });
    }
    const selection = this.file.seek(12).u32();
    return { pieces, selectionFace: selection < pieces[0].faces.length ? selection : -1 };
  }

  private readPiece(record: Cursor, parent: number): ModelPiece {
    const [vertexCount, faceCount] = [record.skip(4).u32(), record.u32()];
    const offset: Vector = [coordinate(record.skip(4)), coordinate(record), coordinate(record)];
    const name = this.nameAt(record.u32());
    const vertexTable = tableAt(this.file, record.skip(4).u32(), vertexCount, 12, "a list of vertices");
    const faceTable = tableAt(this.file, record.u32(), faceCount, 32, "a list of faces");
    requireWithin((this.totals.vertices += vertexCount), ASSET_LIMITS.modelVertices, "vertices or more");
    requireWithin((this.totals.faces += faceCount), ASSET_LIMITS.modelFaces, "faces or more");

    const vertices = Float32Array.from({ length: vertexCount * 3 }, () => coordinate(vertexTable));
    const faces = repeat(faceCount, () => this.readFace(faceTable));
    for (const { corners } of faces) {
      const stray = corners.find((corner) => corner >= vertexCount);
      // A face of under three corners is never drawn, and real models have such in pieces with no vertices.
      if (stray === undefined || corners.length < 3) continue;
      throw this.file.error(`a face of "${name}" uses vertex ${stray}, and the piece has ${vertexCount}`);
    }
    return { name, parent, offset, vertices, faces };
  }

  private readFace(record: Cursor): ModelFace {
    const [colour, cornerCount] = [record.u32(), record.u32()];
    const cornerTable = tableAt(this.file, record.skip(4).u32(), cornerCount, 2, "a list of corners");
    const [texture, flags] = [this.nameAt(record.u32()), record.skip(8).u32()];
    requireWithin((this.totals.corners += cornerCount), ASSET_LIMITS.modelCorners, "corners or more");
    const corners = repeat(cornerCount, () => cornerTable.u16());
    // The flags of a textured face are often junk.
    if (texture) return { corners, texture };
    return flags & COLOURED ? { corners, colour: colour & 0xff } : { corners };
  }

  private nameAt(offset: number): string {
    return offset
      ? getOrCreate(this.names, offset, () => this.file.textAt(offset, ASSET_LIMITS.nameBytes))
      : "";
  }
}

function coordinate(record: Cursor): number {
  return record.i32() / MODEL_UNITS_PER_PIXEL;
}

export interface ModelOutline {
  pieces: string[];
  /** Those of the faces that the game draws. */
  textures: string[];
  /** For each textured face that has not four corners, which the game does not draw: its piece. */
  undrawnFaces: string[];
}

/** It makes sure that every table lies in the file, and builds no geometry. */
export function readModelOutline(bytes: Uint8Array): ModelOutline {
  const file = assetCursor(bytes, "a 3DO", PIECE_SIZE);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const at = (offset: number): number => view.getUint32(offset, true);
  const nameAt = (offset: number): string => (offset ? file.textAt(offset, ASSET_LIMITS.nameBytes) : "");
  const [pieces, undrawnFaces, textures] = [new Array<string>(), new Array<string>(), new Set<number>()];
  const seen = new Set<number>();
  let faceTotal = 0;
  for (let waiting = [0], offset; (offset = waiting.pop()) !== undefined;) {
    if (seen.has(offset)) throw file.error(`its pieces form a loop at byte ${offset}`);
    requireWithin(seen.add(offset).size, ASSET_LIMITS.modelPieces, "pieces or more");
    file.require(offset, PIECE_SIZE, "a piece");
    const [vertexCount, faceCount, faces] = [at(offset + 4), at(offset + 8), at(offset + 40)];
    if (vertexCount) file.require(at(offset + 36), vertexCount * 12, "a list of vertices");
    if (faceCount) file.require(faces, faceCount * 32, "a list of faces");
    requireWithin((faceTotal += faceCount), ASSET_LIMITS.modelFaces, "faces or more");
    const name = nameAt(at(offset + 28));
    const groundPlate = offset === 0 ? faces + at(12) * 32 : undefined;
    for (let face = faces; face < faces + faceCount * 32; face += 32) {
      const cornerCount = view.getUint32(face + 4, true);
      const corners = view.getUint32(face + 12, true);
      const texture = view.getUint32(face + 16, true);
      if (cornerCount === 0) throw file.error("a face has no corners");
      file.require(corners, cornerCount * 2, "a list of corners");
      file.require(texture, 1, "a texture's name");
      if (!texture || !bytes[texture] || face === groundPlate || cornerCount < 3) continue;
      if (cornerCount === 4) textures.add(texture);
      else undrawnFaces.push(name);
    }
    pieces.push(name);
    if (at(offset + 44)) waiting.push(at(offset + 44));
    if (at(offset + 48)) waiting.push(at(offset + 48));
  }
  return { pieces, textures: distinct(Array.from(textures, nameAt)), undrawnFaces };
}
