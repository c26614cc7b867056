import { expect, test } from "vitest";
import { checkFolder, like } from "../dev/testing/checking.ts";
import { startDraft, workspaceOf, type Contents, type FolderSpec } from "../dev/testing/game-folders.ts";
import { fbi, section, unit, weapon, withBase } from "../dev/testing/made-games.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { checkGame } from "./check-game.ts";
import { onlyAdded } from "./known-findings.ts";
import { recordOf } from "./report.ts";
import { verdictAsLines, verdictOf } from "./verdict.ts";

const linesOf = async (spec: FolderSpec) => verdictAsLines(verdictOf(await checkFolder(withBase(spec))));
const NO_SCRIPT = { "units/BARE.fbi": fbi("BARE", { Objectname: "LAB" }) };
const NO_MODEL = unit("HOLLOW", { Objectname: "gone" });

test.each<[FolderSpec, string]>([
  [{}, "No problem was found."],
  [{ "a.ufo": NO_MODEL }, "The game would not start."],
  [{ "a.ufo": { "weapons/a.tdf": "[A]{" } }, "The game would not start."],
  [
    { "a.ufo": { "maps/a.ota": "[A]{" } },
    "The game would start, but with 1 map affected. It can crash or exit during play.",
  ],
  [
    { "a.ufo": NO_SCRIPT },
    "The game would start, but with 1 unit affected. It can crash or exit during play.",
  ],
  [
    {
      "a.ufo": {
        ...unit("A", { MaxDamage: "1,0", Weapon1: "X" }),
        ...unit("B", { Weapon1: "X" }),
        ...weapon("W", 9, { rnage: 1 }),
      },
    },
    "The game would start, but with 2 units and 1 weapon affected.",
  ],
  [{ "Big.gp3": { a: "" } }, "The game would start, but without Big.gp3."],
])("the verdict is in a player's words (%#)", async (spec, sentence) => {
  expect((await linesOf(spec))[0]).toBe(sentence);
});

test("the worst archive comes first, and a missing death explosion last", async () => {
  const spec = {
    "a.ufo": unit("A", { ExplodeAs: "BANG" }),
    "b.ufo": unit("B", { Weapon1: "GUN" }),
    "c.ufo": NO_SCRIPT,
    "d.ufo": NO_MODEL,
  };
  expect((await linesOf(spec))[1]).toBe(
    "Caused by: d.ufo (1 error), c.ufo (1 error), b.ufo (1 error) and a.ufo (1 warning).",
  );
});

test("a mod that adds nothing is not said to start a game that is broken already", async () => {
  const before = await checkFolder(withBase({ "old.ufo": NO_MODEL }));
  const after = await checkFolder(withBase({ "old.ufo": NO_MODEL, "new.ufo": unit("FINE") }));
  expect(verdictAsLines(verdictOf(onlyAdded(before, after)))).toEqual([
    like(/^The game would still not start, because of old\.ufo\. No new problem was found/),
  ]);
});

test("one mistake in many files is one finding for each archive, with a count and every place", async () => {
  const army = (prefix: string) =>
    Object.assign(
      {},
      ...Array.from({ length: 40 }, (_, index) => unit(prefix + String(index), { Copyright: "mine" })),
    ) as Contents;
  const result = await checkFolder(withBase({ "a.ufo": army("A"), "b.ufo": army("B") }));
  const records = result.findings.map(recordOf);
  expect(records.map(({ sources, count, paths }) => [sources, count, paths.length])).toEqual([
    [["a.ufo"], 40, 40],
    [["b.ufo"], 40, 40],
  ]);
  expect(records[0].message).toMatch(/The same happens 39 more times, for A1, /);
  expect(verdictOf(result).headline).toContain("80 units affected");
});

test("a fault that a fix or a draft only carries stays blamed on its mod, and a new one does not", async () => {
  const guns = (ID: number, more = {}) => section("GUN", { ID, rnage: 5, ...more });
  const spec = withBase({ "mod.ufo": { "weapons/guns.tdf": guns(1) } });
  const blameOf = ({ findings }: Awaited<ReturnType<typeof checkFolder>>) =>
    findings
      .filter(({ severity }) => severity !== "note")
      .map((finding) => [finding.code, ...recordOf(finding).sources]);
  expect(blameOf(await checkFolder({ ...spec, "0-fix.ufo": { "weapons/guns.tdf": guns(255) } }))).toEqual([
    ["key-misspelt", "mod.ufo"],
  ]);

  const workspace = await workspaceOf(spec);
  await startDraft(workspace, "0-mine.ufo", { "weapons/guns.tdf": guns(255, { reloadtime: "1,5" }) });
  expect(blameOf(await checkGame(workspace.game, INLINE_WORK))).toEqual([
    ["key-misspelt", "mod.ufo"],
    ["bad-value", "0-mine.ufo"],
  ]);
});

test("a commander that does not load takes its side with it", async () => {
  const sides = section("SIDE0", { name: "RED", commander: "CHIEF" });
  const mod = { ...unit("CHIEF", { Copyright: "mine" }), "gamedata/sidedata.tdf": sides };
  expect((await linesOf({ "a.ufo": mod }))[0]).toContain(
    "RED cannot be played, because its commander does not load",
  );
});

test("the game does not start with its main archive switched off", async () => {
  const result = await checkFolder(withBase({ "a.ufo": unit("A") }), {
    whatIfs: { off: ["game:totala1.hpi"], names: {} },
  });
  expect(verdictOf(result)).toMatchObject({ outcome: "does-not-start", blamed: like(/totala1\.hpi/) });
});

test("a limit that is exceeded further is new, and a weapon's mistake in a renamed file is not", async () => {
  const withUnits = (count: number, file: string) => {
    const army = Array.from({ length: count }, (_, index) => unit(`U${index}`));
    return checkFolder(
      withBase({
        "a.ufo": Object.assign({ [file]: "[W]{\nID=9;\nrange=1\nreloadtime=1;\n}" }, ...army) as Contents,
      }),
    );
  };
  const added = onlyAdded(await withUnits(510, "weapons/a.tdf"), await withUnits(511, "weapons/b.tdf"));
  expect(added.findings.map(({ code }) => code)).toEqual(["limit-exceeded"]);
});
