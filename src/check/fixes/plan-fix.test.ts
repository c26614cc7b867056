import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { decodeText } from "../../bytes/text.ts";
import { checkFolder, like, type Setup } from "../../dev/testing/checking.ts";
import { archiveOf, specOfFolder, type FolderSpec } from "../../dev/testing/game-folders.ts";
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
import { FIXTURES } from "../../dev/testing/samples.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import type { Finding } from "../finding.ts";
import { planFix } from "./plan-fix.ts";

const serious = (findings: Finding[]) => findings.filter(({ severity }) => severity !== "note");

/** `after` is a fresh check of the folder with a really packed fix in it, and the loose files moved out. */
async function fix(spec: FolderSpec, setup?: Setup) {
  const before = await checkFolder(spec, setup);
  const plan = await planFix(before, INLINE_WORK);
  const files = Object.fromEntries(plan.files.map(({ original, bytes }) => [original.file.path, bytes]));
  const fixed = { ...spec, [plan.name]: await archiveOf(files) };
  const moved = Object.fromEntries(Object.entries(fixed).filter(([path]) => !plan.toMove.includes(path)));
  const texts = Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, decodeText(bytes)]));
  return { before, plan, texts, fixed, after: serious((await checkFolder(moved, setup)).findings) };
}

describe("the conflicts fixture", () => {
  const spec = specOfFolder(join(FIXTURES, "conflicts"));
  const MENDED = ["weapon-id-clash", "menu-slot-clash", "unit-dropped"];

  it("loses its clashes and its dropped unit to the fix, and gains nothing", async () => {
    const { before, fixed } = await fix(spec);
    const idsOf = (findings: Finding[]) => findings.map(({ id }) => id).sort();
    const kept = before.findings.filter(({ code }) => !MENDED.includes(code));
    expect(kept).toHaveLength(before.findings.length - 3);
    expect(idsOf((await checkFolder(fixed)).findings)).toEqual(idsOf(kept));
  });

  it("is left with what the plan foretold once the loose file is moved", async () => {
    const { plan, after } = await fix(spec);
    expect(plan).toMatchObject({ toMove: ["weapons/loose.tdf"], appeared: [], changedWinners: [], left: [] });
    expect(plan.resolved.map(({ code }) => code).sort()).toEqual([...MENDED, "loose-ignored"].sort());
    expect(after.map(({ message }) => message)).toEqual(
      serious(plan.remaining).map(({ message }) => message),
    );
    expect(plan.cautions).toEqual(["All players in a match need the same fix."]);
  });
});

describe("the bytes that change", () => {
  it("are an ID's digits", async () => {
    const text = "// ID=1; Café™\n[GUN]\r\n{\r\tid =  01 /* was 7 */;\n[DAMAGE]{ID=1;}}";
    const { texts } = await fix(withBase({ "mod.ufo": { "Weapons/Gun.TDF": text } }));
    expect(texts).toEqual({ "Weapons/Gun.TDF": text.replace("01", "255") });
  });

  it("are those of the ID that counts, where the key is repeated", async () => {
    const { texts } = await fix(withBase({ "mod.ufo": { "weapons/a.tdf": "[A]{ID=5;ID=1;}[B]{ID=255;}" } }));
    expect(texts).toEqual({ "weapons/a.tdf": "[A]{ID=5;ID=254;}[B]{ID=255;}" });
  });

  it("are a button's digit, and the page's only when the page is full", async () => {
    const one = await fix(
      withBase({ "a.ufo": addOn("A", 0), "b.ufo": { ...addOn("B", 0), ...addOn("C", 1) } }),
    );
    expect(one.texts).toEqual({ "download/A.tdf": menuEntry("A", 2) });

    const page = Object.assign(
      {},
      ...[0, 1, 2, 3, 4, 5].map((button) => addOn(`B${button}`, button)),
    ) as object;
    const full = await fix(withBase({ "a.ufo": addOn("A", 0), "b.ufo": { ...page } }));
    expect(full.texts).toEqual({ "download/A.tdf": menuEntry("A", 0, 4) });
    expect([one.after, full.after]).toEqual([[], []]);
  });

  it.each([
    [
      "a wrong value, whose year stays",
      fbi("A", { Copyright: "(c) 2004 Me" }),
      fbi("A").replace("1997", "2004"),
    ],
    ["an empty value", fbi("A", { Copyright: "" }), fbi("A")],
    [
      "a new line, in the file's own style",
      "[UNITINFO]\n{\n  UnitName=A;\n}",
      `[UNITINFO]\n{\n  UnitName=A;\n  Copyright=${COPYRIGHT};\n}`,
    ],
    [
      "a new line, clear of a comment",
      "[UNITINFO]{ // mine\r\nUnitName=A; // name\r\n}",
      `[UNITINFO]{ // mine\r\nUnitName=A; // name\r\nCopyright=${COPYRIGHT};\r\n}`,
    ],
  ])("of a Copyright are %s", async (_, text, corrected) => {
    const { texts, after } = await fix(withBase({ "mod.ufo": { ...unit("A"), "units/A.fbi": text } }));
    expect(texts).toEqual({ "units/A.fbi": corrected });
    expect(after).toEqual([]);
  });

  it("are none for a loose file, unless packing it brings a clash", async () => {
    const { texts, plan, after } = await fix(withBase({ ...unit("TANK"), ...weapon("GUN", 1) }));
    expect(texts).toEqual({ "units/TANK.fbi": fbi("TANK"), ...weapon("GUN", 255) });
    expect(plan.toMove).toEqual(["units/TANK.fbi", "weapons/GUN.tdf"]);
    expect(after).toEqual([]);
  });
});

describe("the fix archive", () => {
  it.each([
    ["mod.ufo", "0-fix.ufo"],
    ["mod.hpi", "0-fix.ufo"],
    ["0-a.ufo", "!-fix.ufo"],
    ["!!first.ufo", "!!-fix.ufo"],
    ["mod.ccx", "0-fix.ccx"],
  ])("wins over %s as %s", async (archive, name) => {
    const { plan, after } = await fix(withBase({ [archive]: weapon("GUN", 1) }));
    expect([plan.name, after]).toEqual([name, []]);
  });

  it("takes no name that an earlier fix has", async () => {
    const { plan, after } = await fix(
      withBase({ "0-fix.ufo": weapon("OLD", 9), "mod.ufo": weapon("GUN", 1) }),
    );
    expect([plan.name, after]).toEqual(["!-fix.ufo", []]);
  });

  it("never holds a file of the game's own", async () => {
    const { texts } = await fix(withBase({ "rev31.gp3": weapon("OWN", 9), "mod.ufo": weapon("GUN", 9) }));
    expect(texts).toEqual(weapon("GUN", 255));
  });

  it("says what to move where the .gp3 has the file", async () => {
    const { plan } = await fix({ "mayhem.gp3": unit("TANK", { Copyright: "" }) });
    expect(plan.files).toEqual([]);
    expect(plan.left).toEqual([like(/above mayhem\.gp3, which has units\/TANK\.fbi.* move it out/)]);
  });

  it.each(["ta", "patch"])("says so when no ID up to 255 is free under %s", async (profile) => {
    const all = Array.from({ length: 254 }, (_, index) => section(`W${index}`, { ID: index + 2 })).join("");
    const { plan } = await fix(withBase({ "mod.ufo": { "weapons/all.tdf": all, ...weapon("GUN", 1) } }), {
      profile,
    });
    expect([plan.files, plan.left]).toEqual([[], [like(/GUN keeps weapon ID 1: .* 1 to 255 is taken/)]]);
  });

  it("leaves out a unit that would make the game exit once it loads", async () => {
    const { plan } = await fix(withBase({ "mod.ufo": unit("TANK", { Copyright: "", Objectname: "gone" }) }));
    expect(plan.files).toEqual([]);
    expect(plan.left).toEqual([like(/leaves out units\/TANK\.fbi of mod\.ufo.*objects3d\/gone\.3do/)]);
  });

  it("uncovers no warning that a clash had hidden", async () => {
    const guns = "[GUN]{ID=8;} [GUN]{ID=9;} [A]{ID=8;} [B]{ID=9;}";
    const { plan } = await fix(withBase({ "mod.ufo": { "weapons/a.tdf": guns } }));
    expect([plan.resolved.length, plan.appeared]).toEqual([2, []]);
  });

  it("shows a winner that it changes", async () => {
    const a = { "weapons/a.tdf": section("SHARED", { ID: 9, name: "One" }) };
    const b = { "weapons/b.tdf": section("SHARED", { ID: 9, name: "Two" }) + section("GUN", { ID: 1 }) };
    const { plan } = await fix(withBase({ "a.ufo": a, "b.ufo": b }));
    expect(plan.changedWinners).toEqual([like(/SHARED.*weapons\/a\.tdf/)]);
  });

  it("warns that without the base game a free ID may not be free", async () => {
    const { plan } = await fix({ "mod.ufo": { ...weapon("A", 9), ...weapon("B", 9) } });
    expect(plan.cautions).toContainEqual(like(/base game is not open/));
  });
});
