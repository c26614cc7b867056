// Where a script's moves and turns put the pieces, in pixels and WebGL's axes: the nose is +Z and the left side +X.
import type { PieceMesh } from "../../formats/3do/model-mesh.ts";
import { MODEL_UNITS_PER_PIXEL, type Vector } from "../../formats/3do/model.ts";
import type { PieceMotion } from "./piece-motion.ts";

export const RADIANS_PER_UNIT = (2 * Math.PI) / 65_536;

export type Skeleton = readonly Pick<PieceMesh, "name" | "parent" | "offset">[];

export interface PiecePose {
  /** Added to its offset from its parent. */
  shift: Vector;
  /** Right-handed radians. Z applies first, then X, then Y. */
  turn: Vector;
  isHidden: boolean;
}

const AT_REST: PiecePose = { shift: [0, 0, 0], turn: [0, 0, 0], isHidden: false };

export function poseOf(motion: PieceMotion | undefined): PiecePose {
  if (!motion) return AT_REST;
  const [x, y, z] = motion.axes;
  return {
    shift: [0 - x.position, y.position, z.position].map((each) => each / MODEL_UNITS_PER_PIXEL) as Vector,
    turn: [x.angle, y.angle, 0 - z.angle].map((each) => each * RADIANS_PER_UNIT) as Vector,
    isHidden: motion.isHidden,
  };
}

/** From a piece's own space to the model's. */
export function placePoint(
  skeleton: Skeleton,
  poseAt: (piece: number) => PiecePose,
  piece: number,
  point: Vector,
): Vector {
  let placed: Vector = [...point];
  for (let index = piece; index >= 0; index = skeleton[index].parent) {
    const [{ shift, turn }, { offset }] = [poseAt(index), skeleton[index]];
    for (const axis of [2, 0, 1]) {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      const [cos, sin] = [Math.cos(turn[axis]), Math.sin(turn[axis])];
      [placed[u], placed[v]] = [placed[u] * cos - placed[v] * sin, placed[u] * sin + placed[v] * cos];
    }
    placed = placed.map((value, axis) => value + offset[axis] + shift[axis]) as Vector;
  }
  return placed;
}
