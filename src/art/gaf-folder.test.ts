import { encode } from "fast-png";
import { expect, test } from "vitest";
import { memorySource } from "../bytes/source.ts";
import { patched } from "../dev/testing/asset-files.ts";
import { gafEntriesOf } from "../dev/testing/asset-readers.ts";
import { indexed } from "../dev/testing/made-art.ts";
import { CLEAR, writeGaf, type FrameDraft } from "../formats/gaf/write-gaf.ts";
import { greyPalette } from "../formats/pal/palette.ts";
import { gafFolderFiles, gafOfFolder } from "./gaf-folder.ts";
import { encodeIndexedPng } from "./png.ts";

type Folder = Map<string, Uint8Array>;

const unused = () => Promise.reject(new Error("not asked for"));
const gafOf = (frame: FrameDraft) => writeGaf([{ name: "a", frames: [frame] }]);
const raw = (key: number, data: number[]) =>
  gafOf({ width: data.length, height: 1, key, encoding: 0, data: Uint8Array.from(data) });
const back = (folder: Folder, isTexture?: boolean) =>
  gafOfFolder((path) => Promise.resolve(folder.get(path)!), unused, isTexture);
const EVERY_INDEX = Array.from({ length: 256 }, (_, index) => index);

async function folderOf(gaf: Uint8Array) {
  const folder: Folder = new Map();
  for await (const { path, contents } of gafFolderFiles(
    memorySource(gaf),
    await gafEntriesOf(gaf),
    greyPalette(),
    unused,
  ))
    folder.set(path, contents as Uint8Array);
  return folder;
}

function madeFolder(files: string[][], pictureAt: (path: string) => Uint8Array): Folder {
  const entries = files.map((each) => ({ name: "a", frames: each.map((file) => ({ file })) }));
  const index = JSON.stringify({ version: 1, entries, palette: Buffer.from(greyPalette()).toString("hex") });
  return new Map([...new Set(files.flat())].map((path) => [path, pictureAt(path)])).set(
    "index.json",
    new TextEncoder().encode(index),
  );
}

async function storedFrame(gaf: Uint8Array) {
  const [{ encoding, dataOffset, width }] = (await gafEntriesOf(gaf))[0].frames;
  return [encoding, ...gaf.subarray(dataOffset, dataOffset + width)];
}

test.each([
  ["its key among its colours", CLEAR, [1, CLEAR]],
  ["another key", 0, [0, 5]],
  ["every colour", CLEAR, EVERY_INDEX],
])("a raw frame with %s comes back raw, whether or not it is known for a texture", async (_, key, data) => {
  const folder = await folderOf(raw(key, data));
  expect(await back(folder)).toEqual(raw(key, data));
  expect(await storedFrame(await back(folder, true))).toEqual([0, ...data]);
});

test("a packed frame comes back packed, but not as a texture", async () => {
  const gaf = gafOf(indexed([1, CLEAR]));
  expect(await back(await folderOf(gaf))).toEqual(gaf);
  expect(await storedFrame(await back(await folderOf(gaf), true))).toEqual([0, 1, CLEAR]);
});

test("a frame that the index does not call packed is raw, and keeps its clear pixels", async () => {
  const png = encodeIndexedPng({ ...indexed([1, CLEAR]), clear: CLEAR }, greyPalette());
  expect(await back(madeFolder([["a.png"]], () => png))).toEqual(raw(CLEAR, [1, CLEAR]));
});

const DOT = encodeIndexedPng(indexed([1]), greyPalette());
/** Its header says 4,096 × 4,096, so it fails in another way if it is decoded. */
const vast = (png: Uint8Array) => patched(png, 16, Uint8Array.of(0, 0, 16, 0, 0, 0, 16, 0));
const same = (count: number) => new Array<string>(count).fill("a.png");
const numbered = (count: number) => Array.from({ length: count }, (_, index) => `${index}.png`);

test.each([
  ["140,000 frames; the limit is 131,072", [same(60_000), same(60_000), same(20_000)], DOT],
  ["70,000 frames in a; the limit is 65,535", [same(70_000)], DOT],
  ["pixels in its pictures; the limit is 268,435,456", [numbered(17)], DOT],
  [
    "of full colour; the limit is 33,554,432",
    [numbered(3)],
    encode({ width: 1, height: 1, data: new Uint8Array(4) }),
  ],
])("a folder is refused before a picture is decoded: %s", async (cause, files, png) => {
  await expect(back(madeFolder(files, () => vast(png)))).rejects.toThrow(
    new RegExp(`^index.json: .*${cause}`),
  );
});

test("frames that name one picture share its pixels", async () => {
  const [{ frames }] = await gafEntriesOf(await back(madeFolder([same(3)], () => DOT)));
  expect(new Set(frames.map(({ dataOffset }) => dataOffset)).size).toBe(1);
});
