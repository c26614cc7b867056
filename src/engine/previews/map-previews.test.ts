import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { redRows } from "../../dev/testing/asset-files.ts";
import { workspaceOf, type FolderSpec } from "../../dev/testing/game-folders.ts";
import { copyAt, indexed, kingdomsMap, pixelAt, plainMap, readPng } from "../../dev/testing/made-art.ts";
import { hasSamples, SAMPLES } from "../../dev/testing/samples.ts";
import { writeGaf } from "../../formats/gaf/write-gaf.ts";
import { INLINE_WORK as WORK } from "../../formats/hapi/runner.ts";
import { cancelled, type Job } from "../../jobs/job.ts";
import { mapDetails, mapOutline, mapPatch, mapPng, mapSpot } from "./map-previews.ts";

const NONE = { heights: false, water: false, features: false };

const ota = (x: number) =>
  `[GlobalHeader]{[Schema 0]{Type=Network 1;[specials]{[s]{specialwhat=StartPos2;XPos=${x};ZPos=100;}}}}`;

async function open(spec: FolderSpec, rank = 0) {
  const workspace = await workspaceOf(spec);
  return [workspace, copyAt(workspace, "maps/m.tnt", rank)] as const;
}

test("a patch holds every nth pixel of its region", async () => {
  const [workspace, copy] = await open({ "maps/m.tnt": plainMap() });
  const region = { left: 16, top: 16, width: 32, height: 24 };
  const patch = await mapPatch(workspace, { ...copy, overlays: NONE, region, step: 8 }, WORK);
  expect(redRows(patch)).toEqual(["10 10 20 20", "10 10 20 20", "20 20 20 20"]);
});

test("a feature's anchor stands on the middle of its footprint, half the ground's height up", async () => {
  const [workspace, copy] = await open({
    "maps/m.tnt": plainMap(),
    "features/all/t.tdf": "[tree]{filename=t;seqname=t;footprintx=2;footprintz=1;}",
    "anims/t.gaf": writeGaf([{ name: "T", frames: [{ ...indexed([1], [2]), anchorY: 1 }] }]),
  });
  const { blob } = await mapPng(workspace, { ...copy, overlays: { ...NONE, features: true } }, WORK);
  const whole = readPng(await blob.bytes());
  expect([whole.width, whole.height]).toEqual([320, 320]);
  expect([86, 87, 88, 89].map((y) => pixelAt(whole, 80, y)[0])).toEqual([20, 1, 2, 20]);
  expect(await mapSpot(workspace, { ...copy, x: 70, y: 88 }, WORK)).toEqual({
    z: 104,
    height: 32,
    feature: "Tree",
  });
});

test.each([0, 1])("copy %i of a map has the start positions of the OTA beside it", async (rank) => {
  const archive = (x: number) => ({ "maps/m.tnt": plainMap(), "Maps/M.OTA": ota(x) });
  const { schemas } = await mapDetails(
    ...(await open({ "a.ufo": archive(0), "b.ufo": archive(1) }, rank)),
    WORK,
  );
  expect(schemas).toEqual([{ name: "Network 1", starts: [{ player: 2, x: rank, y: 84 }] }]);
});

test("a Kingdoms map shows its minimap, and is saved as its heights", async () => {
  const [workspace, copy] = await open({ "maps/m.tnt": kingdomsMap() });
  const { minimap, covered } = await mapOutline(workspace, copy, WORK);
  expect([redRows(minimap!), covered]).toEqual([["7"], { width: 32, height: 32 }]);
  const { blob } = await mapPng(workspace, { ...copy, overlays: NONE }, WORK);
  expect(pixelAt(readPng(await blob.bytes()), 5, 5)).toEqual([132, 182, 92, 255]);
});

test("a PNG that is cancelled part way fails as cancelled", async () => {
  const [workspace, copy] = await open({ "maps/m.tnt": plainMap() });
  let rowsDone = 0;
  const job: Job = {
    report: ({ label, done }) => (rowsDone = label === "Drawing" ? done : 0),
    pause: () => (rowsDone > 100 ? Promise.reject(cancelled()) : Promise.resolve()),
  };
  const saving = mapPng(workspace, { ...copy, overlays: NONE }, { ...WORK, job });
  await expect(saving).rejects.toMatchObject({ code: "cancelled" });
});

test("a map that is cut short is refused by name", async () => {
  const [workspace, copy] = await open({ "maps/m.tnt": plainMap().subarray(0, 5000) });
  await expect(mapOutline(workspace, copy, WORK)).rejects.toMatchObject({ path: "maps/m.tnt" });
});

test.skipIf(!hasSamples)("the water overlay covers the lakes that a real map's tiles show", async () => {
  const workspace = await workspaceOf({
    "mymaps.hpi": readFileSync(join(SAMPLES, "ta/mymaps.hpi")),
    "TADEMO.UFO": readFileSync(join(SAMPLES, "ta/TADEMO.UFO")),
  });
  const region = { left: 4600, top: 1300, width: 800, height: 800 };
  const request = { ...copyAt(workspace, "maps/ban.tnt"), region, step: 4 };
  const { rgba: dry } = await mapPatch(workspace, { ...request, overlays: NONE }, WORK);
  const { rgba: wet } = await mapPatch(workspace, { ...request, overlays: { ...NONE, water: true } }, WORK);
  let [blue, wrong] = [0, 0];
  for (let at = 0; at < dry.length; at += 4) {
    const isBlue = dry[at + 2] > dry[at + 1] + 40;
    const isTinted = [0, 1, 2].some((channel) => dry[at + channel] !== wet[at + channel]);
    blue += Number(isBlue);
    wrong += Number(isBlue !== isTinted);
  }
  // The shore line itself counts as wrong. An overlay that is not lifted gets 0.19.
  expect(wrong / blue).toBeLessThan(0.12);
});

test.skipIf(!hasSamples)("a real map has the features that its OTA places", async () => {
  const workspace = await workspaceOf({ "Example.ufo": readFileSync(join(SAMPLES, "ta/Example.ufo")) });
  expect(await mapDetails(workspace, copyAt(workspace, "maps/example.tnt"), WORK)).toMatchObject({
    features: 13,
  });
});
