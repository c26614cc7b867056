import { describe, expect, test } from "vitest";
import { decodeText } from "../../bytes/text.ts";
import { checkFolder, findingsOf, like } from "../../dev/testing/checking.ts";
import type { FolderSpec } from "../../dev/testing/game-folders.ts";
import { fbi, section, unit, weapon, withBase } from "../../dev/testing/made-games.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import { planFix } from "./plan-fix.ts";

async function fix(spec: FolderSpec, ...chosen: string[]) {
  const before = await checkFolder(withBase(spec));
  const { files, optional } = await planFix(before, INLINE_WORK, {}, {}, chosen);
  return {
    texts: Object.fromEntries(files.map(({ original, bytes }) => [original.file.path, decodeText(bytes)])),
    offered: optional,
    findings: before.findings.filter(({ isFixable, optionalFix }) => isFixable || optionalFix),
  };
}

const CART = fbi("CART", { TEDClass: "TANK", UnitNumber: 4, MaxDamage: 5, BuildTime: 9 });
const cart = (text: string) => ({ "mod.ufo": { ...unit("CART"), "units/CART.fbi": text } });

test.each([
  ["a misspelt key", CART.replace("MaxDamage", "MaxDamge"), "mod.ufo:maxdamge"],
  ["a missing semicolon that swallows a key", CART.replace("=5;", "=5"), "units/CART.fbi"],
  ["a doubled semicolon that swallows a key", CART.replace("=5;", "=5;;"), "units/CART.fbi"],
  ["a no-break space in a key", CART.replace("MaxDamage", "MaxDamage\xa0"), "units/CART.fbi"],
])("%s is corrected only where that is chosen", async (_, text, name) => {
  expect(await fix(cart(text))).toEqual({
    texts: {},
    offered: [{ name, isChosen: false, changes: [like(/MaxDam|BuildTime from 0 to 9/)] }],
    findings: [expect.objectContaining({ isFixable: false, optionalFix: name })],
  });
  expect((await fix(cart(text), name.toUpperCase())).texts).toEqual({ "units/CART.fbi": CART });
});

test.each([
  ["a byte order mark, which drops the unit", `ï»¿${CART}`],
  ["a last semicolon, without which the game exits", CART.replace("=9;", "=9")],
  ["a semicolon between keys that nothing reads", CART.replace("TANK;", "TANK")],
])("the default fix mends %s", async (_, text) => {
  expect(await fix(cart(text))).toMatchObject({ texts: { "units/CART.fbi": CART }, offered: [] });
});

test("a choice makes no other change to gameplay: not in its file, and not in another archive", async () => {
  const spec = {
    "a.ufo": weapon("GUN", 1, { rnage: 5, brust: 2 }),
    "b.ufo": weapon("BOW", 8, { rnage: 5 }),
  };
  expect((await fix(spec)).texts).toEqual(weapon("GUN", 255, { rnage: 5, brust: 2 }));
  expect((await fix(spec, "a.ufo:rnage")).texts).toEqual(weapon("GUN", 255, { range: 5, brust: 2 }));
});

test("a key of a loose file is chosen by the name on its finding", async () => {
  const spec = weapon("GUN", 9, { rnage: 5 });
  const { texts, findings } = await fix(spec);
  expect(texts).toEqual(spec);
  const chosen = findings.flatMap(({ optionalFix }) => optionalFix ?? []);
  expect((await fix(spec, ...chosen)).texts).toEqual(weapon("GUN", 9, { range: 5 }));
});

describe("a fix that would bring another definition into use waits to be chosen", () => {
  const shared = (ID: number, range: number) => section("SHARED", { ID, range });
  const clash = section("GUN", { ID: 1 });
  test.each<[string, FolderSpec]>([
    [
      "by being listed earlier",
      { "a.ufo": { "weapons/a.tdf": shared(9, 2) }, "b.ufo": { "weapons/b.tdf": shared(9, 1) + clash } },
    ],
    [
      "by a higher ID",
      { "b.ufo": { "weapons/b.tdf": shared(3, 1) + shared(9, 2) }, "rev31.gp3": weapon("OWN", 3) },
    ],
  ])("%s", async (_, spec) => {
    expect(await fix(spec)).toMatchObject({
      texts: expect.not.objectContaining({ "weapons/b.tdf": expect.anything() as unknown }) as unknown,
      offered: [{ name: "weapons/b.tdf", changes: [like(/SHARED .* range from 1 to 2/)] }],
    });
    expect(Object.keys((await fix(spec, "weapons\\b.tdf")).texts)).toEqual(["weapons/b.tdf"]);
  });
});

test("a merge adds movement classes, and changes one that is in use only where that is chosen", async () => {
  const feet = (MaxSlope: number) => section("CLASS0", { Name: "FEET", MaxSlope });
  const path = "gamedata/moveinfo.tdf";
  const spec = {
    "totala2.hpi": { [path]: feet(10), ...unit("CART", { MovementClass: "FEET" }) },
    "a.ufo": { [path]: feet(10) + section("CLASS1", { Name: "A" }) },
    "b.ufo": { [path]: feet(99) + section("CLASS1", { Name: "B" }), "docs/b": "x" },
  };
  expect(await fix(spec)).toMatchObject({
    texts: { [path]: like(/MaxSlope=10;[^]*Name=B/) },
    findings: [{ isFixable: true, optionalFix: path }],
  });
  expect((await fix(spec, path)).texts).toEqual({ [path]: like(/MaxSlope=99;[^]*Name=B/) });
});

test.each([
  "noairweapon",
  "notoairweapon",
  "noguidance",
  "autorange",
  "untargetable",
  "maxbarrelangle",
  "weapondeceleration",
])("a weapon's %s is no misspelling of its opposite", async (key) =>
  expect(await findingsOf({ "a.ufo": weapon("GUN", 9, { [key]: 1 }) })).toEqual([]),
);

test.each(["MinVelocity", "CanBeTransported", "CantAttack", "CanUnload", "Deceleration", "MaxCloakDistance"])(
  "a unit's %s is no misspelling of its opposite",
  async (key) => expect(await findingsOf({ "a.ufo": unit("CART", { [key]: 1 }) })).toEqual([]),
);

test("a known mistake leads to the key that was meant", async () => {
  const mod = { ...weapon("GUN", 9, { notairweapon: 1 }), ...unit("CART", { wter_BadTargetCategory: "X" }) };
  expect((await findingsOf({ "a.ufo": mod })).map((line) => /mean (\w+)/.exec(line)?.[1]).sort()).toEqual([
    "nottoair",
    "wspe_BadTargetCategory",
  ]);
});
