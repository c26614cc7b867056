import { describe, expect, it } from "vitest";
import { checkFolder, findingsOf, like, type Setup } from "../../dev/testing/checking.ts";
import type { Contents } from "../../dev/testing/game-folders.ts";
import {
  addOn,
  COPYRIGHT,
  fbi,
  menuEntry,
  section,
  unit,
  weapon,
  withBase,
} from "../../dev/testing/made-games.ts";
import { dotsGaf } from "../../dev/testing/made-art.ts";

const ofMod = (mod: Contents, setup?: Setup) => findingsOf({ "mod.ufo": mod }, setup);
const ofTank = (text: string) => ofMod({ ...unit("TANK"), "units/TANK.fbi": text });

describe("weapon-id-clash", () => {
  it("gives the ID to the archive of lower priority, and names the units left unarmed", async () => {
    const [a, b] = [{ ...weapon("GUN", 9), ...unit("TANK", { Weapon2: "gun" }) }, weapon("BOMB", "09")];
    expect(await findingsOf({ "a.ufo": a, "b.ufo": b })).toEqual([
      "error weapon-id-clash: GUN and BOMB share weapon ID 9. BOMB loads last, from weapons/BOMB.tdf of b.ufo, and takes it: TANK is left without GUN.",
    ]);
  });

  it("is one finding for three weapons, and blames the mods before the game", async () => {
    const { findings } = await checkFolder(withBase({ "a.ufo": weapon("A", 1), "b.ufo": weapon("B", 1) }));
    expect(findings.map(({ sources }) => sources.map(({ name }) => name))).toEqual([
      ["a.ufo", "b.ufo", "totala1.hpi"],
    ]);
  });

  it("warns of one name with two IDs, where the lower wins", async () => {
    expect(await ofMod({ "weapons/mine.tdf": section("laser", { ID: 7 }) })).toEqual([
      like(/^warning weapon-id-clash: .* IDs 1 and 7\. Units get the one with ID 1/),
    ]);
  });

  it.each([undefined, "", "-1", "none"])("finds a weapon whose ID is %j", async (id) => {
    expect(await ofMod({ ...weapon("GUN", id), ...unit("TANK", { Weapon1: "GUN" }) })).toContainEqual(
      like(/^error weapon-id-clash: The weapon GUN .* no valid ID.* TANK is left without it/),
    );
  });

  it.each([
    ["ID 0", { ...weapon("NOWEAPON", 0), ...weapon("NOTHING", 0) }],
    [
      "a file that hides the other",
      { "weapons/laser.tdf": section("LASER", { ID: 2 }) + section("B", { ID: 1 }) },
    ],
    ["a subfolder, which the game does not read", { "weapons/old/a.tdf": section("A", { ID: 1 }) }],
  ])("passes %s", async (_, mod) => {
    expect(await ofMod(mod)).toEqual([]);
  });
});

describe("duplicate-unit and duplicate-feature", () => {
  it("warns of one UnitName in two files", async () => {
    expect(await ofMod({ "units/better.fbi": fbi("scout") })).toEqual([
      like(/^warning duplicate-unit: .*units\/SCOUT\.fbi and units\/better\.fbi/),
    ]);
  });

  it("notes which feature wins", async () => {
    const spec = { "a.ufo": { "features/z.tdf": "[Rock]{}" }, "b.ufo": { "features/x/a.tdf": "[ROCK]{}" } };
    expect(await findingsOf(spec)).toEqual([
      like(
        /^note duplicate-feature: .*Rock comes from features\/z\.tdf, .* features\/x\/a\.tdf has no effect/,
      ),
    ]);
  });

  it("passes files that hide each other by path", async () => {
    const [a, b] = ["a", "b"].map((own) => ({ "features/a.tdf": "[Rock]{}", ...unit("SCOUT"), [own]: "" }));
    expect(await findingsOf({ "a.ufo": a, "b.ufo": b })).toEqual([]);
  });
});

describe("menu-slot-clash", () => {
  it("warns of two units on one button", async () => {
    expect(await findingsOf({ "a.ufo": addOn("A", 4), "b.ufo": addOn("B", 4, 3, "lab") })).toEqual([
      like(/^warning menu-slot-clash: A and B are on the same button of LAB, at MENU=3, BUTTON=4/),
    ]);
  });

  it("knows the buttons of the builder's own pages, of which MENU=2 is the first", async () => {
    const page = {
      "guis/LAB1.gui": "[GADGET1]{[COMMON]{name=SCOUT;xpos=64;ypos=91;}}",
      "anims/LAB1.gaf": dotsGaf({ SCOUT: [1] }),
    };
    expect(await ofMod({ ...page, ...addOn("A", 3, 2), ...addOn("B", 2, 2), ...addOn("C", 3, 3) })).toEqual([
      like(/^warning menu-slot-clash: A and SCOUT /),
    ]);
  });

  it("warns of a sixth entry in one file, and passes five", async () => {
    const entries = (count: number) => ({
      "anims/SCOUT_gadget.gaf": dotsGaf({ SCOUT: [1] }),
      "download/many.tdf": Array.from({ length: count }, (_, button) => menuEntry("SCOUT", button)).join(""),
    });
    expect(await ofMod(entries(5))).toEqual([]);
    expect(await ofMod(entries(6))).toEqual([like(/^warning menu-slot-clash: download\/many\.tdf has 6 /)]);
  });

  it("passes another builder, page or button, and one unit twice", async () => {
    const mod = { ...addOn("A", 0), ...addOn("B", 1), ...addOn("C", 0, 4), ...addOn("D", 0, 3, "SCOUT") };
    expect(await ofMod({ ...mod, "download/again.tdf": menuEntry("a", 0) })).toEqual([]);
  });
});

describe("unit-dropped", () => {
  it.each([
    [{ Copyright: "Copyright 1997 Me. All rights reserved." }, /Copyright line is not the one/],
    [{ Copyright: COPYRIGHT.slice(0, -1) }, /not quite/],
    [{ Copyright: COPYRIGHT.replace(" ", "\xa0") }, /not quite/],
    [{ Copyright: undefined }, /has no Copyright line/],
    [{ Version: "3.2" }, /Version, 3\.2, is above 3\.1/],
    [{ Version: 4, Copyright: "" }, /Copyright line .* and its Version/],
  ])("finds %j", async (fields, reason) => {
    const found = await ofMod(unit("TANK", fields));
    expect(found).toEqual([like(/^error unit-dropped: The unit TANK never appears/)]);
    expect(found[0]).toMatch(reason);
  });

  it.each([{}, { Version: "3.1" }, { Version: 1 }, { Copyright: COPYRIGHT.replace("1997", "2026") }])(
    "passes %j",
    async (fields) => {
      expect(await ofMod(unit("TANK", fields))).toEqual([]);
    },
  );

  it("leaves the Version to a big mod's own game", async () => {
    const mod = unit("TANK", { Version: 4 });
    expect(await ofMod(mod, { profile: "patch" })).toEqual([like(/^error unit-dropped/)]);
    expect(await ofMod(mod, { profile: "mayhem" })).not.toContainEqual(like(/unit-dropped/));
  });

  it("finds a file without [UNITINFO], and warns of an empty one", async () => {
    expect(await ofTank("[UNIT]{UnitName=TANK;}")).toEqual([
      like(/^error unit-dropped: units\/TANK\.fbi has no \[UNITINFO\].*every unit that is listed after it/),
    ]);
    expect(await ofTank("")).toEqual([like(/^warning unit-dropped: units\/TANK\.fbi is empty/)]);
  });
});

describe("limit-exceeded", () => {
  const army = (count: number) =>
    Object.assign({}, ...Array.from({ length: count }, (_, index) => unit(`U${index}`))) as Contents;

  it("warns of the 512th unit type, and advises no profile", async () => {
    expect(await ofMod(army(509))).toEqual([]);
    const { findings } = await checkFolder(withBase({ "mod.ufo": army(510) }));
    expect(findings).toMatchObject([
      {
        code: "limit-exceeded",
        severity: "warning",
        message: like(/512 unit types/),
        advice: "Remove 1 unit, or install the community patch, which raises the limit.",
      },
    ]);
    expect(await ofMod(army(510), { profile: "patch" })).toEqual([]);
  });

  it.each(["ta", "patch", "prota"])("warns of a weapon ID above 255 under %s", async (profile) => {
    const folder = profile === "prota" ? "weaponP" : "weapons";
    const withId = (ID: number) => ofMod({ [`${folder}/gun.tdf`]: section("GUN", { ID }) }, { profile });
    expect(await withId(255)).not.toContainEqual(like(/limit-exceeded/));
    expect(await withId(256)).toContainEqual(like(/^warning limit-exceeded: .* 255, and GUN has/));
  });
});

describe("tdf-syntax", () => {
  it.each(["weapons/a.tdf", "features/x/a.tdf", "download/a.tdf"])(
    "is an error where %s ends the game",
    async (path) => {
      expect(await ofMod({ [path]: "// one\n[A]\n{\nID=9;\n" })).toEqual([
        `error tdf-syntax: ${path}, line 2: [A] is never closed with "}". The game exits when it reads this.`,
      ]);
    },
  );

  it("warns of a swallowed key, and notes a repeated one", async () => {
    expect(await ofTank(fbi("TANK", { Side: "ARM\r\nName=Tank", Speed: 1, speed: 2 }))).toEqual([
      like(/^warning tdf-syntax: units\/TANK\.fbi, line 5: .* swallows the key Name/),
      like(/^note tdf-syntax: units\/TANK\.fbi, line 8: speed is also set on line 7/),
    ]);
  });

  it("passes what the game takes, and files that it does not read as definitions", async () => {
    const mod = {
      "weapons/a.tdf": "/* ; */ [A] { ID = 9; // =\n}",
      "guis/a.gui": "[A]{",
      "docs/a.tdf": "[",
    };
    expect(await ofMod(mod)).toEqual([]);
  });

  it.each([
    ["stray text before [UNITINFO]", `Made by me\r\n${fbi("TANK")}`, /stray text.*no \[UNITINFO\]/],
    ["a swallowed Copyright", fbi("TANK").replace("TANK;", "TANK;\r\nSide=ARM"), /swallows.*no Copyright/],
    ["a Copyright that runs on", fbi("TANK", { Side: "ARM" }).replace(".;", "."), /swallows.*never appears/],
    ["a UnitName that runs on", fbi("TANK\r\nSide=ARM"), /swallows the key Side/],
    ["a weapon's name that runs on", fbi("TANK", { Weapon1: "LASER\r\nSide=ARM" }), /swallows.*Missing/],
    ["UTF-16", `\xff\xfe${fbi("TANK").replace(/./gs, "$&\0")}`, /UTF-16/],
    ["an unclosed comment", `/* ${fbi("TANK")}`, /comment is never closed/],
  ])("is the one finding for %s", async (_, text, message) => {
    const found = await ofMod({ ...addOn("TANK", 0), "units/TANK.fbi": text });
    expect(found).toEqual([like(/^error tdf-syntax: units\/TANK\.fbi, line \d/)]);
    expect(found[0]).toMatch(message);
  });

  it("is the one finding whichever mark is lost from a mod's text", async () => {
    const mod = {
      ...addOn("TANK", 0),
      ...unit("TANK", { Objectname: "TANK", Weapon1: "GUN", Weapon2: "BOMB", Corpse: "WRECK", Side: "ARM" }),
      "weapons/a.tdf":
        section("GUN", { ID: 9, model: "TANK", range: 1 }) + section("BOMB", { ID: 8, range: 2 }),
      "features/a.tdf": section("WRECK", { featuredead: "HEAP" }) + section("HEAP", { object: "TANK" }),
    };
    expect(await ofMod(mod)).toEqual([]);
    for (const [path, text] of Object.entries(mod)) {
      if (typeof text !== "string") continue;
      for (const { index } of text.matchAll(/[;=[\]{}]/g)) {
        const faulty = text.slice(0, index) + text.slice(index + 1);
        expect(await ofMod({ ...mod, [path]: faulty }), faulty).toEqual([
          like(/^(error|warning) tdf-syntax/),
        ]);
      }
    }
  });

  it("is the one finding for a weapon that a slip buries", async () => {
    const guns = "[A]{ID=8;\n[GUN]{ID=9;}";
    expect(await ofMod({ ...unit("TANK", { Weapon1: "GUN" }), "weapons/a.tdf": guns })).toEqual([
      like(/^error tdf-syntax: weapons\/a\.tdf, line 1: .*Missing: the weapon GUN/),
    ]);
  });
});
