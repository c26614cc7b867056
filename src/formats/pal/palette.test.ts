import { expect, it } from "vitest";
import { layOut, u8 } from "../../dev/testing/asset-files.ts";
import { applyPalette } from "../picture.ts";
import { parsePalette } from "./palette.ts";

it("takes no alpha from a palette's fourth byte", () => {
  const palette = parsePalette(layOut({ 4: [u8(1, 2, 3, 4)], 1020: [u8(5, 6, 7, 0)] }));
  const { rgba } = applyPalette({ width: 3, height: 1, indices: u8(0, 1, 255) }, palette);
  expect([...rgba]).toEqual([0, 0, 0, 255, 1, 2, 3, 255, 5, 6, 7, 255]);
});

it("refuses a palette that is too short", () => {
  expect(() => parsePalette(new Uint8Array(768))).toThrow(
    "it has 768 bytes, and a palette needs at least 1024",
  );
});
