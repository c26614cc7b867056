import { meshModel, type TriangleGroup } from "../../assets/model-mesh.ts";
import type { Model } from "../../assets/model.ts";
import { greyPalette } from "../../assets/palette.ts";
import type { IndexedPicture } from "../../assets/picture.ts";
import { relight, shade } from "./colours.ts";
import { clouds, dither, draw, sample } from "./drawing.ts";
import { textureFor } from "./textures.ts";

const [YAW, PITCH] = [-0.6, 0.42];
const SUN = [-0.35, 0.65, 0.67];

interface Triangle {
  group: TriangleGroup;
  /** The first of its three vertices in the group. */
  first: number;
  /** Right, up and towards the viewer. */
  points: number[][];
}

/** The model from the front and above, at dusk. */
export function portrait(model: Model, side: number, player = 0): IndexedPicture {
  const picture = backdrop(side);
  const depths = new Float32Array(side * side).fill(-Infinity);
  const triangles = viewedTriangles(model);
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => {
    const values = triangles.flatMap(({ points }) => points.map((point) => point[axis]));
    return [Math.min(...values), Math.max(...values)];
  });
  const scale = (side * 0.86) / Math.max(right - left, top - bottom);

  for (const { group, first, points } of triangles) {
    const xs = points.map(([x]) => side / 2 + (x - (left + right) / 2) * scale);
    const ys = points.map(([, y]) => side * 0.53 - (y - (bottom + top) / 2) * scale);
    const edge = (from: number, to: number, x: number, y: number): number =>
      (xs[to] - xs[from]) * (y - ys[from]) - (ys[to] - ys[from]) * (x - xs[from]);
    const area = edge(0, 1, xs[2], ys[2]);
    if (area >= 0) continue;
    const light = 0.5 + 0.65 * Math.max(0, dot(turn(group.normals.subarray(first * 3)), SUN));
    const texture = group.texture && textureFor(group.texture, player);
    const [us, vs] = [0, 1].map((axis) => points.map((_, corner) => group.uvs[(first + corner) * 2 + axis]));
    const zs = points.map(([, , z]) => z);

    for (let y = Math.ceil(Math.min(...ys)); y <= Math.max(...ys); y++) {
      for (let x = Math.ceil(Math.min(...xs)); x <= Math.max(...xs); x++) {
        const weights = [edge(1, 2, x, y) / area, edge(2, 0, x, y) / area, edge(0, 1, x, y) / area];
        const pixel = y * side + x;
        if (weights.some((weight) => weight < 0) || dot(weights, zs) < depths[pixel]) continue;
        depths[pixel] = dot(weights, zs);
        const index = texture
          ? sample(texture, dot(weights, us), dot(weights, vs))
          : group.colours[first * 3];
        picture.indices[pixel] = relight(index, light);
      }
    }
  }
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

function viewedTriangles(model: Model): Triangle[] {
  const origins: number[][] = [];
  // In the grey palette a colour's red is its index.
  return meshModel(model, greyPalette()).flatMap(({ parent, offset, groups }) => {
    const origin = offset.map((value, axis) => value + (parent < 0 ? 0 : origins[parent][axis]));
    origins.push(origin);
    return groups.flatMap((group) =>
      Array.from({ length: group.positions.length / 9 }, (_, triangle) => {
        const first = triangle * 3;
        const pointAt = (vertex: number): number[] =>
          turn(origin.map((value, axis) => value + group.positions[vertex * 3 + axis]));
        return { group, first, points: [first, first + 1, first + 2].map(pointAt) };
      }),
    );
  });
}

function turn([x, y, z]: Iterable<number>): number[] {
  const depth = z * Math.cos(YAW) - x * Math.sin(YAW);
  return [
    x * Math.cos(YAW) + z * Math.sin(YAW),
    y * Math.cos(PITCH) - depth * Math.sin(PITCH),
    y * Math.sin(PITCH) + depth * Math.cos(PITCH),
  ];
}

function dot(a: number[], b: number[]): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
