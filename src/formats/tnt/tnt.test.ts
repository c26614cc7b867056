import { expect, it } from "vitest";
import { memorySource } from "../../bytes/source.ts";
import { placedFeatures } from "../../dev/testing/asset-readers.ts";
import { layOut, paddedText, patched, redRows, u16, u32, u8 } from "../../dev/testing/asset-files.ts";
import { greyPalette } from "../pal/palette.ts";
import { paintTerrain } from "./terrain.ts";
import { parseTnt, readTntFeatureNames } from "./tnt.ts";

const NAMES = [u32(0), paddedText("Tree", 128), u32(1), paddedText("Rock", 128)];

/** 4 × 12 cells, of which the game shows 32 × 64 pixels. */
const MAP = layOut({
  0: [u32(0x2000, 4, 12, 64, 100, 1000, 2, 2, 300, 55, 4000, 1)],
  64: [u16(0, 1, 1, 0)],
  100: Array.from({ length: 48 }, (_, cell) =>
    u8(cell, ...u16([0xfffc, 0xfffe, 0, 2, 0xffff, 1][cell] ?? 0xffff), 0),
  ),
  300: NAMES,
  1000: [new Uint8Array(1024).fill(7), Uint8Array.from({ length: 1024 }, (_, at) => at % 100)],
  4000: [
    u32(252, 256),
    Uint8Array.from({ length: 252 * 256 }, (_, at) => (at % 252 < 126 ? at / 252 : 0x64)),
  ],
});

it("reads a TA map", () => {
  const map = parseTnt(MAP);
  expect(map).toMatchObject({
    game: "ta",
    width: 4,
    height: 12,
    seaLevel: 55,
    minimap: { width: 126, height: 252 },
  });
  expect([...map.heights]).toEqual([...Array(48).keys()]);
  expect([...map.minimap!.indices.subarray(125, 127)]).toEqual([0, 1]);
  expect([...placedFeatures(map)]).toEqual([
    { name: "Tree", column: 2, row: 0 },
    { name: "Rock", column: 1, row: 1 },
  ]);
  expect(parseTnt(patched(MAP, 44, u32(0))).minimap).toBeUndefined();
});

it("paints a region across tiles, and leaves what is off the map clear", () => {
  const paint = (left: number, top: number, side: number, step: number) =>
    redRows(
      paintTerrain(parseTnt(MAP).terrain!, greyPalette(), { left, top, width: side, height: side }, step),
    );
  expect(paint(31, 31, 2, 1)).toEqual(["7 92", "31 7"]);
  expect(paint(2, -31, 96, 32)).toEqual([". . .", "7 34 .", "34 7 ."]);
});

it("reads a Kingdoms map", () => {
  const map = parseTnt(
    layOut({
      0: [u32(0x4000, 2, 2, 30, 60, 70, 100, 2, 0, 0, 0, 80, 0)],
      60: [u8(1, 2, 3, 4)],
      70: [u16(0xff00, 0xffff, 1, 0xffff)],
      80: [u32(2, 1), u8(5, 6)],
      100: NAMES,
    }),
  );
  expect(map).toMatchObject({
    seaLevel: 30,
    heights: u8(1, 2, 3, 4),
    minimap: { width: 2, indices: u8(5, 6) },
  });
  expect([...placedFeatures(map)]).toEqual([{ name: "Rock", column: 0, row: 1 }]);
});

it("reads feature names from two small ranges", async () => {
  const ranges: number[][] = [];
  const read = (offset: number, length: number) => {
    ranges.push([offset, length]);
    return memorySource(MAP).read(offset, length);
  };
  expect(await readTntFeatureNames({ size: MAP.length, read })).toEqual(["Tree", "Rock"]);
  expect(ranges.flat()).toEqual([0, 48, 300, 264]);
  await expect(readTntFeatureNames(memorySource(MAP.subarray(0, 400)))).rejects.toThrow("cut short");
});

it.each([
  ["version 0x1020", patched(MAP, 0, u32(0x1020))],
  ["cells along one side", patched(MAP, 4, u32(100_000))],
  ["its size is 0 × 12", patched(MAP, 4, u32(0))],
  ["uses tile 2, and has only 2", patched(MAP, 64, u16(2))],
  ["the minimap", MAP.subarray(0, -1)],
])("refuses a TNT: %s", (cause, bytes) => {
  expect(() => parseTnt(bytes)).toThrow(cause);
});
