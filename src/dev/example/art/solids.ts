import type { Model, ModelFace, ModelPiece, Vector } from "../../../formats/3do/model.ts";
import { shade } from "./colours.ts";
import type { TextureName } from "./textures.ts";

export interface Solid {
  points: Vector[];
  faces: ModelFace[];
}

export interface Part {
  name: string;
  at: Vector;
  solids: Solid[];
  parts?: Part[];
}

interface Finish {
  /** The size of the top, as a share of the bottom. */
  taper?: number;
  /** How far the top is moved in X and Z. */
  lean?: [x: number, z: number];
  top?: TextureName;
  front?: TextureName;
}

type Outline = [x: number, z: number][];

const SQUARE: Outline = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const OCTAGON: Outline = Array.from({ length: 8 }, (_, corner) => {
  const angle = ((corner - 2.5) * Math.PI) / 4;
  return [Math.cos(angle), Math.sin(angle)];
});

/** `base` is the middle of the underside. */
export function box(base: Vector, size: Vector, texture: TextureName, finish: Finish = {}): Solid {
  return prism(SQUARE, base, size, texture, { top: texture, ...finish });
}

/** Eight sides, with flat-coloured ends. */
export function drum(base: Vector, size: Vector, texture: TextureName, taper = 1): Solid {
  return prism(OCTAGON, base, size, texture, { taper });
}

function prism(
  outline: Outline,
  [x, y, z]: Vector,
  size: Vector,
  texture: TextureName,
  finish: Finish,
): Solid {
  const { taper = 1, lean = [0, 0], top, front = texture } = finish;
  const ring = (level: number, scale: number): Vector[] =>
    outline.map(([across, along]) => [
      x + (across * size[0] * scale) / 2 + lean[0] * level,
      y + size[1] * level,
      z + (along * size[2] * scale) / 2 + lean[1] * level,
    ]);
  const count = outline.length;
  const walls = outline.map((_, side) => {
    const next = (side + 1) % count;
    return { corners: [count + side, count + next, next, side], texture: side === 0 ? front : texture };
  });
  const lid = outline.map((_, corner) => count * 2 - 1 - corner);
  return {
    points: [...ring(0, 1), ...ring(1, taper)],
    faces: [
      ...walls,
      top ? { corners: lid, texture: top } : { corners: lid, colour: shade("steel", 0.6) },
      { corners: outline.map((_, corner) => corner), colour: shade("steel", 0.25) },
    ],
  };
}

/** Once for the right (-1) and once for the left (1). */
export function bothSides<T>(make: (side: number, letter: string) => T): T[] {
  return [make(-1, "r"), make(1, "l")];
}

/** Adds the ground plate, which is `footprint` cells wide. */
export function assemble(root: Part, footprint: number): Model {
  const plate: Solid = {
    points: SQUARE.map(([x, z]) => [x * footprint * 8, 0, z * footprint * 8]),
    faces: [{ corners: [0, 1, 2, 3] }],
  };
  const pieces: ModelPiece[] = [];
  function add({ name, at, solids, parts = [] }: Part, parent: number): void {
    const points: Vector[] = [];
    const faces = solids.flatMap((solid) => {
      const first = points.push(...solid.points) - solid.points.length;
      return solid.faces.map((face) => ({ ...face, corners: face.corners.map((corner) => first + corner) }));
    });
    const index =
      pieces.push({ name, parent, offset: at, vertices: Float32Array.from(points.flat()), faces }) - 1;
    for (const part of parts) add(part, index);
  }
  add({ ...root, solids: [plate, ...root.solids] }, -1);
  return { pieces, selectionFace: 0 };
}
