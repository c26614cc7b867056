import { describe, expect, it } from "vitest";
import { checkFolder, findingsOf, like } from "../../dev/testing/checking.ts";
import { archiveOf } from "../../dev/testing/game-folders.ts";
import { damagedArchive, unit, weapon, withBase } from "../../dev/testing/made-games.ts";
import { DEFAULT_SETTINGS } from "../../layering/settings.ts";

const tenSlots = Object.fromEntries(
  Array.from("123456789", (digit) => [`m${digit}.hpi`, { [digit]: digit }]),
);

describe("archive-skipped", () => {
  it("is an error that gives the cause", async () => {
    expect(await findingsOf({ "mod.ufo": "PK, and the rest of a zip file" })).toEqual([
      like(/^error archive-skipped: The game skips mod\.ufo, .* it is a zip file/),
    ]);
  });

  it("is a note for a subfolder and for another revision", async () => {
    expect(await findingsOf({ "old/mod.ufo": { a: "" }, "rev30.gp3": { a: "" } })).toEqual([
      like(/^note archive-skipped: .*old\/mod\.ufo/),
      like(/^note archive-skipped: .*rev30\.gp3/),
    ]);
  });

  it("stays an error for a broken archive of the game's own", async () => {
    expect(await findingsOf({ "totala2.hpi": "" })).toEqual([like(/^error archive-skipped: .*totala2/)]);
  });

  it("takes in what is missing because of it", async () => {
    const parts = await archiveOf({ ...weapon("GUN", 9), "objects3d/hull.3do": "" });
    const mod = unit("TANK", { Weapon1: "GUN", Objectname: "hull" });
    const { findings } = await checkFolder(withBase({ "mod.ufo": mod, "parts.ufo": parts.subarray(0, -36) }));
    expect(findings).toMatchObject([
      { code: "archive-skipped", message: like(/parts\.ufo.*hull\.3do/), details: [like(/GUN/)] },
    ]);
  });

  it("passes an archive that mounts", async () => {
    expect(await findingsOf({ "MOD.UFO": unit("TANK"), "rev31.gp3": { a: "" } })).toEqual([]);
  });
});

describe("archive-hidden", () => {
  it("names those that hide every file of a mod", async () => {
    expect(await findingsOf({ "a.ufo": { x: "1" }, y: "1", "b.ufo": { X: "2", y: "2" } })).toEqual([
      like(/^note archive-hidden: b\.ufo .* hidden by a\.ufo and loose files/),
    ]);
  });

  it("passes a mod that keeps one file, and an empty one", async () => {
    expect(await findingsOf({ "a.ufo": { x: "1" }, "b.ufo": { x: "2", y: "2" }, "c.ufo": {} })).toEqual([]);
  });
});

describe("archive-damaged", () => {
  it("waits for the full verify", async () => {
    const spec = { "mod.ufo": await damagedArchive({ "sounds/boom.wav": "boom" }) };
    expect(await findingsOf(spec)).toEqual([]);
    expect(await findingsOf(spec, { verify: true })).toEqual([
      like(/^error archive-damaged: mod\.ufo has 1 damaged file \(sounds\/boom\.wav\)/),
    ]);
  });

  it("passes damage in a hidden copy, which the game never reads", async () => {
    const spec = { "a.ufo": { z: "good" }, "b.ufo": await damagedArchive({ a: "own", z: "bad" }) };
    expect(await findingsOf(spec, { verify: true })).toEqual([]);
  });

  it("is the one finding for a damaged weapon file", async () => {
    const mod = await damagedArchive({ ...unit("TANK", { Weapon1: "GUN" }), ...weapon("GUN", 9) });
    expect(await findingsOf({ "mod.ufo": mod })).toEqual([like(/^error archive-damaged: .*GUN\.tdf/)]);
  });
});

describe("archive-late", () => {
  it("warns of the eleventh .hpi where it loses a file, and only once", async () => {
    expect(await findingsOf({ ...tenSlots, "winter.hpi": { "1": "snow" } })).toEqual([
      like(/^warning archive-late: winter\.hpi .* 1 of its files from m1\.hpi/),
    ]);
  });

  it.each([
    ["loses nothing", { "winter.hpi": { own: "" } }],
    ["loses to the same bytes", { "winter.hpi": { own: "", "1": "1" } }],
    ["would lose from any slot", { "winter.hpi": { own: "", x: "1" }, "a.ufo": { x: "2" } }],
  ])("passes one that %s", async (_, spec) => {
    expect(await findingsOf({ ...tenSlots, ...spec })).toEqual([]);
  });

  it("gives way to archive-skipped without the disc scan", async () => {
    const settings = { ...DEFAULT_SETTINGS, discScan: false };
    expect(await findingsOf({ ...tenSlots, "winter.hpi": { "1": "snow" } }, { settings })).toEqual([
      like(/^error archive-skipped: .*winter\.hpi/),
    ]);
  });
});

describe("gamedata-replaced", () => {
  it.each(["sidedata", "sound", "moveinfo"])("warns of two mods that ship %s.tdf", async (name) => {
    const path = `gamedata/${name}.tdf`;
    expect(await findingsOf({ "a.ufo": { [path]: "[A]{}" }, "b.ufo": { [path]: "[B]{}" } })).toEqual([
      like(/^warning gamedata-replaced: .* of a\.ufo and merges nothing, .* of b\.ufo are lost/),
    ]);
  });

  it("passes one mod over the game's own, and two with the same bytes", async () => {
    const own = (text: string) => ({ "gamedata/sidedata.tdf": text });
    const spec = { "ccdata.ccx": { c: "" }, "totala2.hpi": own("[STOCK]{}"), "a.ufo": own("[A]{}") };
    expect(await findingsOf(spec)).toEqual([]);
    expect(await findingsOf({ ...spec, "b.ufo": { ...own("[A]{}"), b: "" } })).toEqual([]);
  });
});

describe("loose-ignored", () => {
  it("is the one finding for a loose weapon that a unit needs", async () => {
    expect(await findingsOf({ "mod.ufo": unit("TANK", { Weapon1: "GUN" }), ...weapon("GUN", 9) })).toEqual([
      like(/^error loose-ignored: weapons\/GUN\.tdf is loose.*for the unit TANK/),
    ]);
  });

  it("tells that a loose unit hides the packed one", async () => {
    expect(await findingsOf(unit("SCOUT"))).toEqual([
      like(/^error loose-ignored: units\/SCOUT\.fbi is loose.*hides its packed copy in totala1\.hpi/),
    ]);
  });

  it("passes other loose files", async () => {
    const spec = { "features/rock.tdf": "[ROCK]{}", "units/old/a.fbi": "", "units/notes.txt": "" };
    expect(await findingsOf(spec)).toEqual([]);
  });
});
