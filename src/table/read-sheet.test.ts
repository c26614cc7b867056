import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { like } from "../dev/testing/checking.ts";
import { workspaceOf } from "../dev/testing/game-folders.ts";
import { unit } from "../dev/testing/made-games.ts";
import { previewEdits, type EditRequest } from "../engine/table/table-edits.ts";
import { saveTable } from "../engine/table/table.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";

type Fields = Parameters<typeof unit>[1];

const gameWith = (ant: Fields = {}) =>
  workspaceOf({
    "totala1.hpi": {
      ...unit("ANT", { Name: "Ant", MaxDamage: 100, BuildCostMetal: 10, EnergyUse: "0.50", ...ant }),
      ...unit("BEE", { Name: "Bee", MaxDamage: 200 }),
    },
  });

async function preview(request: EditRequest, ant?: Fields) {
  const { changes, refusals, warnings } = await previewEdits(await gameWith(ant), request, INLINE_WORK);
  return {
    changes: changes.items.map(({ name, key, after }) => `${name} ${key}=${after}`),
    refusals: refusals.items,
    warnings: warnings.items,
  };
}

const read = (text: string, ant?: Fields) => preview({ by: "csv", kind: "unit", name: "x.csv", text }, ant);
const readRows = (rows: string[][], ant?: Fields) => read(Papa.unparse(rows, { delimiter: ";" }), ant);

async function saved(
  ant?: Fields,
  columns = ["MaxDamage", "EnergyUse", "BuildTime", "healthPerMetal", "Name"],
) {
  const { blob } = await saveTable(await gameWith(ant), { kind: "unit", filter: "", columns }, INLINE_WORK);
  return Papa.parse<string[]>((await blob.text()).trim()).data;
}

describe("a sheet that was saved before other edits", () => {
  const LATER = { MaxDamage: 150, EnergyUse: 7, BuildTime: 9 };

  test.each<[string, (rows: string[][]) => string[][]]>([
    ["as it was saved", (rows) => rows],
    ["sorted", ([header, ...rows]) => [header, ...rows.toReversed()]],
    ["without a column", (rows) => rows.map((cells) => cells.toSpliced(2, 1))],
    ["with its columns in another order", (rows) => rows.map((cells) => cells.toReversed())],
    ["with numbers respelt", (rows) => rows.map((cells) => cells.map((cell) => cell.replace("0.50", "0,5")))],
    ["under a title", (rows) => [["Units"], [], ...rows]],
  ])("changes only what was changed in it, %s", async (_, rearrange) => {
    const rows = await saved();
    rows[2][1] = "250";
    expect(await readRows(rearrange(rows), LATER)).toEqual({
      changes: ["BEE MaxDamage=250"],
      refusals: [],
      warnings: [like(/keep their newer values: .*ANT's MaxDamage/)],
    });
  });

  test("has a conflict in a cell that both sides changed, unless they agree", async () => {
    const rows = await saved();
    [rows[1][1], rows[1][2], rows[1][3]] = ["120", "7", "5"];
    expect(await readRows(rows, LATER)).toMatchObject({
      changes: [],
      refusals: [
        like(/^row 2: ANT, MaxDamage: there is a conflict.*"120".*"150"/),
        like(/BuildTime: .*conflict/),
      ],
    });
  });

  test("takes an added column, and a row or a sheet without its record, as they are", async () => {
    const rows = await saved(undefined, ["MaxDamage"]);
    const added = [
      [...rows[0], "BuildTime"],
      [...rows[1], "5"],
    ];
    expect((await readRows(added, LATER)).changes).toEqual(["ANT BuildTime=5"]);
    for (const bare of [rows.map((cells) => cells.slice(0, -1)), [rows[0], rows[1].with(-1, "")]])
      expect((await readRows(bare, LATER)).changes).toEqual(["ANT MaxDamage=100"]);
  });

  test("refuses a row whose record is cut, or is another row's", async () => {
    const [header, ant, bee] = await saved();
    expect(await readRows([header, ant.with(0, "BEE"), bee.with(-1, bee[6].slice(0, -9))])).toMatchObject({
      changes: [],
      refusals: [like(/^row 2: its savedFrom cell/), like(/^row 3: its savedFrom cell/)],
    });
  });

  test("is read with the record that the first release of it wrote", async () => {
    expect(await read("name,MaxDamage,savedFrom\nANT,100,azjtncjsglxklfxb", LATER)).toMatchObject({
      changes: [],
      refusals: [],
    });
  });
});

describe("a cell that comes back from a spreadsheet", () => {
  async function roundTrip(key: string, before: string, cell: string) {
    const [header, ant] = await saved({ [key]: before }, [key]);
    const block = { kind: "unit" as const, names: ["ANT"], columns: [key] };
    return [
      await readRows([header, ant.with(1, cell)], { [key]: before }),
      await readRows(
        [
          ["name", key],
          ["ANT", cell],
        ],
        { [key]: before },
      ),
      await preview(
        { by: "paste", block, selected: { rows: 1, columns: 1 }, text: Papa.unparse([[cell]]) },
        { [key]: before },
      ),
    ];
  }

  test.each([
    ...[
      "02-Jan",
      "1-Feb",
      "Jan-02",
      "01. Feb",
      "01. Mrz",
      "2-janv.",
      "1/2/2025",
      "01/02/25",
      "01.02.2025",
      "2025-01-02",
      "1月2日",
      "45659",
    ].map((cell) => ["Designation", "1-2", cell, "a date"]),
    ["Designation", "MAR1", "01-Mar", "a date"],
    ["Designation", "Old", "02-Jan", "a date"],
    ["Designation", "1:2", "01:02:00 AM", "a time"],
    ["EnergyUse", "1.5", "01. Mai", "a date"],
    ...["#NAME?", "#REF!", "#DIV/0!", "#N/A", "#WERT!", "#¿NOMBRE?", "Err:509", "#####"].map((cell) => [
      "Name",
      "-Ant",
      cell,
      "error",
    ]),
    ["BuildTime", "1234567", "1.23E+06", "shortened"],
    ["BuildTime", "1234567", "1,23E+06", "shortened"],
    ["BuildTime", "5", "1.23E+06", "shortened"],
    ["Designation", "12345678901234467890", "12345678901234500000", "shortened"],
    ["Designation", "123456789012", "1.23457E+11", "shortened"],
    ["EnergyUse", "0.0000123456", "1.23E-05", "shortened"],
    ["EnergyUse", "0.68055555555556", "0.680555556", "shortened"],
    ["EnergyUse", "1.250", "1250", "before a spreadsheet changed"],
    ["Designation", "5%", "5.00%", "before a spreadsheet changed"],
    ["Designation", "(5)", "-5", "before a spreadsheet changed"],
    ["Name", "Café", "CafÃ©", "lost letters"],
    ["Name", "Café", "Caf?", "lost letters"],
  ])("as %s=%s turned into %s is refused", async (key, before, cell, reason) => {
    const results = await roundTrip(key, before, cell);
    for (const result of results)
      expect(result).toMatchObject({ changes: [], refusals: [expect.stringContaining(reason)] });
    expect(results[0].refusals[0]).toMatch(/^row 2: ANT/);
  });

  test.each([
    ["Designation", "007", "7"],
    ["Designation", "true", "TRUE"],
    ["Designation", "1-2", "1-2"],
    ["Designation", "02-Jan", "02-Jan"],
    ["BuildTime", "1230000", "1.23E+06"],
  ])("as %s=%j turned into %j is no change", async (key, before, cell) => {
    for (const result of await roundTrip(key, before, cell))
      expect(result).toMatchObject({ changes: [], refusals: [] });
  });

  test.each([
    ["Designation", "1-2", "1-3"],
    ["Name", "Ant", "Marauder 20"],
    ["Name", "Ant", "2 Guns"],
    ["Name", "Ant", "#1"],
    ["EnergyUse", "0.680555556", "0.68"],
    ["EnergyUse", "1", "1E-05"],
    ["BuildTime", "1234567", "1230000"],
  ])("as %s=%s changed to %s is an edit", async (key, before, cell) => {
    for (const { changes } of await roundTrip(key, before, cell))
      expect(changes).toEqual([`ANT ${key}=${cell}`]);
  });
});

test.each([
  ["blank lines", "\n".repeat(3_000_000), "100,000 rows"],
  ["old Mac lines", "\r".repeat(3_000_000), "100,000 rows"],
  ["commas", ",".repeat(3_000_000), "2,000 columns"],
  ["semicolons", `name;Name\n${";".repeat(3_000_000)}`, "2,000 columns"],
  ["rows of commas", `${",".repeat(99)}\n`.repeat(30_000), "1,000,000 cells"],
  ["quotes", `name,Name\n${'"a'.repeat(3_000_000)}`, "quotation marks"],
  ["one long cell", `name,Name\nANT,${"a".repeat(40_000)}`, "32,767 characters"],
  ["unknown rows", `name,Name\nANT,a\n${"X,a\n".repeat(20_000)}`, "over 10,000 of its changes"],
])("a file of %s is over a limit", async (_, text, limit) => {
  await expect(read(text)).rejects.toMatchObject({
    code: "limit",
    path: "x.csv",
    reason: expect.stringContaining(limit) as string,
  });
});

test("pasted text has the same limits", async () => {
  const block = { kind: "unit" as const, names: ["ANT"], columns: ["Name"] };
  const text = `${"\n".repeat(3_000_000)}a`;
  await expect(preview({ by: "paste", block, selected: { rows: 1, columns: 1 }, text })).rejects.toThrow(
    "100,000 rows",
  );
});

test("a sheet of too many changes is refused before they are planned", async () => {
  const names = Array.from({ length: 101 }, (_, id) => `W${id}`);
  const weapons = names.map((name, id) => `[${name}]{ID=${id + 1};[DAMAGE]{}}`).join("");
  const keys = Array.from({ length: 1000 }, (_, number) => `DAMAGE.U${number}`);
  const text = Papa.unparse([["name", ...keys], ...names.map((name) => [name, ...keys.map(() => "1")])]);
  const workspace = await workspaceOf({ "a.ufo": { "weapons/a.tdf": weapons } });
  await expect(
    previewEdits(workspace, { by: "csv", kind: "weapon", name: "x.csv", text }, INLINE_WORK),
  ).rejects.toThrow("x.csv: the number of changed cells is over the limit of 100,000");
});
