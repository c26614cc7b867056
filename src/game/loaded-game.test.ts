import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { exampleFiles } from "../dev/example/example-files.ts";
import { findingsOf, like } from "../dev/testing/checking.ts";
import { inputsOf, openInto, workspaceOf } from "../dev/testing/game-folders.ts";
import { dotsGaf, plainMap, signModel } from "../dev/testing/made-art.ts";
import { addOn, fbi, menuEntry, section, unit, weapon, withBase } from "../dev/testing/made-games.ts";
import { hasSamples, SAMPLES } from "../dev/testing/samples.ts";
import { definitionReport } from "../engine/definitions/definition-reports.ts";
import { unitDetails } from "../engine/definitions/unit-details.ts";
import { usedBy, type UsedByRequest } from "../engine/definitions/used-by.ts";
import { Workspace } from "../engine/workspace.ts";
import { INLINE_WORK as WORK } from "../formats/hapi/runner.ts";
import { parseTnt } from "../formats/tnt/tnt.ts";
import { readBuildTree, type Audience } from "./build-tree.ts";
import { loadGame } from "./loaded-game.ts";
import type { Role } from "./references.ts";

const partsOf = async (workspace: Workspace, name: string, role: Role) =>
  (await unitDetails(workspace, { name }, WORK)).parts.get(role);
const users = async (workspace: Workspace, request: UsedByRequest) =>
  (await usedBy(workspace, request, WORK)).users.map(
    ({ kind, name, loads }) => `${kind} ${name}${loads ? "" : " (not loaded)"}`,
  );

describe("in the example", async () => {
  const workspace = await workspaceOf(
    Object.fromEntries((await exampleFiles()).map(({ path, bytes }) => [path, bytes])),
  );

  test("MAYFLY is listed and does not load, and BULWARK is left without its cannon", async () => {
    const { winners } = await definitionReport(workspace, {}, WORK);
    expect(winners.filter(({ loads }) => !loads).map(({ name, why }) => [name, why])).toEqual([
      ["MAYFLY", like(/Copyright line/)],
      ["SIEGE_CANNON", like(/^STINGER in .* takes weapon ID 40/)],
    ]);
    expect(
      (await partsOf(workspace, "BULWARK", "weapon"))?.find(({ key }) => key === "Weapon1"),
    ).toMatchObject({ values: undefined, why: like(/STINGER/) });
  });

  test("a unit uses the file of its button", async () => {
    expect(await users(workspace, { path: "anims/BULWARK_gadget.GAF" })).toEqual(["unit BULWARK"]);
    expect(await users(workspace, { path: "anims/mayfly_GADGET.gaf" })).toEqual(["unit MAYFLY (not loaded)"]);
    expect(await users(workspace, { path: "anims/nobody_gadget.gaf" })).toEqual([]);
  });
});

test.each([
  ["a.ufo", { ID: 1, range: 9 }, "warning", "totala1.hpi"],
  ["a.ufo", { ID: 1 }, "note", "totala1.hpi"],
  ["z.hpi", { ID: 1, range: 9 }, "note", "z.hpi"],
  ["a.ufo", { ID: 7, range: 9 }, "warning", "totala1.hpi"],
])("LASER again in %s with %j is a %s, and units get that of %s", async (name, fields, severity, used) => {
  const mod = { [name]: { "weapons/mine.tdf": section("laser", fields) } };
  expect(await findingsOf(mod)).toEqual([
    like(new RegExp(`^${severity} weapon-id-clash: The weapon laser is defined`, "i")),
  ]);
  expect(await partsOf(await workspaceOf(withBase(mod)), "SCOUT", "weapon")).toMatchObject([
    { copy: { sourceName: used } },
  ]);
});

test("everything that can be named knows its users", async () => {
  const workspace = await workspaceOf({
    "a.ufo": {
      ...unit("TANK", { Weapon1: "gun", ExplodeAs: "GUN", Corpse: "wreck", SoundCategory: "tracks" }),
      "units/BAD.fbi": fbi("BAD", { Weapon1: "GUN", Objectname: "Tank.3do", Copyright: "Me" }),
      ...weapon("GUN", 1, { soundstart: "bang", model: "tank" }),
      "objects3d/TANK.3do": signModel("Steel"),
      "textures/a.gaf": dotsGaf({ steel: [1] }),
      "textures/b.gaf": dotsGaf({ steel: [2], rust: [3] }),
      "features/a.tdf": "[wreck]{} [hulk]{featuredead=WRECK;}",
      "gamedata/sound.tdf": "[TRACKS]{ok1=bang;}",
      "maps/m.ota": "[GlobalHeader]{}",
      "maps/m.tnt": plainMap(),
    },
  });
  expect(await users(workspace, { kind: "weapon", name: "Gun" })).toEqual([
    "unit BAD (not loaded)",
    "unit TANK",
  ]);
  expect(await users(workspace, { kind: "feature", name: "wreck" })).toEqual(["unit TANK", "feature hulk"]);
  expect(await users(workspace, { kind: "feature", name: parseTnt(plainMap()).featureNames[0] })).toEqual([
    "map m",
  ]);
  expect(await users(workspace, { path: "objects3d/TANK.3do" })).toEqual([
    "unit BAD (not loaded)",
    "unit TANK",
    "weapon GUN",
  ]);
  expect(await users(workspace, { path: "scripts/TANK.cob" })).toEqual(["unit TANK"]);
  expect(await users(workspace, { path: "sounds/bang.wav" })).toEqual([
    "unit TANK",
    "sound-category TRACKS",
    "weapon GUN",
  ]);
  expect(await users(workspace, { path: "textures/a.gaf", entry: "STEEL" })).toEqual([
    "model objects3d/TANK.3do",
  ]);
  expect(await users(workspace, { path: "textures/b.gaf", entry: "rust" })).toEqual([]);
  expect((await usedBy(workspace, { path: "textures/b.gaf", entry: "steel" }, WORK)).hiddenBy?.path).toBe(
    "textures/a.gaf",
  );
});

test("a builder's list follows its pages to the first gap, its downloads, and the computer's list", async () => {
  const button = (name: string, commonattribs = 4) =>
    `[GADGET]{[COMMON]{name=${name};commonattribs=${commonattribs};xpos=0;ypos=27;}}`;
  const workspace = await workspaceOf({
    "totala1.hpi": {
      ...Object.fromEntries("ABCDEFG".split("").flatMap((name) => Object.entries(unit(name)))),
      ...unit("CORBUILD"),
      ...unit("LAB2", { Builder: 1 }),
      "guis/LAB21.gui": button("A") + button("B", 0) + button("CORBUILD"),
      "guis/LAB22.gui": button("C"),
      "guis/LAB24.gui": button("D"),
      "download/e.tdf": menuEntry("E", 0, 3, "lab2"),
      "gamedata/sidedata.tdf": "[CANBUILD]{[LAB2]{canbuild1=F;canbuild3=G;}[A]{canbuild1=F;}}",
    },
  });
  expect((await partsOf(workspace, "LAB2", "unit"))?.map(({ name, note }) => [name, note])).toEqual([
    ["A", "players only"],
    ["B", "players only"],
    ["C", "its button shows E instead"],
    ["E", undefined],
    ["F", "the computer only"],
  ]);
  expect(await partsOf(workspace, "F", "builder")).toMatchObject([{ name: "LAB2" }]);
});

test.skipIf(!hasSamples)(
  "the real game's units all load, and its two build trees have their known sizes",
  async () => {
    const loaded = await loadGame((await workspaceOf(join(SAMPLES, "ta"))).game, WORK);
    const reach = async (audience: Audience) => (await readBuildTree(loaded, audience, WORK)).reached.size;
    expect([...loaded.inUse.values()].filter(({ kind }) => kind === "unit")).toHaveLength(279);
    expect([await reach("forPlayers"), await reach("forComputer")]).toEqual([266, 256]);
  },
);

test("definitions and download files share one read of their archive", async () => {
  const inputs = await inputsOf(withBase({ "mod.ufo": addOn("MINE", 1) }));
  const workspace = new Workspace();
  await openInto(workspace, [inputs], WORK.job);
  const read = vi.spyOn(inputs[1].source, "read");
  const { downloads, inUse } = await loadGame(workspace.game, WORK);
  expect([downloads.length, inUse.has("unit:mine")]).toEqual([1, true]);
  expect(read).toHaveBeenCalledTimes(1);
});
