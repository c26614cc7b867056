import { describe, expect, test } from "vitest";
import { like } from "../../dev/testing/checking.ts";
import { draftTexts, workspaceOf, type FolderSpec } from "../../dev/testing/game-folders.ts";
import { COPYRIGHT, fbi, section, unit, weapon } from "../../dev/testing/made-games.ts";
import { INLINE_WORK as WORK } from "../../formats/hapi/runner.ts";
import type { DefinitionKind } from "../../game/definition-files.ts";
import { parseAssignment } from "../../table/cell-edits.ts";
import { undoDraft } from "../draft/draft.ts";
import { applyEditsToDraft, previewEdits, type EditRequest } from "./table-edits.ts";
import { saveTable, tableNames, tableRows, type RowChoice } from "./table.ts";

const GAME = {
  "totala1.hpi": {
    ...unit("ANT", {
      Name: "Big Ant",
      Side: "ARM",
      BMcode: 1,
      Category: "ARM KBOT",
      MaxDamage: 100,
      BuildCostMetal: 35,
      MaxVelocity: "1.50",
      TurnRate: 1,
      BrakeRate: 1,
      Weapon1: "GUN",
    }),
    ...unit("BEE", {
      Name: "=1+1",
      Side: "CORE",
      BMcode: 1,
      canfly: 1,
      MaxDamage: 2500,
      BuildCostMetal: "40.9",
      Weapon1: "GUN",
    }),
    "weapons/guns.tdf": "[GUN]{ID=1;range=200;reloadtime=0.5;[DAMAGE]{default=10;}}\n[DUD]{ID=2;}",
  },
  "mod.ufo": unit("CAT", { Name: "Café", Side: "ARM", canfly: 2, MaxDamage: "13O" }),
};

const all = (kind: DefinitionKind = "unit", filter = "") => ({ kind, filter });
const assign = (rows: RowChoice, ...texts: string[]): EditRequest => ({
  by: "assignment",
  rows,
  assignments: texts.map(parseAssignment),
});
const csv = (text: string): EditRequest => ({ by: "csv", kind: "unit", name: "x.csv", text });

async function preview(request: EditRequest, spec: FolderSpec = GAME) {
  const { changes, refusals, warnings } = await previewEdits(await workspaceOf(spec), request, WORK);
  return {
    changes: changes.items.map(({ name, key, after }) => `${name} ${key}=${after}`),
    refusals: refusals.items,
    warnings: warnings.items,
  };
}

async function edited(spec: FolderSpec, ...requests: EditRequest[]) {
  const workspace = await workspaceOf(spec);
  await Promise.all(requests.map((request) => applyEditsToDraft(workspace, { request }, WORK)));
  return draftTexts(workspace.draft);
}

describe("a filter", () => {
  test.each([
    ["canfly=1", "BEE"],
    ["canfly=0", "ANT CAT"],
    ["MaxDamage > 99 side=arm", "ANT"],
    ["maxdamage<=13", "CAT"],
    ["Category~kbot", "ANT"],
    ["Category!~kbot", "BEE CAT"],
    ["weapon1= side=arm", "CAT"],
    ["source=MOD.ufo", "CAT"],
    ['name="big ant"', "ANT"],
    ["name=bee", "BEE"],
    ["kind=aircraft dps=20", "BEE"],
    ["units\\a big", "ANT"],
    ["aircraft", "BEE"],
    ["BUILD", "CAT"],
    ["core", "BEE"],
  ])("%s leaves %s", async (filter, names) => {
    expect((await tableNames(await workspaceOf(GAME), all("unit", filter), WORK)).join(" ")).toBe(names);
  });

  test.each([
    ["canfli=1", "did you mean CanFly?"],
    ["CantFly=1", /"CantFly"$/],
    ["MaxDamage>1,5", "it needs a number"],
    ["Side>1", "Side is text"],
    [">5", "needs a key"],
  ])("%s is refused", async (filter, message) => {
    await expect(tableNames(await workspaceOf(GAME), all("unit", filter), WORK)).rejects.toThrow(message);
  });
});

test("plain text is found in a column once that is shown", async () => {
  const workspace = await workspaceOf(GAME);
  const found = (columns?: string[]) => tableNames(workspace, { ...all("unit", "gun"), columns }, WORK);
  expect([await found(), await found(["Weapon1"])]).toEqual([[], ["ANT", "BEE"]]);
});

test("sorting is by the game's number, with blanks last", async () => {
  const workspace = await workspaceOf(GAME);
  const sorted = (column: string, descending: boolean) =>
    tableNames(workspace, { ...all(), sort: { column, descending } }, WORK);
  expect(await sorted("MaxDamage", false)).toEqual(["CAT", "ANT", "BEE"]);
  expect(await sorted("BuildCostMetal", false)).toEqual(["ANT", "BEE", "CAT"]);
  expect(await sorted("BuildCostMetal", true)).toEqual(["BEE", "ANT", "CAT"]);
});

describe("an edit", () => {
  test("starts from what the game reads, rounds whole numbers, and leaves what stays the same", async () => {
    expect(
      await preview(assign(all(), "buildcostmetal*=1.1", "MaxVelocity*=1.1", "MaxDamage+=1", "MaxDamage*=2")),
    ).toEqual({
      changes: [
        "ANT BuildCostMetal=39",
        "ANT MaxVelocity=1.65",
        "ANT MaxDamage=202",
        "BEE BuildCostMetal=44",
        "BEE MaxDamage=5002",
        "CAT MaxDamage=28",
      ],
      refusals: [],
      warnings: [
        "1 unit has no BuildCostMetal, so it is left out: CAT.",
        "2 units have no MaxVelocity, so they are left out: BEE and CAT.",
        like(/CAT: the game reads MaxDamage=13O as 13/),
      ],
    });
  });

  test.each(["range*=1.1", "range+=5", "range-=5", "range/=2", "minbarrelangle*=2", "DAMAGE.ANT*=2"])(
    "by %s leaves out a row that lacks the key",
    async (text) => {
      const { changes, warnings } = await preview(assign(all("weapon"), text));
      expect(changes).toEqual(text.startsWith("range") ? [like(/^GUN range/)] : []);
      expect(warnings[0]).toMatch(/left out: DUD/);
    },
  );

  test("by typing refuses one value and keeps the others", async () => {
    const cells = [
      { name: "ANT", column: "MaxDamage", value: "lots" },
      { name: "GONE", column: "MaxDamage", value: "1" },
      { name: "CAT", column: "MaxDamage", value: "13O" },
      { name: "BEE", column: "MaxDamage", value: "7" },
    ];
    expect(await preview({ by: "typing", kind: "unit", cells })).toEqual({
      changes: ["BEE MaxDamage=7"],
      refusals: [like(/ANT, MaxDamage: "lots" is not a number/), like(/no unit GONE/)],
      warnings: [],
    });
  });

  test("changes only the bytes of the last value, and adds a key in its neighbours' style", async () => {
    const text = (cost: number, added = "") =>
      `// Caf\xe9\n[unitinfo]\n{\n  unitname = a;\n  copyright = ${COPYRIGHT};\n  buildcostmetal = 1; /* old */\n  buildcostmetal = ${cost} ; // new\n${added}}`;
    expect(
      await edited(
        { "a.ufo": { "Units/A.FBI": text(10) } },
        assign(all(), "BuildCostMetal+=5", "MaxDamage=7"),
      ),
    ).toEqual({
      "Units/A.FBI": text(15, "  maxdamage = 7;\n"),
    });
  });

  test("goes to the definition that the game uses, and not to the listed winner", async () => {
    const spec = {
      "a.ufo": { "weapons/a.tdf": section("GUN", { ID: 9, range: 1 }) },
      "totala1.hpi": weapon("GUN", 1, { range: 2 }),
    };
    expect(await edited(spec, assign(all("weapon"), "range*=10"))).toEqual(weapon("GUN", 1, { range: 20 }));
  });

  test("builds on one that was sent just before it", async () => {
    const request = assign(all("unit", "ant"), "MaxDamage*=2");
    expect((await edited(GAME, request, request))["units/ANT.fbi"]).toContain("MaxDamage=400;");
  });

  test("is one undo step, and its cells show the old value", async () => {
    const workspace = await workspaceOf(GAME);
    await applyEditsToDraft(workspace, { request: assign(all(), "MaxDamage=70") }, WORK);
    const [{ cells }] = await tableRows(
      workspace,
      { ...all(), columns: ["MaxDamage", "Side", "healthPerMetal"] },
      WORK,
    );
    expect(cells).toEqual({
      MaxDamage: { text: "70", old: "100" },
      Side: { text: "ARM" },
      healthPerMetal: { text: "2", old: "2.86" },
    });
    await undoDraft(workspace, { kind: "undo" });
    expect(workspace.draft).toBeUndefined();
  });

  test.each([
    ["Name=a;b", 'cannot hold ";"'],
    ["Name=a // b", 'cannot hold "//"'],
    ["Name=Ω", "has no"],
    ["UnitName=X", "by its UnitName"],
    ["Name=1 a=2", "without changing how the text around it is read"],
  ])("%s is refused", async (text, reason) => {
    expect(await preview(assign(all("unit", "ant"), text))).toMatchObject({
      changes: [],
      refusals: [expect.stringContaining(reason)],
    });
  });

  test("of a value that has run into the next line is refused", async () => {
    const spec = { "a.ufo": { "units/A.fbi": fbi("A", { MaxDamage: "5\r\nSide=ARM" }) } };
    expect((await preview(assign(all(), "MaxDamage=6"), spec)).refusals).toEqual([
      like(/line 5 must be corrected first/),
    ]);
  });

  test("warns of a wrap, a shared weapon, a dropped unit and a missing weapon", async () => {
    const warningsOf = async (rows: RowChoice, text: string) => (await preview(assign(rows, text))).warnings;
    expect(await warningsOf(all("unit", "bee"), "MaxDamage*=20")).toEqual([
      like(/as -15536, since it does not fit/),
    ]);
    expect(await warningsOf(all("weapon"), "DAMAGE.default*=2")).toEqual([
      like(/left out: DUD/),
      like(/GUN is shared by 2 units: ANT/),
    ]);
    expect(await warningsOf(all("unit", "bee"), "Version=4")).toEqual([like(/the game drops it/)]);
    expect(await warningsOf(all("unit", "bee"), "Weapon1=GNU")).toEqual([like(/there is no weapon GNU/)]);
  });

  test("loses no tick of a time to rounding", async () => {
    const after = async (text: string) =>
      (await preview(assign(all("weapon", "name=gun"), "reloadtime=.4", text))).changes;
    expect([await after("reloadtime/=3"), await after("reloadtime*=3")]).toEqual([
      ["GUN reloadtime=0.1333334"],
      ["GUN reloadtime=1.2"],
    ]);
  });

  test("warns of a value below its range, and of a missing model", async () => {
    const warningsOf = async (text: string) => (await preview(assign(all("unit", "bee"), text))).warnings;
    expect(await warningsOf("MaxDamage=-5")).toEqual([like(/MaxDamage=-5 is below 0/)]);
    expect(await warningsOf("BuildCostMetal+=-100")).toEqual([like(/below 0/)]);
    expect([await warningsOf("MinWaterDepth=-5"), await warningsOf("EnergyUse=-20")]).toEqual([[], []]);
    expect(await warningsOf("Objectname=")).toEqual([like(/exits on an empty Objectname/)]);
    expect(await warningsOf("Objectname=WASP")).toEqual([like(/there is no model WASP/)]);
    expect((await preview(assign(all(), "Weapon1=GNU"), { "a.ufo": unit("A") })).warnings).toEqual([
      like(/no weapon GNU .* unless the base game has it/),
    ]);
  });

  test("warns of a weapon ID that is too high, none or taken, and not of one that is freed", async () => {
    const warningsOf = async (name: string, text: string) =>
      (await preview(assign(all("weapon", name), text))).warnings.filter((line) => line.includes("ID"));
    expect(await warningsOf("dud", "ID=300")).toEqual([like(/highest weapon ID .* is 255/)]);
    expect(await warningsOf("dud", "ID=0")).toEqual([like(/cannot use it/)]);
    expect(await warningsOf("dud", "ID=1")).toEqual([like(/GUN has ID 1 too/)]);
    expect(await warningsOf("", "ID+=1")).toEqual([]);
  });

  test("warns where its file would come to be listed before a rival", async () => {
    const spec = {
      "a.ufo": { "features/a.tdf": "[ROCK]{metal=1;}" },
      "totala1.hpi": { "features/b.tdf": "[ROCK]{metal=2;}[TREE]{metal=3;}" },
    };
    expect((await preview(assign(all("feature", "tree"), "metal=4"), spec)).warnings).toEqual([
      like(/feature ROCK would come from features\/b.tdf/),
    ]);
  });

  test("says where the draft loses, and then does not overwrite the draft's own file", async () => {
    const workspace = await workspaceOf({
      "rev31.gp3": unit("A", { MaxDamage: 1 }),
      "totala1.hpi": unit("B"),
    });
    const request = assign(all("unit", "name=A"), "MaxDamage+=1");
    expect((await previewEdits(workspace, request, WORK)).losing).toEqual(["units/A.fbi"]);
    expect(await applyEditsToDraft(workspace, { request, onlyIfPlain: true }, WORK)).toBeUndefined();
    await applyEditsToDraft(workspace, { request }, WORK);
    expect((await previewEdits(workspace, request, WORK)).refusals.items).toEqual([
      like(/the draft has its own/),
    ]);
  });
});

describe("a CSV file", () => {
  test("that comes back unchanged changes nothing, and holds no formula", async () => {
    const workspace = await workspaceOf(GAME);
    const text = await (await saveTable(workspace, all(), WORK)).blob.text();
    expect(text).toContain(`BEE,"'=1+1",CORE`);
    expect(await preview(csv(text))).toEqual({ changes: [], refusals: [], warnings: [] });
  });

  test.each([
    "name,MaxVelocity,Name\nANT,2.5,Big Ant\nBEE,,=1+1\n",
    "name,Max Velocity,Name\nANT,2.5,Big\u00a0Ant\nCAT,,Cafe\u0301\n",
    "NAME;MAXVELOCITY\r\n;\r\nbee;\r\n\r\nant;2,5\r\n",
    'sep=,\nUnits\n"MaxVelocity","UnitName"\r"2,5","ANT"',
    "Name\tname\tmaxvelocity \nCafé\tCAT\t\nBig Ant\tANT\t 2.5\n",
  ])("as %j gives the same edit", async (text) => {
    expect(await preview(csv(text))).toEqual({
      changes: ["ANT MaxVelocity=2.5"],
      refusals: [],
      warnings: [],
    });
  });

  test("whose numbers a spreadsheet has only respelt changes nothing", async () => {
    expect((await preview(csv("name;MaxVelocity;BuildCostMetal\nANT;1,5;35,00\nBEE;;40,9"))).changes).toEqual(
      [],
    );
  });

  test.each([
    ["name,MaxDamage\nANT,1\n\nDOG,2", /row 4: there is no unit "DOG"/],
    ["name,MaxDamage\nANT,1\nANT,2", /row 3: ANT, MaxDamage: row 2 gives it another value/],
    ['name,MaxDamage\nANT,"1,500"', /row 2: .*thousands/],
    ["name;MaxDamage\nANT;1.500", /row 2: .*thousands/],
    ["name,MaxVelocity\nANT,2,5", /row 2: it has more cells/],
    ["name,MaxDamage\nANT,=B1*2", /row 2: .*is not a number/],
    ["name,Name\nCAT,Caf\ufffd", /row 2: .*CSV UTF-8/],
  ])("%j is refused by its row", async (text, message) => {
    expect((await preview(csv(text))).refusals).toEqual([like(message)]);
  });

  test.each([
    ['name,Name\nANT,"Big\nBEE,x', "x.csv: row 2 has a quotation mark"],
    ["a,b\n1,2", "x.csv: row 1 should be a header"],
    ["name,range\nGUN,2", "name no unit"],
  ])("%j cannot be read", async (text, message) => {
    await expect(preview(csv(text))).rejects.toThrow(message);
  });
});

test("a pasted value fills the selection, and a block that does not fit is refused", async () => {
  const block = { kind: "unit" as const, names: ["ANT", "BEE"], columns: ["MaxDamage", "dps"] };
  const paste = (text: string) => preview({ by: "paste", block, selected: { rows: 2, columns: 1 }, text });
  expect((await paste("7\r\n")).changes).toEqual(["ANT MaxDamage=7", "BEE MaxDamage=7"]);
  expect(await paste("7\t1")).toMatchObject({
    changes: ["ANT MaxDamage=7"],
    warnings: [like(/Damage per second/)],
  });
  await expect(paste("1\n2\n3")).rejects.toThrow("past the edge");
});
