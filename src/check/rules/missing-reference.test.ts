import { describe, expect, it } from "vitest";
import { mapFiles } from "../../dev/example/base-game.ts";
import { checkFolder, findingsOf, like } from "../../dev/testing/checking.ts";
import type { Contents } from "../../dev/testing/game-folders.ts";
import { addOn, fbi, section, unit, weapon } from "../../dev/testing/made-games.ts";

const ofMod = (mod: Contents) => findingsOf({ "mod.ufo": mod });
const without = (files: Contents, part: string) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !path.includes(part)));
const map = Object.fromEntries(mapFiles().map(({ path, bytes }) => [path, bytes]));

describe("missing-reference", () => {
  it.each([
    ["error", "objects3d/TANK.3do", without(unit("TANK"), ".3do")],
    ["error", "objects3d/hull.3do", unit("TANK", { Objectname: "hull" })],
    ["error", "scripts/TANK.cob", without(unit("TANK", { Objectname: "SCOUT" }), ".cob")],
    ["error", "the weapon GUN", unit("TANK", { Weapon3: "GUN" })],
    ["warning", "the weapon BLAST", unit("TANK", { ExplodeAs: "BLAST" })],
    ["error", "objects3d/shell.3do", weapon("GUN", 9, { model: "shell" })],
    ["error", "units/TANK.fbi", { ...without(unit("TANK"), ".fbi"), "units/other.fbi": fbi("TANK") }],
    ["warning", "the corpse WRECK", unit("TANK", { Corpse: "WRECK" })],
    ["note", "unitpics/TANK.pcx", without(unit("TANK"), ".pcx")],
    ["note", "sounds/bang.wav", weapon("GUN", 9, { soundhit: "bang" })],
    ["note", "the builder PLANT", addOn("TANK", 0, 3, "PLANT")],
  ])("is one %s for %s", async (severity, name, mod) => {
    expect(await ofMod(mod)).toEqual([
      expect.stringContaining(`${severity} missing-reference: Missing: ${name}, for `),
    ]);
  });

  it("passes what any archive has, in any case, and empty values", async () => {
    const mod = unit("TANK", { Objectname: "scout", Weapon1: "Laser", Weapon2: "", Corpse: "wreck" });
    expect(await ofMod({ ...mod, "FEATURES/deep/down/a.TDF": "[WRECK]{object=TANK.3do;}" })).toEqual([]);
  });

  it("finds a map's terrain and its features", async () => {
    const ofTerrain = await ofMod(without(map, ".TNT"));
    const ofFeatures = await ofMod(without(map, "features/"));
    expect(ofTerrain).toContainEqual(like(/^error .*Missing: maps\/.*\.tnt, for the map /));
    expect(ofFeatures).toContainEqual(like(/^error .*Missing: the feature \w+, for the map .* exits/));
  });

  it("calls a feature's missing model an error only if something uses the feature", async () => {
    const features = { "features/a.tdf": "[WRECK]{featuredead=HEAP;} [HEAP]{object=heap;}" };
    expect(await ofMod(features)).toEqual([like(/^note .*heap\.3do.* no harm/)]);
    expect(await ofMod({ ...features, ...unit("TANK", { Corpse: "WRECK" }) })).toEqual([
      like(/^error .*heap\.3do.* exits/),
    ]);
  });

  it("is one finding for all the units that want one thing", async () => {
    expect(await ofMod({ ...unit("A", { Weapon1: "GUN" }), ...unit("B", { Weapon1: "gun" }) })).toEqual([
      like(/the weapon GUN, for the units A and B/),
    ]);
  });

  it("is one finding for a mistyped UnitName", async () => {
    const { findings } = await checkFolder({
      "totala1.hpi": {},
      "mod.ufo": { ...unit("TANK"), "units/TANK.fbi": fbi("TNAK") },
    });
    expect(findings).toMatchObject([
      {
        severity: "error",
        message: like(/units\/TNAK\.fbi.*scripts\/TNAK\.cob, unitpics\/TNAK\.pcx and objects3d\/TNAK\.3do/),
        advice: like(/^Set UnitName to TANK/),
      },
    ]);
  });

  it("blames the mod whose file hides what the game's own units need", async () => {
    expect(await ofMod({ "weapons/laser.tdf": section("OTHER", { ID: 2 }) })).toEqual([
      like(/^error .*Missing from weapons\/laser\.tdf of mod\.ufo, .*the weapon LASER, for the unit SCOUT/),
    ]);
  });

  it("is one note, with the list behind it, when the base game is not open", async () => {
    const { findings } = await checkFolder({ "mod.ufo": unit("TANK", { Weapon1: "LASER", Corpse: "HEAP" }) });
    expect(findings).toMatchObject([
      {
        code: "missing-reference",
        severity: "note",
        message: like(/^2 references could not be checked/),
        details: ["the corpse HEAP, for the unit TANK", "the weapon LASER, for the unit TANK"],
      },
    ]);
  });
});
