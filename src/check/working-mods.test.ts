// What a working game ships is at most a note, and what breaks one is still found.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkFolder, findingsOf, like, type Setup } from "../dev/testing/checking.ts";
import type { Contents, FolderSpec } from "../dev/testing/game-folders.ts";
import { dotsGaf, signModel } from "../dev/testing/made-art.ts";
import { addOn, fbi, menuEntry, section, unit, withBase } from "../dev/testing/made-games.ts";
import { FIXTURES } from "../dev/testing/samples.ts";
import { parseModel } from "../formats/3do/model.ts";
import { writeModel } from "../formats/3do/write-model.ts";

const ofMod = (mod: Contents, setup?: Setup) => findingsOf({ "mod.ufo": mod }, setup);
const problemsOf = async (spec: FolderSpec | string, setup?: Setup) =>
  (await checkFolder(spec, setup)).findings.flatMap(({ severity, message }) =>
    severity === "note" ? [] : message,
  );
const times = (count: number, make: (index: number) => Contents) =>
  Object.assign({}, ...Array.from({ length: count }, (_, index) => make(index))) as Contents;
const gadget = (name: string) => `[GADGET]{[COMMON]{id=1;name=${name};width=64;height=64;}}`;
const page = (count: number, ...names: string[]) =>
  ["ORDERS", "BUILD", "NEXT", ...names, ...Array<string>(count - names.length).fill("IGPATCH")]
    .map(gadget)
    .join("");
const YARD = unit("YARD", { Builder: 1, Side: "CORE" });

test.each<[string, Setup]>([
  ["check-wide-menu", { profile: "escalation" }],
  ["check-stock-score-gui/TA", {}],
  ["check-blank-gaf/TA", {}],
  ["check-wreck-loop", {}],
])("%s has nothing above a note", async (name, setup) => {
  expect(await problemsOf(join(FIXTURES, "cases", name), setup)).toEqual([]);
});

describe("menus", () => {
  test("a page has as many buttons as its own file, or else as its side's blank one", async () => {
    const pages = { ...YARD, "guis/YARD1.gui": page(10), "guis/CORDL.gui": page(12) };
    const isOnPage = async (button: number, menu: number, own: Contents = {}) =>
      !(await ofMod({ ...pages, ...own, ...addOn("TANK", button, menu, "YARD") }))
        .join()
        .includes("on no page");
    expect([
      await isOnPage(9, 2),
      await isOnPage(10, 2),
      await isOnPage(11, 3),
      await isOnPage(12, 3),
    ]).toEqual([true, false, true, false]);
    expect(await isOnPage(11, 2, { "guis/YARD1.gui": "" })).toBe(true);
  });

  test("a page's own button clashes by its number, and an entry with no BUTTON is on the first", async () => {
    const mod = {
      ...YARD,
      ...addOn("TANK", 0),
      "guis/YARD1.gui": page(12, "SCOUT"),
      "anims/YARD1.gaf": dotsGaf({ SCOUT: [1] }),
    };
    const entry = section("E", { UNITMENU: "YARD", UNITNAME: "TANK", MENU: 2 });
    expect(await ofMod({ ...mod, "download/TANK.tdf": entry })).toEqual([
      like(/SCOUT and TANK .* MENU=2, BUTTON=0/),
    ]);
  });

  test("entries with no MENU, or for a builder that is no unit, are no faults however many", async () => {
    const withEntry = (fields: Record<string, string | number>) =>
      times(40, (index) => ({
        ...unit(`U${index}`),
        [`download/U${index}.tdf`]: section("E", { UNITNAME: `U${index}`, ...fields }),
      }));
    for (const mod of [
      withEntry({ UNITMENU: "YARD" }),
      withEntry({ UNITMENU: "BLANK", MENU: 2, BUTTON: 30 }),
    ])
      expect(await problemsOf(withBase({ "mod.ufo": { ...YARD, ...mod } }))).toEqual([]);
  });

  test.each([
    ["ta", 31, /room for 30, so U\d+ overruns its memory, which may crash the game\. The players'/],
    ["ta", 33, /overruns its memory.* the computer does not build U\d+ and U\d+ there/],
    ["patch", 33, /33 units\. Download entries join the list only until it holds 31/],
    ["patch", 31, undefined],
  ])("under %s, a list of %i units", async (profile, count, message) => {
    const mod = times(count, (index) => addOn(`U${index}`, index % 6, 2 + Math.floor(index / 6), "YARD"));
    expect(await ofMod({ ...YARD, ...mod }, { profile })).toEqual(message ? [like(message)] : []);
  });

  test("a sixth entry overwrites memory", async () => {
    const entries = [0, 1, 2, 3, 4, 5].map((button) => menuEntry("TANK", button)).join("");
    expect(await ofMod({ ...addOn("TANK", 0), "download/TANK.tdf": entries })).toEqual([
      like(/The sixth overwrites/),
    ]);
  });
});

describe("what a mod inherits", () => {
  const OLD = { BuildCostMetl: 5, MaxDamage: "1,000", SoundCategory: "GONE" };
  const base = {
    ...(withBase({})["totala1.hpi"] as Contents),
    ...unit("OLD", OLD),
    "gamedata/sound.tdf": "[A]{}",
  };

  test("is a note, wherever the line has moved and whatever the folder is named", async () => {
    const copy = `// mine\r\n\r\n${fbi("OLD", { Name: "New", ...OLD })}`;
    expect(await problemsOf({ "totala1.hpi": base, "mod.ufo": { "units/old.FBI": copy } })).toEqual([]);
    const gp3 = { "unitsE/OLD.fbi": copy, "gamedatE/sound.tdf": "[A]{}" };
    expect(await problemsOf({ "totala1.hpi": base, "TAESC.gp3": gp3 })).toEqual([]);
  });

  test("excuses no changed line, no other unit, and no line that the mod has broken from afar", async () => {
    const mod = {
      "units/OLD.fbi": fbi("OLD", { ...OLD, MaxDamage: "2,000" }),
      ...unit("NEW", { BuildCostMetl: 5 }),
      "units/SCOUT.fbi": fbi("SCOUT", { Weapon1: "LASER" }),
      "weapons/LASER.tdf": section("OTHER", { ID: 1 }),
    };
    expect(await problemsOf({ "totala1.hpi": base, "mod.ufo": mod })).toEqual([
      like(/the weapon LASER, for the unit SCOUT/),
      like(/^In the unit NEW, the game has no key BuildCostMetl[^]*\?$/),
      like(/MaxDamage=2,000/),
    ]);
  });

  test("Cavedog's add-ons are not blamed, and may be emptied", async () => {
    const slip = unit("FARK", { MaxDamage: "1,000" });
    expect(
      await problemsOf(
        withBase({ "AFark.ufo": slip, "cdmaps.ccx": unit("B", { MaxDamage: "2,0" }), "CorPlas.ufo": "" }),
      ),
    ).toEqual([]);
    expect(await problemsOf(withBase({ "Fark.ufo": slip, "mine.ufo": "" }))).toHaveLength(2);
  });
});

describe("what breaks a unit", () => {
  test("a texture that no GAF has, in a model in use", async () => {
    const mod = {
      ...unit("TANK"),
      "objects3d/TANK.3do": signModel("STEEL", "rust"),
      "objects3d/spare.3do": signModel("gold"),
    };
    expect(await ofMod(mod)).toEqual([
      like(/^warning texture-missing: objects3d\/TANK\.3do uses the texture rust,/),
    ]);
    expect(await ofMod({ ...mod, "textures/mine.gaf": dotsGaf({ Rust: [1] }) })).toEqual([]);
  });

  test("a texture file that hides the game's is blamed", async () => {
    expect(await ofMod({ "textures/base.gaf": dotsGaf({ rust: [1] }) })).toContainEqual(
      like(/^warning texture-missing: .*textures\/base\.gaf of mod\.ufo hides the file that has it/),
    );
  });

  test("a textured face without four corners, unless it is the ground plate", async () => {
    const withCorners = (corners: number[], selectionFace = -1) => {
      const { pieces } = parseModel(signModel("steel"));
      pieces[0].faces[0].corners = corners;
      return ofMod({ ...unit("TANK"), "objects3d/TANK.3do": writeModel({ pieces, selectionFace }) });
    };
    expect(await withCorners([0, 1, 2])).toEqual([
      like(/^warning face-undrawn: .* 1 face of objects3d\/TANK\.3do, in sign0/),
    ]);
    expect([await withCorners([0, 1, 2, 2]), await withCorners([0, 1, 2], 0)]).toEqual([[], []]);
  });

  test("a builder of the computer's without Builder=1", async () => {
    const lists = { "gamedata/sidedata.tdf": "[CANBUILD]{[YARD]{canbuild1=SCOUT;}}" };
    expect(await ofMod({ ...unit("YARD"), ...lists })).toEqual([
      like(/^warning builder-flag: YARD .* SCOUT/),
    ]);
    expect(await ofMod({ ...YARD, ...lists })).toEqual([]);
  });

  test("a wreck that turns into itself is a note, and a smudge or a tree that does is none", async () => {
    const features = (sections: Record<string, [next: string, blocking: number]>) => ({
      ...unit("TANK", { Corpse: "dead" }),
      "features/a.tdf": Object.entries(sections)
        .map(([name, [featuredead, blocking]]) => section(name, { featuredead, blocking }))
        .join(""),
    });
    expect(await ofMod(features({ dead: ["heap", 1], heap: ["DEAD", 0] }))).toEqual([
      like(/^note wreck-loop: The wreck dead .* by way of heap/),
    ]);
    expect(await ofMod(features({ dead: ["smudge", 1], smudge: ["smudge", 0], tree: ["tree", 1] }))).toEqual(
      [],
    );
  });
});
