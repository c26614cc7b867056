// What published analyses say that the game accepts, so a viewer must too.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { concatBytes } from "../bytes/source.ts";
import { layOut, paddedText, patched, redRows, u16, u32, u8 } from "../dev/testing/asset-files.ts";
import { palFile, pcxFile, plainMap, signModel } from "../dev/testing/made-art.ts";
import { FIXTURES } from "../dev/testing/samples.ts";
import { parseModel } from "./3do/model.ts";
import { parseCob } from "./cob/cob.ts";
import { parsePalette } from "./pal/palette.ts";
import { parsePcx, parsePcxPalette } from "./pcx/pcx.ts";
import { parseTnt } from "./tnt/tnt.ts";
import { parseWav } from "./wav/wav.ts";

const fixture = (name: string) => new Uint8Array(readFileSync(join(FIXTURES, "assets", name)));
const PCX = pcxFile(7, [1, 2], [3, 4]);

it("reads a model whose piece has a face and no vertices", () => {
  expect(
    parseModel(fixture("empty-piece.3do")).pieces.map(({ vertices, faces }) => [
      vertices.length,
      faces.length,
    ]),
  ).toContainEqual([0, 1]);
});

it("reads a script that understates its length, up to the end of its code", () => {
  const { scripts, code } = parseCob(fixture("short-length.cob"));
  expect([code.length, scripts]).toEqual([
    8,
    [
      { name: "Create", start: 0 },
      { name: "Killed", start: 5 },
    ],
  ]);
});

it("reads a model or a script under any version word", () => {
  expect(parseModel(patched(signModel("a"), 0, u32(77)))).toEqual(parseModel(signModel("a")));
  expect(parseCob(patched(fixture("short-length.cob"), 0, u32(77))).pieces).toEqual(["slab"]);
});

it.each([
  ["another byte before its palette", patched(PCX, PCX.length - 769, u8(0))],
  ["no byte before its palette", concatBytes([PCX.subarray(0, -769), PCX.subarray(-768)])],
  ["too few bytes in a row", patched(PCX, 66, u16(1))],
])("reads a picture with %s", (_, bytes) => {
  expect(parsePcx(bytes)).toEqual(parsePcx(PCX));
  expect(redRows(parsePcx(bytes))).toEqual(["1 2", "3 4"]);
});

it("still takes no palette from a picture that is cut short", () => {
  expect(() => parsePcxPalette(PCX.subarray(0, -3))).toThrow("cut short");
});

it("reads the first 256 colours of a longer palette", () => {
  expect(parsePalette(concatBytes([palFile(7), u32(1, 2)]))).toEqual(parsePalette(palFile(7)));
});

it("names the older layout of a map", () => {
  expect(() => parseTnt(patched(plainMap(), 0, u32(0x1020)))).toThrow(
    "older layout, version 0x1020, which the game loads",
  );
});

it("takes a DIGI sound's rate from its header", () => {
  const digi = layOut({ 0: [paddedText("DIGI", 4)], 22: [u16(22_050)], 40: [new Uint8Array(11_025)] });
  expect(parseWav(digi)).toMatchObject({ sampleRate: 22_050, seconds: 0.5 });
});
