import { expect, test } from "vitest";
import { draftTexts, workspaceOf, type Contents } from "../../dev/testing/game-folders.ts";
import { addOn, fbi, unit, weapon, withBase } from "../../dev/testing/made-games.ts";
import { INLINE_WORK as WORK } from "../../formats/hapi/runner.ts";
import { readBuildMenus } from "../../game/build-menus.ts";
import { loadGame } from "../../game/loaded-game.ts";
import { takeIntoDraft } from "./compare.ts";

async function take(mod: Contents, units: string[], paths: string[] = [], own: Contents = {}) {
  const workspace = await workspaceOf(
    withBase({ "mine.ufo": { ...addOn("MINE", 0), ...weapon("MINEGUN", 255), ...own } }),
  );
  workspace.sides.set(1, { label: "other", game: (await workspaceOf({ "other.ufo": mod })).game });
  const sides = {
    before: { kind: "folder", label: "TA" },
    after: { kind: "opened", id: 1 },
    isPatch: false,
  } as const;
  const again = (names = units) =>
    takeIntoDraft(workspace, { ...sides, from: "after", units: names, paths, packFor: "install" }, WORK);
  const result = await again();
  return { workspace, result, again, texts: await draftTexts(workspace.draft) };
}

test("units that are taken together get weapon IDs and buttons that nothing else has", async () => {
  const armed = (name: string) => ({
    ...addOn(name, 0),
    [`units/${name}.fbi`]: fbi(name, { Weapon1: `${name}GUN`, ExplodeAs: "LASER" }),
  });
  const { workspace, result } = await take(
    {
      ...armed("A"),
      ...armed("B"),
      ...weapon("AGUN", 255, { range: 1 }),
      ...weapon("BGUN", 7, { range: 2 }),
    },
    ["A", "B"],
  );
  const loaded = await loadGame(workspace.game, WORK);
  expect(["minegun", "agun", "bgun"].map((name) => loaded.weapons.inUse.get(name)?.id)).toEqual([
    255, 254, 7,
  ]);
  const { contested, options } = await readBuildMenus(loaded, WORK);
  expect([contested, options.map((option) => option.unit).sort()]).toEqual([[], ["A", "B", "MINE"]]);
  expect(result.notes?.join()).not.toMatch(/no open file has its weapon|no weapon ID free/);
  expect(workspace.drafts.history.past).toHaveLength(1);
});

test("a unit brings its own version of a shared weapon, and no file that the game has already", async () => {
  const { texts } = await take(
    { ...unit("SCOUT", { Weapon1: "LASER" }), ...weapon("LASER", 1, { range: 9 }) },
    ["SCOUT"],
  );
  expect(Object.keys(texts).sort()).toEqual(["units/SCOUT.fbi", "weapons/SCOUT_weapons.tdf"]);
  expect(texts["units/SCOUT.fbi"]).toContain("Weapon1=LASER_2;");
  expect(texts["weapons/SCOUT_weapons.tdf"]).toMatch(/\[LASER_2\].*ID=254;.*range=9;/s);
});

test("taking a unit a second time adds nothing, and conflicts with nothing", async () => {
  const { workspace, again } = await take(
    { ...unit("SCOUT", { Weapon1: "LASER" }), ...weapon("LASER", 1, { range: 9 }) },
    ["SCOUT"],
  );
  const texts = await draftTexts(workspace.draft);
  expect(await again()).toMatchObject({ added: 0, conflicts: [] });
  expect(await draftTexts(workspace.draft)).toEqual(texts);
});

test("a second unit's sound category joins the first's, with no question", async () => {
  const sounds = (...names: string[]) => ({
    "gamedata/sound.tdf": names.map((name) => `[${name}]{}`).join(""),
  });
  const { workspace, again } = await take(
    {
      ...unit("A", { SoundCategory: "HUM" }),
      ...unit("B", { SoundCategory: "BUZZ" }),
      ...sounds("HUM", "BUZZ"),
    },
    ["A"],
    [],
    sounds("STOCK"),
  );
  expect(await again(["B"])).toMatchObject({ conflicts: [] });
  expect((await draftTexts(workspace.draft))["gamedata/sound.tdf"]).toMatch(/STOCK.*HUM.*BUZZ/s);
});

test("what the side lacks is named", async () => {
  const { texts, result } = await take({ "a.txt": "a" }, ["LAB"], ["a.txt", "b.txt"]);
  expect([texts, result.notes]).toEqual([
    { "a.txt": "a" },
    ["other has no b.txt.", "other has no unit LAB."],
  ]);
});
