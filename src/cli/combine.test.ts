import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decodeText } from "../bytes/text.ts";
import { checkGame } from "../check/check-game.ts";
import { workspaceOf, type Contents, type FolderSpec } from "../dev/testing/game-folders.ts";
import { dotsGaf, plainMap, signModel } from "../dev/testing/made-art.ts";
import { addOn, section, unit, weapon } from "../dev/testing/made-games.ts";
import { runCommand, temporaryFolder } from "../dev/testing/run-command.ts";
import { buttonsAmong, portraitOf, unitCodes } from "../dev/testing/unit-portrait.ts";
import { planPack } from "../export/packs/plan-pack.ts";
import { readFile } from "../formats/hapi/read-files.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { parseTnt } from "../formats/tnt/tnt.ts";
import { loadGame, type LoadedGame } from "../game/loaded-game.ts";

const BASE = {
  ...unit("LAB", { Builder: 1 }),
  ...unit("JET", { Weapon1: "LASER" }),
  ...weapon("LASER", 1, { range: 1 }),
  "textures/base.gaf": dotsGaf({ steel: [1] }),
};

const download = (code: string, range: number, fields = {}) => ({
  ...addOn(code, 0),
  ...unit(code, { Weapon1: "GUN", ...fields }),
  "weapons/weapon.tdf": section("GUN", { ID: 200, range }),
  "readme.txt": `By the maker of ${code}`,
});

async function setUp(mods: FolderSpec, base: Contents = BASE) {
  const root = await temporaryFolder({ "game/totala1.hpi": base, ...mods });
  const target = join(root, "pack.ufo");
  const run = (...more: string[]) =>
    runCommand(
      "combine",
      ...Object.keys(mods).map((name) => join(root, name)),
      "--base",
      join(root, "game"),
      "-t",
      target,
      ...more,
    );
  const mounted = async () =>
    loadGame(
      (await workspaceOf({ "totala1.hpi": base, "pack.ufo": readFileSync(target) })).game,
      INLINE_WORK,
    );
  return { root, target, run, mounted };
}

const rangeOf = async (loaded: LoadedGame, code: string) => (await portraitOf(loaded, code))?.weapon1;

test("thirty downloads with one weapon file, ID and button become one clean archive, with every readme", async () => {
  const codes = Array.from({ length: 30 }, (_, index) => `U${index + 10}X`);
  const { run, mounted } = await setUp(
    Object.fromEntries(codes.map((code, index) => [`${code}.ufo`, download(code, index % 15)])),
  );
  expect((await run()).status).toBe(0);
  const loaded = await mounted();
  expect(
    (await checkGame(loaded.game, INLINE_WORK)).findings.filter(({ severity }) => severity !== "note"),
  ).toEqual([]);
  for (const [index, code] of codes.entries()) {
    expect(await rangeOf(loaded, code)).toEqual({ range: String(index % 15) });
    expect(loaded.game.files.find(`docs/${code}/readme.txt`)).toBeDefined();
  }
  // One of the fifteen is the same as the base game's.
  expect(loaded.weapons.inUse.size).toBe(15);
  expect(await buttonsAmong(loaded, () => true)).toHaveLength(30);
});

test("a second unit of one code gets another, and an identical one does not", async () => {
  const { run, mounted } = await setUp({
    "b.ufo": download("CART", 2),
    "a.ufo": download("CART", 1),
    "c.ufo": download("CART", 1),
  });
  expect((await run()).stdout).toContain("The unit CART of b.ufo is renamed CARTV2");
  const loaded = await mounted();
  expect(unitCodes(loaded).sort()).toEqual(["CART", "CARTV2", "JET", "LAB"]);
  expect([await rangeOf(loaded, "CART"), await rangeOf(loaded, "CARTV2")]).toEqual([
    { range: "1" },
    { range: "2" },
  ]);
  expect(await buttonsAmong(loaded, () => true)).toEqual(["lab>cart", "lab>cartv2"]);
});

test("a pack that is made again with the last one among the mods has each unit once", async () => {
  const mods = {
    "a.ufo": download("CART", 1),
    "b.ufo": { ...download("CART", 2), "objects3d/CART.3do": signModel("steel", "steel") },
    "c.ufo": download("BUS", 3),
  };
  const first = await setUp(mods);
  await first.run();
  const second = await setUp({ ...mods, "old.ufo": readFileSync(first.target) });
  expect((await second.run()).status).toBe(0);
  expect(unitCodes(await second.mounted()).sort()).toEqual(["BUS", "CART", "CARTV2", "JET", "LAB"]);
});

test("a file that the game itself lacks does not stop a pack", async () => {
  const art = { explosiongaf: "fx", explosionart: "small" };
  const mod = { ...download("CART", 1), "weapons/weapon.tdf": section("GUN", { ID: 9, range: 7, ...art }) };
  const { run } = await setUp({ "a.ufo": mod }, { ...BASE, ...weapon("LASER", 1, art) });
  const { status, stderr } = await run();
  expect(status).toBe(0);
  expect(stderr).toContain("Warning: Missing: anims/fx.gaf");
});

test("a factory's own page follows the new code of what it builds", async () => {
  const mod = (factory: string, range: number) => ({
    ...unit("CART", { MaxDamage: range }),
    ...addOn(factory, 0),
    ...unit(factory, { Builder: 1 }),
    [`guis/${factory}1.gui`]: "[GADGET1]{[COMMON]{name=CART;}}",
    [`anims/${factory}1.gaf`]: dotsGaf({ CART: [1] }),
  });
  const { run, mounted } = await setUp({ "a.ufo": mod("MILL", 1), "b.ufo": mod("SHOP", 2) });
  expect((await run()).stderr).not.toContain("Warning");
  expect(await buttonsAmong(await mounted(), (code) => code !== "LAB")).toEqual(["mill>cart", "shop>cartv2"]);
});

test("a unit whose only change is its weapon is named as left out, and can be chosen", async () => {
  const { run, mounted } = await setUp({
    "a.ufo": { ...download("CART", 1), ...weapon("LASER", 1, { range: 9 }) },
  });
  expect((await run()).stdout).toMatch(/Left out: What a.ufo changes in the weapons or wrecks of JET/);
  expect(await rangeOf(await mounted(), "JET")).toEqual({ range: "1" });
  expect((await run("--unit", "jet", "-f")).status).toBe(0);
  expect(await rangeOf(await mounted(), "JET")).toEqual({ range: "9" });
  expect(unitCodes(await mounted())).not.toContain("CART");
});

test("a map keeps its own tree, where the game has another of that name", async () => {
  const tree = (metal: number) => ({ "features/all/trees.tdf": section("Tree", { metal }) });
  const ota = "[GlobalHeader]{[Schema 0]{[features]{[feature0]{Featurename=tree;XPos=1;ZPos=1;}}}}";
  const base = await load({ "totala1.hpi": { ...BASE, ...tree(1) } });
  const source = await load({
    "totala1.hpi": BASE,
    "m.ufo": { ...tree(2), "maps/isle.tnt": plainMap(), "maps/isle.ota": ota },
  });
  const { files } = await planPack(
    [{ kind: "map", name: "isle", from: [source] }],
    { into: base },
    INLINE_WORK,
  );
  const read = (path: string) => readFile(files.get(path)!.file, INLINE_WORK);
  expect(parseTnt(await read("maps/isle.tnt")).featureNames).toEqual(["Tree_2"]);
  expect(decodeText(await read("maps/isle.ota"))).toContain("Featurename=Tree_2;");
  expect(decodeText(await read("features/maps/isle_features.tdf"))).toMatch(/\[Tree_2\][^]*metal=2;/);
});

const load = async (spec: FolderSpec) => loadGame((await workspaceOf(spec)).game, INLINE_WORK);

const FULL = {
  "weapons/all.tdf": Array.from({ length: 254 }, (_, at) =>
    section(`W${at}`, { ID: at + 2, burst: at }),
  ).join(""),
};

test.each([
  ["no ID is free", { "a.ufo": download("CART", 5) }, FULL, [], /CART: its weapon GUN cannot get an ID/],
  ["its model is missing", { "a.ufo": download("CART", 5, { Objectname: "gone" }) }, {}, [], /CART: .*gone/],
  [
    "it is not there",
    { "a.ufo": download("CART", 5) },
    {},
    ["--unit", "TANK"],
    /None of the mods has a unit TANK/,
  ],
])("nothing is written when %s", async (_, mods, more, options, message) => {
  const { run, target } = await setUp(mods, { ...BASE, ...more });
  const { status, stderr } = await run(...options);
  expect([status, existsSync(target)]).toEqual([1, false]);
  expect(stderr).toMatch(message);
});
