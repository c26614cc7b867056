import { expect, it } from "vitest";
import { layOut, paddedText, patched, u16, u32 } from "../../dev/testing/asset-files.ts";
import { greyPalette } from "../pal/palette.ts";
import { meshModel, modelTextures } from "./model-mesh.ts";
import { parseModel } from "./model.ts";

const fixed = (...values: number[]) => u32(...values.map((value) => value * 65536));
const face = (colour: number, corners: number, texture: number, flags: number) =>
  u32(colour, corners, 0, 300, texture, 7, 7, flags);

const MODEL = layOut({
  0: [u32(1, 4, 5, 0), fixed(0, 0, 0), u32(200, 0, 240, 320, 0, 60)],
  60: [u32(1, 0, 0, -1), fixed(1.5, 2, -3), u32(210, 0, 0, 0, 120, 0)],
  120: [u32(1, 0, 0, -1), fixed(0, 0, 0), u32(220, 0, 0xffffff, 0, 0, 0)],
  200: [paddedText("base", 10), paddedText("gun", 10), paddedText("flare", 10), paddedText("Plate", 10)],
  // A wall on the nose, from its top left as seen from the front.
  240: [fixed(-1, 2, -5, 1, 2, -5, 1, 0, -5, -1, 0, -5)],
  300: [u16(0, 1, 2, 3)],
  // The ground plate, a texture with junk flags, a flat colour, an invisible face and a line.
  320: [face(1, 4, 0, 1), face(2, 4, 230, 0x77), face(3, 3, 0, 1), face(4, 4, 0, 2), face(5, 2, 0, 1)],
});

it("reads the tree of pieces", () => {
  const model = parseModel(MODEL);
  expect(model.pieces).toMatchObject([
    { name: "base", parent: -1 },
    { name: "gun", parent: 0, offset: [1.5, 2, -3] },
    { name: "flare", parent: 0 },
  ]);
  expect(modelTextures(model)).toEqual(["plate"]);
});

it("turns visible faces into outward triangles in WebGL's axes", () => {
  const [base, gun] = meshModel(parseModel(MODEL), greyPalette());
  const [textured, flat] = base.groups;
  expect(base.groups.map((group) => group.texture)).toEqual(["plate", undefined]);
  expect([...textured.positions]).toEqual([-1, 2, 5, 1, 0, 5, 1, 2, 5, -1, 2, 5, -1, 0, 5, 1, 0, 5]);
  expect([...textured.uvs]).toEqual([0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1]);
  expect([...textured.normals.subarray(0, 3)]).toEqual([0, 0, 1]);
  expect(textured.colours[0]).toBe(209);
  expect([...flat.colours]).toEqual(Array(9).fill(3));
  expect(gun.offset).toEqual([1.5, 2, 3]);
});

it.each([
  ["loop at byte 60", patched(MODEL, 168, u32(60))],
  ["uses vertex 4, and the piece has 4", patched(MODEL, 300, u16(4))],
  ["a list of vertices", patched(MODEL, 4, u32(-1))],
  [
    "corners or more; the limit is 400,000",
    layOut({
      0: [u32(1, 1, 100, -1, 0, 0, 0, 0, 0, 300, 20_000, 0, 0)],
      20_000: Array<Uint8Array>(100).fill(face(0, 5000, 0, 1)),
    }),
  ],
])("refuses a 3DO: %s", (cause, bytes) => {
  expect(() => parseModel(bytes)).toThrow(cause);
});
