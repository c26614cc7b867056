import { expect, test } from "vitest";
import { memorySource } from "../../bytes/source.ts";
import { cobOf } from "../../dev/testing/asset-files.ts";
import { gafEntriesOf } from "../../dev/testing/asset-readers.ts";
import { workspaceOf } from "../../dev/testing/game-folders.ts";
import { copyAt, indexed, palFile, signModel } from "../../dev/testing/made-art.ts";
import { limitedFrames } from "../../formats/gaf/gaf-work.ts";
import { writeGaf, type FrameDraft } from "../../formats/gaf/write-gaf.ts";
import { INLINE_WORK as WORK } from "../../formats/hapi/runner.ts";
import { convertFile } from "./convert-one.ts";
import { convertCopies } from "./converting.ts";
import { modelGltf } from "./model-files.ts";

const VAST = { width: 4096, height: 4096, key: 9, encoding: 1, data: new Uint8Array(8192) };
const HOLDER = { width: 1, height: 1, subFrames: [VAST, VAST, VAST] };
const times = <T>(count: number, item: T) => new Array<T>(count).fill(item);
const gafOf = (...entries: FrameDraft[][]) =>
  writeGaf(entries.map((frames, index) => ({ name: `e${index}`, frames })));
const OVER = "pixels or more in its frames; the limit is 268,435,456";

test.each([
  ["frames that share one picture", "frames", gafOf(times(30_000, VAST))],
  ["entries that share one picture", "frames", gafOf(...times(99, [VAST]))],
  ["entries that share one picture", "gif", gafOf(...times(99, [VAST]))],
  [
    "specks that lie far apart",
    "gif",
    gafOf(...times(99, [indexed([1]), { ...indexed([1]), anchorX: 4000, anchorY: 4000 }])),
  ],
  ["specks made of large sub-frames", "frames", gafOf(times(99, HOLDER))],
] as const)("a GAF of %s is not converted to %s, and the other files are", async (_, animations, gaf) => {
  const workspace = await workspaceOf({ "anims/a.gaf": gaf, "palettes/palette.pal": palFile(1) });
  const { files, warnings } = await convertCopies(
    workspace,
    workspace.game.files.listing(),
    { animations },
    WORK,
  );
  expect(files.map(({ path }) => path)).toEqual(["anims/a.gaf", "palettes/palette.gpl"]);
  expect(warnings).toEqual([expect.stringContaining(OVER)]);
});

test.each(["folder", "a.gif", "a.png"])("nor is one converted alone, to %s", async (path) => {
  const workspace = await workspaceOf({ "a.gaf": gafOf(times(99, HOLDER)) });
  await expect(convertFile(workspace, copyAt(workspace, "a.gaf").ref, { path }, WORK)).rejects.toThrow(
    new RegExp(`a.gaf: .*${OVER}`),
  );
});

test("rows that are read again and again end at the limit too", async () => {
  const gaf = gafOf([indexed([1])]);
  const file = await limitedFrames(memorySource(gaf), (await gafEntriesOf(gaf))[0].frames);
  await expect(file.read(0, 2 ** 30)).rejects.toThrow("bytes or more in its frames");
});

test("a model's textures count with their sub-frames", async () => {
  const workspace = await workspaceOf({ "textures/a.gaf": gafOf([HOLDER]), "a.3do": signModel("e0") });
  await expect(modelGltf(workspace, copyAt(workspace, "a.3do"), WORK)).rejects.toThrow("pixels of textures");
});

test.each([
  ["count", 1, "i = 0; while (i < 2000) ++i;"],
  ["ask where a deep piece is", 300, "get PIECE_XZ(sign299); get PIECE_XZ(sign299);"],
])("a model is not saved where seven threads %s in every tick", async (_, pieces, body) => {
  const source = `piece sign0, sign299; Busy() { var i; while (1) { ${body} sleep 1; } }
    Create() { spin sign0 around y-axis speed 900; ${"start-script Busy();".repeat(7)} }`;
  const workspace = await workspaceOf({
    "objects3d/a.3do": signModel(...times(pieces, "a")),
    "scripts/a.cob": cobOf(source),
  });
  await expect(modelGltf(workspace, copyAt(workspace, "objects3d/a.3do"), WORK)).rejects.toThrow(
    /^objects3d.a.3do: its script scripts.a.cob runs for too long: .* the limit is 5,000,000$/,
  );
});
