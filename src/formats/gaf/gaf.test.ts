import { expect, it } from "vitest";
import { memorySource } from "../../bytes/source.ts";
import { layOut, paddedText, patched, redRows, u16, u32, u8 } from "../../dev/testing/asset-files.ts";
import { gafEntriesOf } from "../../dev/testing/asset-readers.ts";
import { greyPalette } from "../pal/palette.ts";
import { decodeGafFrame } from "./gaf-frame.ts";
import { animationBox } from "./gaf.ts";

const frame = (box: number[], encoding: number, subFrames: number, data: number) => [
  u16(...box),
  u8(9, encoding),
  u16(subFrames),
  u32(0, data, 0xdead),
];
/** One entry, whose one frame is at byte 100. */
const gaf = (parts: Record<number, Uint8Array[]>) =>
  layOut({
    0: [u32(0x10100, 1, 0, 16), u16(1, 1), u32(0), paddedText("Fire\0junk", 32), u32(100, 0)],
    ...parts,
  });
const decode = async (bytes: Uint8Array) =>
  decodeGafFrame(memorySource(bytes), (await gafEntriesOf(bytes))[0].frames[0], greyPalette());
const times = (count: number, pointer: number) => u32(...Array<number>(count).fill(pointer));

const PLAIN = gaf({ 100: frame([2, 2, -3, 4], 0, 0, 200), 200: [u8(1, 9, 0, 4)] });

it.each([0, 0x10100, 0xdeadbeef])("reads the directory under the version word %i", async (version) => {
  const frames = [{ width: 2, height: 2, anchorX: -3, anchorY: 4, ticks: 1 }];
  expect(await gafEntriesOf(patched(PLAIN, 0, u32(version)))).toMatchObject([
    { name: "Fire", loops: true, frames },
  ]);
});

it("leaves the key of an unpacked frame clear", async () => {
  expect(redRows(await decode(PLAIN))).toEqual(["1 .", "0 4"]);
});

it("unpacks skips, repeats and copies; clips long rows and leaves short ones clear", async () => {
  const rows = [u16(6), u8(3, 6, 9, 4, 1, 2), u16(0), u16(2), u8(0xfe, 7), u16(2), u8(0, 8)];
  const picture = await decode(gaf({ 100: frame([5, 4, 0, 0], 1, 0, 200), 200: rows }));
  expect(redRows(picture)).toEqual([". 9 9 1 2", ". . . . .", "7 7 7 7 7", "8 . . . ."]);
});

it("paints sub-frames in order, on their anchors, and counts them by the low byte", async () => {
  const bytes = gaf({
    100: frame([3, 2, 1, 1], 0, 0x102, 130),
    130: [u32(140, 170)],
    140: frame([2, 2, 0, 1], 0, 0, 200),
    170: frame([4, 1, 2, 0], 0, 0, 204),
    200: [u8(1, 2, 3, 4), u8(5, 6, 9, 8)],
  });
  expect(redRows(await decode(bytes))).toEqual([". 1 2", "6 3 8"]);
});

it.each([
  [4, [0x8f21, 0x0fff], [255, 34, 17, 136, 0, 0, 0, 0]],
  [5, [0xfc10, 0x7fff], [255, 0, 132, 255, 0, 0, 0, 0]],
])("decodes Kingdoms' encoding %i", async (encoding, colours, rgba) => {
  expect([
    ...(await decode(gaf({ 100: frame([2, 1, 0, 0], encoding, 0, 200), 200: [u16(...colours)] }))).rgba,
  ]).toEqual(rgba);
});

it("boxes an animation around its anchors", () => {
  const frames = [
    { width: 4, height: 4, anchorX: 3, anchorY: -1 },
    { width: 6, height: 2, anchorX: 1, anchorY: -2 },
  ];
  expect(animationBox(frames)).toEqual({ width: 8, height: 4, anchorX: 3, anchorY: -1 });
});

it.each([
  ["TA3D", patched(PLAIN, 0, u32(0x10101))],
  ["encoding 7", patched(PLAIN, 109, u8(7))],
  ["pixels in one picture", patched(PLAIN, 100, u16(9000, 9000))],
  ["lies outside", PLAIN.subarray(0, -1)],
  ["middle of a run", gaf({ 100: frame([5, 1, 0, 0], 1, 0, 200), 200: [u16(2), u8(8, 1, 2, 3)] })],
  ["its own sub-frame", gaf({ 100: frame([1, 1, 0, 0], 0, 1, 200), 200: [u32(100)] })],
  [
    "sub-frames or more; the limit is 4,096",
    gaf({
      100: [
        ...frame([1, 1, 0, 0], 0, 255, 200),
        ...frame([1, 1, 0, 0], 0, 255, 2000),
        ...frame([1, 1, 0, 0], 0, 0, 0),
      ],
      200: [times(255, 124)],
      2000: [times(255, 148)],
    }),
  ],
  [
    "pixels and bytes or more in one frame",
    gaf({
      100: [...frame([1, 1, 0, 0], 0, 255, 200), ...frame([4000, 4000, 0, 0], 1, 0, 2000)],
      200: [times(255, 124)],
      2000: [new Uint8Array(8000)],
    }),
  ],
  [
    "frames or more; the limit is 131,072",
    layOut({ 0: [u32(0x10100, 200, 0), times(200, 1000)], 1000: [u16(1000), new Uint8Array(9000)] }),
  ],
])("refuses a GAF: %s", async (cause, bytes) => {
  await expect(decode(bytes)).rejects.toThrow(cause);
});

it("unpacks a frame whose rows are longer than the part that is read at a time", async () => {
  const row = [u16(400), ...Array.from({ length: 200 }, (_, x) => u8(0, x))];
  const picture = await decode(
    gaf({ 100: frame([200, 300, 0, 0], 1, 0, 200), 200: Array<Uint8Array[]>(300).fill(row).flat() }),
  );
  expect(new Set(redRows(picture))).toEqual(new Set([Array.from({ length: 200 }, (_, x) => x).join(" ")]));
});
