import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readJson, workspaceOf, type FolderSpec } from "../dev/testing/game-folders.ts";
import { FIXTURES, hasSamples, SAMPLES } from "../dev/testing/samples.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { readDefinitions, winningDefinitions } from "./definitions.ts";

const definitionsOf = async (spec: FolderSpec | string) =>
  readDefinitions((await workspaceOf(spec)).game, INLINE_WORK);

async function winnersOf(spec: FolderSpec | string) {
  return winningDefinitions(await definitionsOf(spec)).map(({ kind, name, copy }) => ({
    kind,
    name,
    path: copy.file.path,
    source: copy.source.name,
  }));
}

test("a GOG install has the expected winners", async () => {
  const { definitions } = readJson(join(FIXTURES, "gog.expected.json")) as { definitions: object[] };
  expect(new Set(await winnersOf(join(FIXTURES, "gog")))).toEqual(new Set(definitions));
});

test("each ignored definition says why", async () => {
  const { byName } = await definitionsOf({
    "a.ufo": {
      "weapons/z.tdf": "[GUN]{}\n[gun]{}",
      "weapons/b.tdf": "[Gun]{}",
      "weapons/old/x.tdf": "[GUN]{}[OLD]{}",
    },
    "b.ufo": { "weapons/Z.TDF": "[GUN]{}" },
  });
  const gun = byName.get("weapon:gun")!;
  expect([gun.winner?.copy.file.path, gun.winner?.line]).toEqual(["weapons/z.tdf", 1]);
  expect(gun.ignored.map(({ reason }) => reason)).toEqual([
    "line 1 of the same file defines it first",
    "weapons/z.tdf is stored before it, and defines it first",
    "the game never lists its file: it reads only weapons/*.tdf",
    "its file is hidden by the one in a.ufo",
  ]);
  expect(byName.get("weapon:old")?.winner).toBeUndefined();
});

test("a mod's profile reads its own folders", async () => {
  const winners = await winnersOf({
    "TAESC.gp3": { "weaponE/a.tdf": "[NEW]{}", "weapons/a.tdf": "[STOCK]{}" },
  });
  expect(winners.map(({ name }) => name)).toEqual(["NEW"]);
});

test.each([
  ["CRLF", "[UNITINFO]\r\n{\r\nUnitName=Café;\r\n}\r\n"],
  ["tabs, case and blank lines", "\n\n[unitinfo]\n\t{\n\n\tUNITNAME\t=\tCafé ;\n\t}"],
])("text with %s gives the same unit", async (_, text) => {
  expect(await winnersOf({ "a.ufo": { "UNITS/A.FBI": text } })).toMatchObject([
    { kind: "unit", name: "Café" },
  ]);
});

test("a byte order mark swallows the unit", async () => {
  expect(await winnersOf({ "a.ufo": { "units/a.fbi": "ï»¿[UNITINFO]{UnitName=A;}" } })).toEqual([]);
});

describe.skipIf(!hasSamples)("the real samples", () => {
  test("every unit of reimagined.ufo is listed", async () => {
    const winners = await winnersOf(join(SAMPLES, "ta"));
    expect(winners.filter(({ kind, source }) => kind === "unit" && source === "reimagined.ufo")).toHaveLength(
      278,
    );
  });
});
