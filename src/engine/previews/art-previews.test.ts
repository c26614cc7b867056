import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { redRows } from "../../dev/testing/asset-files.ts";
import { workspaceOf, type FolderSpec } from "../../dev/testing/game-folders.ts";
import {
  copyAt,
  dotsGaf,
  indexed,
  leaningGaf,
  palFile,
  pcxFile,
  pixelAt,
  readPng,
  signModel,
} from "../../dev/testing/made-art.ts";
import { hasSamples, SAMPLES } from "../../dev/testing/samples.ts";
import { writeGaf } from "../../formats/gaf/write-gaf.ts";
import { INLINE_WORK as WORK } from "../../formats/hapi/runner.ts";
import { greyPalette } from "../../formats/pal/palette.ts";
import { animationFrame, animationSheet, model, paletteInUse, thumbnail } from "./art-previews.ts";

describe("the palette", () => {
  const kept = [...greyPalette().fill(2)];
  const picture = { "UnitPics/A.PCX": "damaged", "UnitPics/B.PCX": pcxFile(3, [0]) };
  const cases: [string, FolderSpec, number[] | undefined, number][] = [
    ["files", { "Palettes/PALETTE.PAL": palFile(1), ...picture }, kept, 1],
    ["kept", { "palettes/palette.pal": "damaged", ...picture }, kept, 2],
    ["unit picture", picture, undefined, 3],
    ["greys", { "a.txt": "" }, undefined, 0],
  ];
  test.each(cases)("is the best there is: %s", async (origin, spec, kept, green) => {
    const choice = await paletteInUse(await workspaceOf(spec), { kept }, WORK);
    expect([choice.origin, choice.colours[1]]).toEqual([origin, green]);
  });
});

describe("an animation", () => {
  test("becomes a sheet whose cells have their anchors at one place", async () => {
    const workspace = await workspaceOf({ "a.gaf": leaningGaf() });
    const sheet = await animationSheet(workspace, { ...copyAt(workspace, "a.gaf"), entry: 0 }, WORK);
    expect(redRows(readPng(await sheet.bytes()))).toEqual(["1 2 . 3", ". . . 4"]);
  });

  test("names the file when a frame is not there, and gives no PNG of nothing", async () => {
    const workspace = await workspaceOf({ "m.ufo": { "a.gaf": leaningGaf() } });
    const bare = { ...copyAt(workspace, "a.gaf"), entry: 1 };
    await expect(animationFrame(workspace, { ...bare, frame: 0 }, WORK)).rejects.toThrow(
      /m\.ufo.*a\.gaf.*no frame 1/,
    );
    await expect(animationSheet(workspace, bare, WORK)).rejects.toThrow("no pixels");
  });
});

describe("a model", () => {
  test("takes textures from any winning file, has one for each team, and names those it lacks", async () => {
    const workspace = await workspaceOf({
      "a.ufo": {
        "m.3do": signModel("Steel", "logo", "hidden"),
        "textures/x.gaf": dotsGaf({ STEEL: [1, 2] }),
      },
      "b.ufo": {
        "textures/x.gaf": dotsGaf({ hidden: [3] }),
        "textures/broken.gaf": "damaged",
        "Textures/LOGOS.GAF": dotsGaf({ logo: [4, 5] }),
      },
    });
    const { textures, missing } = await model(workspace, copyAt(workspace, "m.3do"), WORK);
    const found = [...textures].map(([name, { copy, pictures }]) => [
      name,
      copy.sourceName,
      ...pictures.flatMap(redRows),
    ]);
    expect(found).toEqual([
      ["logo", "b.ufo", "4", "5"],
      ["steel", "a.ufo", "1"],
    ]);
    expect(missing).toEqual(["hidden"]);
  });

  test("has a thumbnail that is neither mirrored nor upside down", async () => {
    const workspace = await workspaceOf({
      "m.3do": signModel("quarters"),
      "textures/x.gaf": writeGaf([{ name: "quarters", frames: [indexed([20, 60], [120, 200])] }]),
    });
    const picture = (await thumbnail(workspace, { ...copyAt(workspace, "m.3do"), side: 32 }, WORK))!;
    const reds = [10, 22].flatMap((y) => [10, 22].map((x) => pixelAt(picture, x, y)[0]));
    expect(reds.map((red) => Math.round((red / reds[3]) * 10))).toEqual([1, 3, 6, 10]);
  });
});

test("a damaged file has no thumbnail, and a large picture has a small one", async () => {
  const workspace = await workspaceOf({
    "bad.3do": "damaged",
    "wide.pcx": pcxFile(0, [1, 1, 2, 2], [1, 1, 2, 2]),
  });
  const of = (path: string) => thumbnail(workspace, { ...copyAt(workspace, path), side: 2 }, WORK);
  expect(await of("bad.3do")).toBeUndefined();
  expect(redRows((await of("wide.pcx"))!)).toEqual(["1 2"]);
});

test.skipIf(!hasSamples)("a real model finds the textures that come with it", async () => {
  const workspace = await workspaceOf({ "TADEMO.UFO": readFileSync(join(SAMPLES, "ta/TADEMO.UFO")) });
  const { textures, missing } = await model(workspace, copyAt(workspace, "objects3d/zzz.3do"), WORK);
  expect([...textures.keys()]).toEqual(["blue", "swedish", "yankspankers"]);
  expect(missing).toHaveLength(6);
});
