import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { foldCase } from "../../bytes/letter-case.ts";
import { memorySource } from "../../bytes/source.ts";
import { encodeText } from "../../bytes/text.ts";
import { checkGame } from "../../check/check-game.ts";
import { onlyAdded } from "../../check/known-findings.ts";
import { casesOf } from "../../check/repeats.ts";
import { exampleFiles } from "../../dev/example/example-files.ts";
import { checkFolder } from "../../dev/testing/checking.ts";
import { draftTexts, specOfFolder, workspaceOf, type FolderSpec } from "../../dev/testing/game-folders.ts";
import { copyAt, dotsGaf, plainMap } from "../../dev/testing/made-art.ts";
import { menuEntry, section, unit } from "../../dev/testing/made-games.ts";
import { hasSamples, SAMPLES } from "../../dev/testing/samples.ts";
import { addUnitToDraft, copyToDraft } from "../../engine/draft/draft-files.ts";
import { unitFiles } from "../../engine/definitions/unit-details.ts";
import { decodeGafFrame } from "../../formats/gaf/gaf-frame.ts";
import { listGaf, readGafEntries } from "../../formats/gaf/gaf.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import { greyPalette } from "../../formats/pal/palette.ts";
import { baseGameOf } from "../../game/base-game.ts";
import { readBuildMenus } from "../../game/build-menus.ts";
import { effectiveDefinition, loadGame } from "../../game/loaded-game.ts";
import { withArchive } from "../../layering/mount-game.ts";
import { plannedArchive } from "../../layering/source.ts";
import { planPack } from "./plan-pack.ts";

const exampleBase = async () => (await exampleFiles()).find(({ path }) => path === "totala1.hpi")!.bytes;

async function packaged(spec: FolderSpec, name: string) {
  const workspace = await workspaceOf(spec);
  const { notes } = await unitFiles(workspace, { name }, INLINE_WORK);
  await addUnitToDraft(workspace, { name }, INLINE_WORK);
  return { workspace, notes: notes.join("\n"), texts: await draftTexts(workspace.draft) };
}

const BASE = {
  ...unit("CHIEF", { Builder: 1, Side: "RED", Weapon1: "LASER", SoundCategory: "BOOTS" }),
  "weapons/weapons.tdf": section("LASER", { ID: 255, explosiongaf: "fx", explosionart: "small" }),
  "anims/fx.gaf": dotsGaf({ small: [1] }),
  "textures/base.gaf": dotsGaf({ steel: [1] }),
  "gamedata/sound.tdf": section("BOOTS", {}),
  "gamedata/moveinfo.tdf": section("CLASS0", { Name: "FEET" }),
  "gamedata/sidedata.tdf": section("SIDE0", { name: "RED", commander: "CHIEF" }),
};
const OVERHAUL = {
  ...unit("TANK", {
    Side: "RED",
    Weapon1: "GUN",
    SoundCategory: "TRACKS",
    MovementClass: "HEAVY",
    MaxSlope: 3,
  }),
  ...unit("PLANT", { Builder: 1 }),
  "guis/plant1.gui": "[GADGET1]{[COMMON]{name=TANK;}}",
  "anims/plant1.gaf": dotsGaf({ TANK: [5, 6, 7] }),
  "weapons/weapons.tdf":
    section("OTHER", { ID: 2 }) + section("GUN", { ID: 255, explosiongaf: "fx", explosionart: "big" }),
  "anims/fx.gaf": dotsGaf({ big: [2] }),
  "gamedata/sound.tdf": section("TRACKS", {}) + section("WINGS", {}),
  "gamedata/moveinfo.tdf": section("CLASS0", { Name: "HEAVY", MaxSlope: 15, FootprintX: 3 }),
};

test("a unit out of an overhaul gets files of its own, and the base game loses nothing", async () => {
  const { texts, notes } = await packaged({ "totala1.hpi": BASE, "big.ufo": OVERHAUL }, "TANK");
  expect(texts["weapons/TANK_weapons.tdf"]).toMatch(
    /^\[GUN_2\]\s*\{\s*ID=254;\s*explosiongaf=fx_2;\s*explosionart=big;\s*\}\s*$/,
  );
  expect(texts["units/TANK.fbi"]).toMatch(/Weapon1=GUN_2;[^]*MaxSlope=15;\s*FootprintX=3;/);
  expect(texts["units/TANK.fbi"]).not.toMatch(/MovementClass/);
  expect(texts["gamedata/sound.tdf"].match(/\[\w+\]/g)).toEqual(["[BOOTS]", "[TRACKS]"]);
  expect(texts["download/TANK_commander.tdf"]).toMatch(/UNITMENU=CHIEF;\s*MENU=3;\s*BUTTON=0;/);
  expect(notes).toMatch(/commander, CHIEF, builds TANK[^]*sound\.tdf is the file of the base game/);

  const contents = Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, encodeText(text)]));
  expect(
    (await checkFolder({ "totala1.hpi": BASE, "tank.ufo": contents })).findings.filter(
      ({ severity }) => severity !== "note",
    ),
  ).toEqual([]);
  const button = memorySource(contents["anims/TANK_gadget.gaf"]);
  const [{ frames }] = await readGafEntries(button, await listGaf(button));
  const pictures = await Promise.all(frames.map((frame) => decodeGafFrame(button, frame, greyPalette())));
  expect(pictures.map(({ width, rgba }) => [width, rgba[0]])).toEqual([
    [1, 5],
    [1, 6],
    [1, 7],
  ]);
});

test("a second unit shares the weapon and gets another button, and the first a second time changes nothing", async () => {
  const mod = {
    ...OVERHAUL,
    ...unit("JET", { Side: "RED", Weapon1: "GUN", SoundCategory: "BOOTS" }),
    "download/j.tdf": menuEntry("JET", 0, 3, "PLANT"),
  };
  const { workspace } = await packaged(
    {
      "totala1.hpi": BASE,
      "big.ufo": { ...mod, "weapons/weapons.tdf": section("GUN", { ID: 9 }) },
      "more.ufo": { "weapons/more.tdf": section("GUN", { ID: 10 }) },
    },
    "TANK",
  );
  await addUnitToDraft(workspace, { name: "JET" }, INLINE_WORK);
  const texts = await draftTexts(workspace.draft);
  expect(Object.keys(texts).filter((path) => path.startsWith("weapons/"))).toEqual([
    "weapons/TANK_weapons.tdf",
  ]);
  expect(texts["download/JET_commander.tdf"]).toMatch(/BUTTON=1;/);
  expect(await addUnitToDraft(workspace, { name: "TANK" }, INLINE_WORK)).toMatchObject({
    added: 0,
    conflicts: [],
  });
});

test("a map brings its OTA, and the features that it places with their art", async () => {
  const workspace = await workspaceOf({
    "totala1.hpi": BASE,
    "maps.ufo": {
      "maps/isle.tnt": plainMap(),
      "maps/isle.ota": "[GlobalHeader]{[Schema 0]{[features]{[feature0]{Featurename=Palm;XPos=1;ZPos=1;}}}}",
      "features/all/trees.tdf":
        section("Oak", { filename: "oaks" }) + section("Palm", { filename: "palms", seqname: "palm" }),
      "anims/palms.gaf": dotsGaf({ palm: [1] }),
      "anims/oaks.gaf": dotsGaf({ oak: [1] }),
    },
  });
  await copyToDraft(
    workspace,
    { scope: { kind: "copies", refs: [copyAt(workspace, "maps/isle.tnt").ref] } },
    INLINE_WORK,
  );
  const texts = await draftTexts(workspace.draft);
  expect(Object.keys(texts).sort()).toEqual([
    "anims/palms.gaf",
    "features/maps/isle_features.tdf",
    "maps/isle.ota",
    "maps/isle.tnt",
  ]);
  expect(texts["features/maps/isle_features.tdf"].match(/\[\w+\]/g)).toEqual(["[Palm]"]);
});

describe.runIf(hasSamples)("every sample unit", () => {
  test.each([false, true])(
    "adds no error to the example's base game, and has a builder or says why not (base open: %s)",
    async (isBaseOpen) => {
      const base = { "totala1.hpi": await exampleBase() };
      const { game } = await workspaceOf({ ...specOfFolder(join(SAMPLES, "ta")), ...(isBaseOpen && base) });
      const loaded = await loadGame(game, INLINE_WORK);
      const target = (await workspaceOf(base)).game;
      const before = await checkGame(target, INLINE_WORK);
      const units = [...loaded.inUse.values()].filter(
        ({ kind, copy }) => kind === "unit" && !loaded.isStock(copy.source),
      );
      expect(units).toHaveLength(279);

      const faults: string[] = [];
      for (const each of units) {
        const choice = { kind: "unit", name: each.name, from: [loaded] } as const;
        const into = await baseGameOf(loaded, INLINE_WORK);
        const {
          files,
          missing,
          warnings: notes,
        } = await planPack([choice], { into, beside: loaded }, INLINE_WORK);
        const archive = plannedArchive(
          "unit",
          "unit.ufo",
          1,
          [...files.values()].map(({ file }) => file),
        );
        const after = await checkGame(withArchive(target, archive), INLINE_WORK);
        for (const { severity, message, details } of casesOf(onlyAdded(before, after).findings)) {
          const text = foldCase([message, ...details].join());
          if (severity === "error" && !missing.some(({ name }) => text.includes(foldCase(name))))
            faults.push(`${each.name}: ${message}`);
        }
        const { options } = await readBuildMenus(after.loaded, INLINE_WORK);
        const hasBuilder = options.some(
          ({ unit, builder }) =>
            foldCase(unit) === foldCase(each.name) && effectiveDefinition(after.loaded, "unit", builder),
        );
        if (!hasBuilder && !/nobody can build/i.test(notes.join()) && isBaseOpen)
          faults.push(`${each.name} has no builder`);
      }
      expect(faults).toEqual([]);
    },
    240_000,
  );
});
