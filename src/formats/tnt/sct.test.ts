import { expect, it } from "vitest";
import { layOut, u16, u32, u8 } from "../../dev/testing/asset-files.ts";
import { parseSct } from "./sct.ts";

it.each([
  [2, 8],
  [3, 4],
])("reads a section of version %i, with cells of %i bytes", (version, cellSize) => {
  const cells = [10, 20, 30, 40].map((height) => new Uint8Array(cellSize).fill(height, 0, 1));
  const section = parseSct(
    layOut({
      0: [u32(version, 3000, 2, 100, 1, 1, 28), u16(1), ...cells],
      1124: [u8(77)],
      3000: [new Uint8Array(128 * 128).fill(5)],
    }),
  );
  expect(section).toMatchObject({ width: 2, height: 2, heights: u8(10, 20, 30, 40) });
  expect([section.terrain.layout[0], section.terrain.tiles[1024], section.minimap.indices[0]]).toEqual([
    1, 77, 5,
  ]);
});
