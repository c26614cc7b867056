import { describe, expect, it } from "vitest";
import { clearPicture } from "../picture.ts";
import { paintHeights, paintWater } from "./map-overlays.ts";
import { groundUnder, heightAt } from "./relief.ts";

const terrain = { columns: 0, rows: 0, layout: new Uint16Array(), tiles: new Uint8Array() };

/** Two cells wide, with one height for each row. */
const slope = (...rows: number[]) => ({
  width: 2,
  height: rows.length,
  heights: Uint8Array.from(rows.flatMap((level) => [level, level])),
  terrain,
});

describe("a map's relief", () => {
  it("runs straight between corners, and level past the edges", () => {
    const relief = { width: 2, height: 2, heights: Uint8Array.of(0, 40, 80, 120) };
    const points = [
      [4, 0],
      [8, 8],
      [-50, -50],
      [99, 99],
    ];
    expect(points.map(([x, z]) => heightAt(relief, x, z))).toEqual([10, 60, 0, 120]);
  });

  it("is drawn half its height further up, unless it has no tiles", () => {
    expect(groundUnder(slope(80, 80), 0, 10)).toBe(50);
    expect(groundUnder(slope(255, 255), 0, 0)).toBe(127.5);
    expect(groundUnder({ ...slope(80, 80), terrain: undefined }, 0, 10)).toBe(10);
  });

  it("hides the ground behind a hill", () => {
    // The hilltop at z = 64 is drawn at y = 16, and its foot at 80.
    const hill = slope(0, 0, 0, 0, 96, 0);
    expect([15, 16, 48].map((y) => groundUnder(hill, 0, y))).toEqual([15, 64, 72]);
  });
});

describe("a map's overlays", () => {
  const column = { left: 0, top: 0, width: 1, height: 64 };

  it("put the shore where the tiles show it", () => {
    // The ground sinks under the sea level of 40 just past z = 56.
    const coast = { ...slope(80, 80, 80, 80, 0, 0), seaLevel: 40 };
    const picture = clearPicture(1, 64);
    paintWater(picture, coast, column, 1);
    expect(Math.floor(picture.rgba.findIndex(Boolean) / 4)).toBe(56 - 20 + 1);
    expect([...picture.rgba.subarray(37 * 4, 39 * 4)]).toEqual([200, 235, 255, 255, 20, 105, 235, 255]);
  });

  it("tint level ground by its height alone", () => {
    const picture = clearPicture(1, 64);
    paintHeights(picture, slope(128, 128), column, 1);
    expect(new Set(new Uint32Array(picture.rgba.buffer)).size).toBe(1);
    expect([...picture.rgba.subarray(0, 4)]).toEqual([132, 182, 92, 255]);
  });
});
