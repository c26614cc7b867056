import { foldCase } from "../../bytes/letter-case.ts";
import { groupBy, sumOf } from "../../collections/collections.ts";
import type { Palette } from "../pal/palette.ts";
import type { Model, ModelFace, ModelPiece, Vector } from "./model.ts";

/** What the game paints where a texture is missing. */
const MISSING_TEXTURE_COLOUR = 209;
const CORNER_UVS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** A piece in WebGL's axes: Y is up and the nose points to +Z. */
export interface PieceMesh {
  name: string;
  /** An index into the list of pieces, or -1. */
  parent: number;
  /** From the parent's origin. */
  offset: Vector;
  groups: TriangleGroup[];
}

/** Unindexed triangles, counter-clockwise from outside. */
export interface TriangleGroup {
  /** In lower case. Absent from the group of flat-coloured faces. */
  texture?: string;
  positions: Float32Array<ArrayBuffer>;
  normals: Float32Array<ArrayBuffer>;
  /** (0, 0) is the texture's top left, as in glTF: upload it without flipping. */
  uvs: Float32Array<ArrayBuffer>;
  /** sRGB bytes. In a textured group, what to show if the texture is missing. */
  colours: Uint8Array<ArrayBuffer>;
}

/** The visible faces of each piece, in the order of `model.pieces`. */
export function meshModel(model: Model, palette: Palette): PieceMesh[] {
  return model.pieces.map((piece, pieceIndex) => {
    const groundPlate = pieceIndex === 0 ? model.selectionFace : -1;
    const visible = piece.faces.filter((face, index) => index !== groundPlate && isVisible(face));
    const byTexture = groupBy(visible, (face) => face.texture && foldCase(face.texture));
    return {
      name: piece.name,
      parent: piece.parent,
      offset: toWebGl(piece.offset),
      groups: Array.from(byTexture, ([texture, faces]) => ({
        texture,
        ...triangulate(piece, faces, palette),
      })),
    };
  });
}

/** Each texture that the model uses, once and in lower case. */
export function modelTextures(model: Model): string[] {
  const faces = model.pieces.flatMap((piece) => piece.faces);
  return [...new Set(faces.flatMap(({ texture }) => (texture ? [foldCase(texture)] : [])))];
}

function isVisible({ corners, texture, colour }: ModelFace): boolean {
  return corners.length >= 3 && (texture ?? colour) !== undefined;
}

function triangulate({ vertices }: ModelPiece, faces: ModelFace[], palette: Palette): TriangleGroup {
  const count = sumOf(faces, (face) => (face.corners.length - 2) * 3);
  const group = {
    positions: new Float32Array(count * 3),
    normals: new Float32Array(count * 3),
    uvs: new Float32Array(count * 2),
    colours: new Uint8Array(count * 3),
  };
  let written = 0;
  for (const { corners, colour = MISSING_TEXTURE_COLOUR } of faces) {
    const points = corners.map((corner) => toWebGl(vertices.subarray(corner * 3)));
    const normal = outwardNormal(points);
    const rgb = palette.subarray(colour * 3, colour * 3 + 3);
    for (let last = 2; last < points.length; last++) {
      // Stored corners run clockwise, so the fan takes them backwards.
      for (const corner of [0, last, last - 1]) {
        group.positions.set(points[corner], written * 3);
        group.normals.set(normal, written * 3);
        group.uvs.set(CORNER_UVS[corner % 4], written * 2);
        group.colours.set(rgb, written++ * 3);
      }
    }
  }
  return group;
}

function toWebGl([x, y, z]: Vector | Float32Array): Vector {
  return [x, y, 0 - z];
}

/** Newell's method on clockwise corners, which copes with bent faces and repeated corners. */
function outwardNormal(points: Vector[]): Vector {
  let [x, y, z] = [0, 0, 0];
  points.forEach((a, index) => {
    const b = points[(index + 1) % points.length];
    x += (b[1] - a[1]) * (a[2] + b[2]);
    y += (b[2] - a[2]) * (a[0] + b[0]);
    z += (b[0] - a[0]) * (a[1] + b[1]);
  });
  const length = Math.hypot(x, y, z);
  return length > 0 ? [x / length, y / length, z / length] : [0, 1, 0];
}
