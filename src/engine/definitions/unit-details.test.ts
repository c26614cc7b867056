import { expect, test } from "vitest";
import { workspaceOf, type FolderSpec } from "../../dev/testing/game-folders.ts";
import { dotsGaf, signModel } from "../../dev/testing/made-art.ts";
import { fbi } from "../../dev/testing/made-games.ts";
import { INLINE_WORK as WORK } from "../../formats/hapi/runner.ts";
import { unitDetails, unitFiles } from "./unit-details.ts";

const BASE = {
  "units/boss.fbi": fbi("BOSS", { Name: "Boss", Builder: 1 }),
  "units/yard.fbi": fbi("YARD"),
  "objects3d/boss.3do": signModel("steel"),
  "objects3d/yard.3do": signModel("steel"),
  "guis/YARD1.GUI": "[GADGET1]{[COMMON]{name=tank;}}",
  "gamedata/sidedata.tdf": "[CANBUILD]{[BOSS]{canbuild1=TANK;}[PLANT]{canbuild1=TANK;}[IDLE]{canbuild1=X;}}",
  "gamedata/sound.tdf": "[TRACKS]{select1=beep;select1text=Ready;}",
  "weapons/stock.tdf": "[BLAST]{ID=1;}",
  "sounds/beep.wav": "base",
  "textures/stock.gaf": dotsGaf({ steel: [1] }),
};

const MOD = {
  "Units/Tank.FBI":
    "[UNITINFO]{UnitName=TANK;Weapon1=gun;Weapon2=lost;ExplodeAs=blast;Corpse=tank_dead;SoundCategory=tracks;}",
  "objects3d/tank.3do": signModel("steel", "camo", "rust"),
  "scripts/tank.cob": "x",
  "unitpics/tank.pcx": "x",
  "anims/tank_gadget.gaf": dotsGaf({ tank: [1] }),
  "guis/tank1.gui": "",
  "anims/tank1.gaf": "x",
  "download/tank.tdf": "[MENUENTRY1]{UNITMENU=boss;UNITNAME=Tank;}",
  "weapons/guns.tdf":
    "[GUN]{ID=2;soundstart=bang;soundhit=beep;[DAMAGE]{default=70;}} [OTHER]{model=rocket;}",
  "objects3d/rocket.3do": signModel("steel"),
  "features/dead/tank.tdf": "[tank_dead]{featuredead=heap;}",
  "features/dead/heap.tdf": "[heap]{featuredead=tank_dead;}",
};

const UNNEEDED = {
  "sounds/beep.wav": "the mod's own",
  "weapons/rebalanced.tdf": "[BLAST]{ID=1;}",
  "textures/polish.gaf": dotsGaf({ steel: [2] }),
  "download/other.tdf": "[MENUENTRY1]{UNITMENU=boss;UNITNAME=other;}",
  "anims/tank22.gaf": "x",
};

const PACK = { "sounds/bang.wav": "x", "textures/camo.gaf": dotsGaf({ camo: [3] }) };
const GAME = { "totala1.hpi": BASE, "mod.ufo": { ...MOD, ...UNNEEDED }, "pack.ufo": PACK };

async function filesOf(spec: FolderSpec, name: string) {
  const { files, missing, hasBaseGame } = await unitFiles(await workspaceOf(spec), { name }, WORK);
  return { paths: files.map(({ path }) => path).sort(), missing, hasBaseGame };
}

test("a unit's parts come with the archive that supplies each", async () => {
  const { parts } = await unitDetails(await workspaceOf(GAME), { name: "tank" }, WORK);
  const told = (role: "weapon" | "sound" | "builder") =>
    parts.get(role)?.map(({ name, copy }) => `${name} ${copy?.sourceName ?? "missing"}`);
  expect(told("weapon")).toEqual(["gun mod.ufo", "lost missing", "blast totala1.hpi"]);
  expect(told("sound")).toEqual(["sounds/beep.wav mod.ufo"]);
  expect(told("builder")).toEqual(["YARD totala1.hpi", "BOSS mod.ufo", "PLANT totala1.hpi"]);
  expect(parts.get("weapon")?.[0].values?.get("damage")).toBe("70");
});

test("a unit brings all that it needs and the base game lacks, and nothing else", async () => {
  expect(await filesOf(GAME, "TANK")).toEqual({
    paths: [
      ...[
        "anims/tank1.gaf",
        "features/corpses/TANK_features.tdf",
        "gamedata/sound.tdf",
        "guis/tank1.gui",
        "objects3d/TANK.3do",
      ],
      ...["scripts/tank.cob", "sounds/bang.wav", "sounds/beep_2.wav", "textures/TANK_textures.gaf"],
      ...["unitpics/tank.pcx", "units/TANK.fbi", "weapons/TANK_weapons.tdf"],
    ],
    missing: [
      { owner: "TANK", role: "texture", name: "rust" },
      { owner: "TANK", role: "weapon", name: "lost" },
    ],
    hasBaseGame: true,
  });
});

test("a stock unit brings only what a mod changes, and leaves the game's model to other units", async () => {
  expect((await filesOf({ "totala1.hpi": BASE }, "boss")).paths).toEqual([]);
  const skin = { "objects3d/boss.3do": signModel("camo"), ...PACK };
  expect((await filesOf({ "totala1.hpi": BASE, "skin.ufo": skin }, "boss")).paths).toEqual([
    "objects3d/BOSS_2.3do",
    "textures/BOSS_textures.gaf",
    "units/BOSS.fbi",
  ]);
});

test("a sound category of the mod's own brings its file and its sounds", async () => {
  const mod = {
    "units/a.fbi": "[UNITINFO]{UnitName=A;SoundCategory=new;}",
    "gamedata/sound.tdf": "[NEW]{ok1=bang;ok2=beep;}",
  };
  const { paths } = await filesOf({ "totala1.hpi": BASE, "mod.ufo": mod, "pack.ufo": PACK }, "a");
  expect(paths).toEqual(["gamedata/sound.tdf", "sounds/bang.wav", "units/a.fbi"]);
});

test("without the base game, everything that is found is brought", async () => {
  const { paths, hasBaseGame } = await filesOf({ "mod.ufo": { ...MOD, ...UNNEEDED } }, "tank");
  expect(hasBaseGame).toBe(false);
  expect(paths).toEqual(expect.arrayContaining(["sounds/beep.wav", "textures/TANK_textures.gaf"]));
});
