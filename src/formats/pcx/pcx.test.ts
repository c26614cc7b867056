import fc from "fast-check";
import { expect, it } from "vitest";
import { layOut, patched, redRows, u16, u8 } from "../../dev/testing/asset-files.ts";
import { greyPalette } from "../pal/palette.ts";
import { parsePcx, parsePcxPalette, requireGamePcx } from "./pcx.ts";

const pcx = (planes: number, ...body: Uint8Array[]) =>
  layOut({ 0: [u8(10, 5, 1, 8), u16(5, 7, 7, 8)], 65: [u8(planes), u16(4)], 128: body });
const INDEXED = pcx(1, u8(1, 0xc1, 200, 0xc3, 7, 2, 3, 99), u8(12), greyPalette());
const TRUE_COLOUR = pcx(3, u8(1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0, 0xcc, 50));

it("drops row padding and follows a run across rows", () => {
  expect(redRows(parsePcx(INDEXED))).toEqual(["1 200 7", "7 2 3"]);
  expect(parsePcxPalette(INDEXED)).toEqual(greyPalette());
});

it("joins three planes", () => {
  expect([...parsePcx(TRUE_COLOUR).rgba.subarray(0, 16)]).toEqual([
    1, 4, 7, 255, 2, 5, 8, 255, 3, 6, 9, 255, 50, 50, 50, 255,
  ]);
  expect(() => parsePcxPalette(TRUE_COLOUR)).toThrow("has no palette");
});

it.each([
  ["does not start with the byte 0x0A", patched(INDEXED, 0, u8(0x42))],
  ["1 plane of 4 bits", patched(INDEXED, 3, u8(4))],
  ["the limit is 16,384", patched(INDEXED, 10, u16(60_000))],
  ["it may be cut short", INDEXED.subarray(0, -2)],
  ["pixels end before the picture does", TRUE_COLOUR.subarray(0, -1)],
])("refuses a PCX: %s", (cause, bytes) => {
  expect(() => parsePcx(bytes)).toThrow(cause);
});

it("the check counts the pixels of any mix of runs exactly", () => {
  const single = fc.nat(0xbf).map((colour) => ({ bytes: [colour], pixels: 1 }));
  const run = fc
    .tuple(fc.nat(63), fc.oneof(fc.nat(255), fc.integer({ min: 0xc0, max: 0xff })))
    .map(([pixels, colour]) => ({ bytes: [0xc0 | pixels, colour], pixels }));
  fc.assert(
    fc.property(fc.array(fc.oneof(single, run), { maxLength: 40 }), (codes) => {
      const body = [u8(5, ...codes.flatMap(({ bytes }) => bytes)), greyPalette()];
      const pixels = codes.reduce((sum, each) => sum + each.pixels, 1);
      const row = (width: number) =>
        layOut({ 0: [u8(10, 5, 1, 8), u16(0, 0, width - 1, 0)], 65: [u8(1), u16(width)], 128: body });
      requireGamePcx(row(pixels));
      expect(() => requireGamePcx(row(pixels + 1))).toThrow("cut short");
    }),
    { numRuns: 500 },
  );
});
