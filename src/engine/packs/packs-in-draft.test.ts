import { expect, test } from "vitest";
import { draftTexts, idOf, startDraft, workspaceOf } from "../../dev/testing/game-folders.ts";
import { dotsGaf } from "../../dev/testing/made-art.ts";
import {
  addOn,
  damagedArchive,
  fbi,
  menuEntry,
  section,
  unit,
  weapon,
} from "../../dev/testing/made-games.ts";
import { sha256 } from "../../dev/testing/samples.ts";
import { buttonsAmong, portraitOf } from "../../dev/testing/unit-portrait.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import { buttonArtPaths } from "../../game/button-art.ts";
import { loadGame } from "../../game/loaded-game.ts";
import { DRAFT_ID } from "../../layering/source.ts";
import { swapModelTexture } from "../art/art-edits.ts";
import { checkExport } from "../check/check.ts";
import { takeIntoDraft } from "../compare/compare.ts";
import { cloneToDraft } from "../definitions/cloning.ts";
import { addUnitToDraft } from "../draft/draft-files.ts";
import { previewExport, saveExport, type ExportRequest } from "../export/saving.ts";
import { Workspace } from "../workspace.ts";
import { previewPack, savePack } from "./combining.ts";
import { destinationOf } from "./destinations.ts";
import { replacePart } from "./unit-parts.ts";

const BASE = {
  ...unit("CHIEF", { Builder: 1, Side: "RED" }),
  ...unit("TANK", { Side: "RED", SoundCategory: "BOOTS" }),
  ...unit("JEEP", { Side: "RED", SoundCategory: "BOOTS", Objectname: "TANK" }),
  "textures/base.gaf": dotsGaf({ steel: [1], rust: [2] }),
  "sounds/step.wav": Uint8Array.of(1, 2, 3),
  "gamedata/sound.tdf": section("BOOTS", { select1: "step" }),
  "gamedata/sidedata.tdf": section("SIDE0", { name: "RED", commander: "CHIEF" }),
};
const loadedOf = ({ game }: Workspace) => loadGame(game, INLINE_WORK);
const onBase = async (workspace: Workspace) => (await destinationOf(workspace, "base", INLINE_WORK)).into;
const take = (workspace: Workspace, name: string) => addUnitToDraft(workspace, { name }, INLINE_WORK);

test("a texture or a sound that is changed for one unit reaches no other", async () => {
  const workspace = await workspaceOf({ "totala1.hpi": BASE });
  const [tank, jeep] = [
    await portraitOf(await loadedOf(workspace), "TANK"),
    await portraitOf(await loadedOf(workspace), "JEEP"),
  ];
  const swap = { path: "objects3d/TANK.3do", from: "steel", to: "rust", unit: "JEEP" };
  const path = await swapModelTexture(workspace, swap, INLINE_WORK);
  await replacePart(
    workspace,
    { unit: "JEEP", path: "sounds/step.wav", bytes: Uint8Array.of(9) },
    INLINE_WORK,
  );
  const loaded = await loadedOf(workspace);
  expect(await portraitOf(loaded, "TANK")).toEqual(tank);
  const changed = await portraitOf(loaded, "JEEP");
  expect(changed?.model).not.toEqual(jeep?.model);
  expect(changed?.soundcategory).toEqual({ select1: sha256(Uint8Array.of(9)) });
  // Now that it has its own, that is changed in place.
  expect(await swapModelTexture(workspace, { ...swap, path, from: "rust", to: "steel" }, INLINE_WORK)).toBe(
    path,
  );
});

test("a unit that is taken before its factory ends up built by the factory alone", async () => {
  const mod = {
    ...unit("WORKS", { Builder: 1, Side: "RED" }),
    ...addOn("CART", 0, 2, "WORKS"),
    ...unit("CART", { Side: "RED" }),
  };
  const workspace = await workspaceOf({ "totala1.hpi": BASE, "mod.ufo": mod });
  await take(workspace, "CART");
  expect(await buttonsAmong(await onBase(workspace), () => true)).toEqual(["chief>cart"]);
  await take(workspace, "WORKS");
  expect(await buttonsAmong(await onBase(workspace), () => true)).toEqual(["works>cart"]);
});

test("a second unit keeps its sounds, though the draft's table now hides the mod's", async () => {
  const mod = {
    ...unit("ONE", { SoundCategory: "A" }),
    ...unit("TWO", { SoundCategory: "BOOTS" }),
    "sounds/b.wav": Uint8Array.of(7),
    "gamedata/sound.tdf": section("A", { select1: "step" }) + section("BOOTS", { select1: "b" }),
  };
  const workspace = await workspaceOf({ "totala1.hpi": BASE, "mod.ufo": mod });
  for (const name of ["ONE", "TWO"]) await take(workspace, name);
  expect((await portraitOf(await onBase(workspace), "TWO"))?.soundcategory).toEqual({
    select1: sha256(Uint8Array.of(7)),
  });
});

test("a clone of a builder has its page of orders, and a model of its own if asked", async () => {
  const workspace = await workspaceOf({
    "totala1.hpi": { ...BASE, "guis/CHIEF0.gui": section("GADGET0", {}) },
  });
  await cloneToDraft(workspace, { unit: "CHIEF", code: "BOSS", copiesModel: true }, INLINE_WORK);
  expect(Object.keys(await draftTexts(workspace.draft))).toEqual(
    expect.arrayContaining(["guis/BOSS0.gui", "objects3d/BOSS.3do"]),
  );
});

test("a weapon that needs another ID gets another name too, so the open mod keeps its own", async () => {
  const mod = (code: string) => ({
    ...unit(code, { Weapon1: `${code}GUN` }),
    ...weapon(`${code}GUN`, 40, { name: code }),
  });
  const workspace = await workspaceOf({ "totala1.hpi": BASE, "a.ufo": mod("ONE"), "b.ufo": mod("TWO") });
  await take(workspace, "ONE");
  const loaded = await loadedOf(workspace);
  expect([...loaded.weapons.byId].map(([id, all]) => [id, all.map(({ name }) => name)])).toEqual([
    [255, ["ONEGUN_2"]],
    [40, ["ONEGUN", "TWOGUN"]],
  ]);
  expect((await portraitOf(loaded, "ONE"))?.weapon1).toEqual({ name: "one" });
});

test("a cloned factory gets no second button for what is on its page", async () => {
  const mod = {
    ...unit("MILL", { Builder: 1 }),
    ...unit("CART"),
    "guis/MILL1.gui": "[GADGET1]{[COMMON]{name=CART;}}",
  };
  const workspace = await workspaceOf({ "totala1.hpi": BASE, "mod.ufo": mod });
  await cloneToDraft(workspace, { unit: "MILL", code: "SHOP" }, INLINE_WORK);
  expect(
    Object.keys(await draftTexts(workspace.draft)).filter((path) => path.startsWith("download/")),
  ).toEqual([]);
  expect(await buttonsAmong(await loadedOf(workspace), () => true)).toEqual(["mill>cart", "shop>cart"]);
});

test("a unit of a mod with its own folders is taken out to the plain game's", async () => {
  const { "units/BULL.fbi": text, "unitpics/BULL.pcx": picture, ...rest } = unit("BULL");
  const workspace = await workspaceOf({
    "totala1.hpi": BASE,
    "TAESC.gp3": { ...rest, "unitsE/BULL.fbi": text, "unitpicE/BULL.pcx": picture },
  });
  await take(workspace, "BULL");
  expect(Object.keys(await draftTexts(workspace.draft)).sort()).toEqual([
    "objects3d/BULL.3do",
    "scripts/BULL.cob",
    "unitpics/BULL.pcx",
    "units/BULL.fbi",
  ]);
});

test("a pack for the base game relies on no unticked mod, where the base game is not open", async () => {
  const workspace = await workspaceOf({ "a.ufo": unit("ONE", { Objectname: "TWO" }), "b.ufo": unit("TWO") });
  const request = { ids: [idOf(workspace, "a.ufo")], name: "p.ufo" };
  expect((await previewPack(workspace, request, INLINE_WORK)).warnings.join()).toContain("objects3d/TWO.3do");
});

test("a unit that loses a file is told from one whose code differs by a digit", async () => {
  const mod = { ...unit("T1"), ...unit("T2", { MaxDamage: 2 }) };
  const workspace = await workspaceOf({ "totala1.hpi": BASE, "rev31.gp3": unit("T2"), "a.ufo": mod });
  const { failures } = await previewPack(
    workspace,
    { ids: [idOf(workspace, "a.ufo")], name: "p.ufo" },
    INLINE_WORK,
  );
  expect(failures.map(({ name }) => name)).toEqual(["T2"]);
});

test("a main archive with a fault is still the base game", async () => {
  const workspace = await workspaceOf({ "totala1.hpi": { ...BASE, ...unit("BAD", { Objectname: "gone" }) } });
  expect(await take(workspace, "TANK")).toMatchObject({ added: 0 });
});

test("the draft is renamed where it would lose a unit's file", async () => {
  const workspace = await workspaceOf({
    "totala1.hpi": BASE,
    "a.ccx": unit("CART", { MaxDamage: 1 }),
    "e.ufo": unit("CART", { MaxDamage: 2 }),
  });
  await startDraft(workspace, "mine.ufo", { "notes.txt": "" });
  const [before, after] = ["a.ccx", "e.ufo"].map(
    (name) => ({ kind: "source", id: idOf(workspace, name) }) as const,
  );
  await takeIntoDraft(
    workspace,
    { before, after, isPatch: false, from: "after", paths: [], units: ["CART"] },
    INLINE_WORK,
  );
  expect((await portraitOf(await loadedOf(workspace), "CART"))?.maxdamage).toBe("2");
});

test("a button is on every page that has art for it", async () => {
  const page = (builder: string) => ({
    ...unit(builder, { Builder: 1 }),
    [`guis/${builder}1.gui`]: "[GADGET1]{[COMMON]{name=TANK;}}",
    [`anims/${builder}1.gaf`]: dotsGaf({ TANK: [1] }),
  });
  const workspace = await workspaceOf({
    "totala1.hpi": {
      ...BASE,
      ...page("A"),
      ...page("B"),
      "download/t.tdf": menuEntry("TANK", 1, 3, "CHIEF"),
    },
  });
  expect(await buttonArtPaths(await loadedOf(workspace), "TANK", INLINE_WORK)).toEqual([
    "anims/TANK_gadget.gaf",
    "anims/A1.gaf",
    "anims/B1.gaf",
  ]);
});

const EXPORT = {
  name: "x.ufo",
  destination: "v1",
  includeExtras: false,
  omitIdentical: false,
  leaveOut: [],
  options: {},
} satisfies Partial<ExportRequest>;

test("an export names the mod that it needs, and is not thinned by an installed build of itself", async () => {
  const text = fbi("FOX", { Objectname: "CART" });
  const workspace = await workspaceOf({
    "totala1.hpi": BASE,
    "mod.ufo": unit("CART"),
    "old.ufo": { "units/FOX.fbi": text },
  });
  await startDraft(workspace, "0.ufo", {
    "units/FOX.fbi": text,
    "gamedata/sound.tdf": BASE["gamedata/sound.tdf"],
  });
  const request: ExportRequest = {
    ...EXPORT,
    scope: { kind: "sources", ids: [DRAFT_ID] },
    omitIdentical: true,
  };
  expect(await previewExport(workspace, request, INLINE_WORK)).toMatchObject({
    files: 1,
    omittedIdentical: 1,
  });
  expect((await checkExport(workspace, request, INLINE_WORK)).onBase?.needs).toEqual([
    "It needs mod.ufo, for objects3d/CART.3do.",
  ]);
});

test("a merge names the copies that it drops, and takes a good copy for a damaged one", async () => {
  const text = "A text that is long enough to be compressed. ".repeat(9);
  const workspace = await workspaceOf({
    "a.ufo": await damagedArchive({ "a.txt": "A", "z.txt": text }),
    "b.ufo": { "a.txt": "B", "z.txt": text },
  });
  const request: ExportRequest = {
    ...EXPORT,
    scope: { kind: "sources", ids: ["a.ufo", "b.ufo"].map((name) => idOf(workspace, name)) },
  };
  expect((await previewExport(workspace, request, INLINE_WORK)).warnings.join()).toMatch(
    /z.txt of a.ufo is damaged[^]*files of b.ufo are left out.*: a.txt/,
  );
  expect((await saveExport(workspace, request, INLINE_WORK)).damaged).toBeUndefined();
});

test("a pack has the draft's version of a mod's file, and the other mod keeps its own", async () => {
  const mod = (code: string, range: number) => ({
    ...unit(code, { Weapon1: "GUN" }),
    "weapons/weapon.tdf": section("GUN", { ID: 9, range }),
  });
  const workspace = await workspaceOf({
    "totala1.hpi": BASE,
    "a.ufo": mod("ONE", 1),
    "b.ufo": mod("TWO", 2),
  });
  await startDraft(workspace, "0.ufo", { "weapons/weapon.tdf": section("GUN", { ID: 9, range: 5 }) });
  const { blob } = await savePack(
    workspace,
    { ids: [DRAFT_ID, idOf(workspace, "a.ufo"), idOf(workspace, "b.ufo")], name: "p.ufo" },
    INLINE_WORK,
  );
  const loaded = await loadedOf(
    await workspaceOf({ "totala1.hpi": BASE, "p.ufo": new Uint8Array(await blob.arrayBuffer()) }),
  );
  expect([(await portraitOf(loaded, "ONE"))?.weapon1, (await portraitOf(loaded, "TWO"))?.weapon1]).toEqual([
    { range: "5" },
    { range: "2" },
  ]);
});
