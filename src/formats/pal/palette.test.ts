import { expect, it } from "vitest";
import { concatBytes } from "../../bytes/source.ts";
import { encodeText } from "../../bytes/text.ts";
import { layOut, paddedText, patched, u16, u32, u8 } from "../../dev/testing/asset-files.ts";
import { palFile, pcxFile, signModel } from "../../dev/testing/made-art.ts";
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

const tag = (name: string) => paddedText(name, 4);
const riff = (count: number, entries: Uint8Array, ...before: Uint8Array[]) =>
  concatBytes([
    tag("RIFF"),
    u32(0),
    tag("PAL "),
    ...before,
    tag("data"),
    u32(4 + 4 * count),
    u16(0x300, count),
    entries,
  ]);
const sized = (bytes: Uint8Array) => patched(new Uint8Array(1024), 0, bytes.subarray(0, 1024));

it("reads Microsoft's palette, past other chunks and with fewer colours", () => {
  expect(parsePalette(riff(256, palFile(7)))).toEqual(parsePalette(palFile(7)));
  const short = riff(2, u8(1, 2, 3, 4, 5, 6, 7, 0), tag("note"), u32(1), u8(9, 0));
  expect([...parsePalette(short).subarray(0, 7)]).toEqual([1, 2, 3, 5, 6, 7, 0]);
});

it.each([255, 77])("reads a palette whose unused bytes are all %i", (unused) => {
  expect(parsePalette(palFile(7).map((value, at) => (at % 4 === 3 ? unused : value)))).toEqual(
    parsePalette(palFile(7)),
  );
});

it.each([
  ["it is text", encodeText("no colours here ".repeat(64))],
  ["it is a PNG picture", sized(encodeText("‰PNG"))],
  ["it is a PCX picture", sized(pcxFile(1, [1]))],
  ["not 256 colours", new Uint8Array(1024).map((_, at) => (at * at * 31) >> 3)],
  ["not 256 colours", signModel(...new Array<string>(9).fill("a"))],
  ["would be the same", new Uint8Array(1024)],
  ["a RIFF file, but not a palette", sized(encodeText("RIFF....WAVEfmt "))],
  ["lies outside", riff(256, palFile(7)).subarray(0, 1024)],
  ["the limit is 256", riff(257, new Uint8Array(1028))],
  ["no colours", riff(0, u8())],
  ['no "data" chunk', riff(1, u32(0), tag("note"), u32(999))],
])("refusal %#: %s", (cause, bytes) => {
  expect(() => parsePalette(bytes)).toThrow(cause);
});
