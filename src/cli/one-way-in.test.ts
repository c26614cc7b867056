// However a mod arrives, it is the same mod.
import { zipSync } from "fflate";
import { readFileSync } from "node:fs";
import type { FindingRecord } from "../check/report.ts";
import { inputsOf, workspaceOf, type FolderSpec } from "../dev/testing/game-folders.ts";
import { addOn, fbi, unit, withBase } from "../dev/testing/made-games.ts";
import { jsonFrom, runCommand, temporaryFolder } from "../dev/testing/run-command.ts";
import { programFolder } from "../dev/testing/programs.ts";
import { checkReport } from "../engine/check/check-report.ts";
import { checkOf } from "../engine/check/check.ts";
import { openGame } from "../engine/open/open-game.ts";
import { openMod } from "../engine/open/open-mod.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { mountFolder } from "../library/node.ts";
import { describe, expect, test } from "vitest";

const within = (folder: string, spec: FolderSpec) =>
  Object.fromEntries(Object.entries(spec).map(([path, contents]) => [`${folder}/${path}`, contents]));

/** The base game as TA, and the mod as the folder m and as m.zip. */
async function setUp(mod: FolderSpec) {
  const files = (await inputsOf(mod)).map(
    async ({ path, source }) => [path, await source.read(0, source.size)] as const,
  );
  const zip = zipSync(Object.fromEntries(await Promise.all(files)));
  return temporaryFolder({ ...within("TA", withBase({})), ...within("m", mod), "m.zip": zip });
}

const findingsOf = (...words: string[]) => jsonFrom<FindingRecord[]>("check", ...words);

describe.each<[string, FolderSpec, string]>([
  [
    "an archive beside loose files",
    { "m.ufo": addOn("A", 0), "scripts/A.cob": "Create() {}", "readme.txt": "" },
    "m-loose.ufo",
  ],
  [
    "a broken archive in a subfolder",
    { "release/mod.ufo": unit("A", { Copyright: "mine" }), "readme.txt": "" },
    "mod.ufo",
  ],
  ["loose files alone", unit("A", { Copyright: "mine" }), "m.ufo"],
  ["loose files in a wrapper", within("Cart 1.0", unit("A", { Copyright: "mine" })), "Cart 1.0.ufo"],
])("%s", (_, mod, blamed) => {
  test("gives the same findings as a folder, as a zip, dropped on the game and installed", async () => {
    const top = await setUp(mod);
    const asFolder = await findingsOf(`${top}/m`, "--base", `${top}/TA`);
    expect(asFolder).toContainEqual(
      expect.objectContaining({ severity: "error", sources: expect.arrayContaining([blamed]) as string[] }),
    );
    expect(await findingsOf(`${top}/m.zip`, "--base", `${top}/TA`)).toEqual(asFolder);

    const workspace = await workspaceOf(withBase({}));
    const zip = await inputsOf({ "m.zip": readFileSync(`${top}/m.zip`) });
    const parts = [
      { title: "TA", inputs: await inputsOf(withBase({})) },
      await openMod(zip, {}, workspace.createOutput, INLINE_WORK.job),
    ];
    await openGame(parts, { into: workspace }, INLINE_WORK.job);
    const dropped = checkReport(await checkOf(workspace, {}, INLINE_WORK)).findings;
    expect(dropped).toEqual(asFolder);

    const before = await findingsOf(`${top}/TA`);
    await runCommand("install", `${top}/TA`, `${top}/m.zip`);
    const added = (await findingsOf(`${top}/TA`)).filter(
      ({ message }) => !before.some((old) => old.message === message),
    );
    expect(added).toEqual(asFolder);
  });
});

test("an unpacked download opens as its zip does, in the command and in the library", async () => {
  const top = await setUp({ "release/mod.ufo": unit("A", { Copyright: "mine" }) });
  const findings = await findingsOf(`${top}/m.zip`);
  expect(findings).toContainEqual(expect.objectContaining({ code: "unit-dropped" }));
  expect(await findingsOf(`${top}/m`)).toEqual(findings);
  expect(await (await mountFolder(`${top}/m`)).check()).toEqual(findings);
});

test("a folder with an archive at its top is a game folder, which skips one in a subfolder", async () => {
  const top = await setUp({ "a.ufo": unit("A"), "old/b.ufo": unit("B") });
  expect(await jsonFrom("archives", `${top}/m`)).toMatchObject({ skipped: [{ reason: "subdirectory" }] });
});

test("an earlier build inside a source folder does not go into the next one", async () => {
  const top = await setUp({ "docs/new.txt": "", "build/m.ufo": { "docs/deleted.txt": "" } });
  await runCommand("repack", `${top}/m`, "-t", `${top}/m/build/m.ufo`, "-f");
  expect(await jsonFrom("list", `${top}/m/build/m.ufo`)).toMatchObject([{ path: "docs/new.txt" }]);
});

test.each([[[]], [["--profile", "mayhem"]]])("a source folder's UnitsM is read with %j", async (options) => {
  const top = await setUp({ "UnitsM/A.fbi": fbi("A", { Copyright: "mine" }), "sounds/a.wav": "" });
  expect(await jsonFrom("definitions", `${top}/m`, ...options)).toMatchObject([{ name: "A" }]);
  expect(await findingsOf(`${top}/m`, "--base", `${top}/TA`, ...options)).toContainEqual(
    expect.objectContaining({ code: "unit-dropped", paths: ["UnitsM/A.fbi"] }),
  );
});

test("a folder of units that no known game reads is named as unchecked", async () => {
  const top = await setUp({ "unitsN/A.fbi": fbi("A") });
  const { stdout } = await runCommand("check", `${top}/m`, "--base", `${top}/TA`);
  expect(stdout).toContain("TA 3.1c does not read the folder unitsN, so its 1 file went unchecked");
});

test("the library's table, grep and diff give what the command prints", async () => {
  const top = await setUp({ "m.ufo": unit("SCOUT", { MaxDamage: 7 }) });
  const [game, mod] = [await mountFolder(`${top}/TA`), await mountFolder(`${top}/m.zip`)];
  expect(await game.table({ where: "Weapon1=LASER", columns: ["Weapon1"] })).toEqual([
    {
      name: "SCOUT",
      path: "units/SCOUT.fbi",
      source: "totala1.hpi",
      loads: true,
      fields: { Weapon1: "LASER" },
    },
  ]);
  expect(await game.table({ kind: "weapon" })).toEqual(
    await jsonFrom("table", `${top}/TA`, "--kind", "weapon"),
  );
  expect(await game.grep("laser", { pattern: "*.fbi" })).toEqual([
    { path: "units/SCOUT.fbi", source: "totala1.hpi", line: 5, text: "Weapon1=LASER;" },
  ]);
  const diff = await game.diff(mod, { patch: true });
  expect(diff.files.changed).toEqual(["units/SCOUT.fbi"]);
  expect(diff).toEqual(await jsonFrom("diff", `${top}/TA`, `${top}/m.zip`, "--patch"));
  await runCommand("fingerprint", `${top}/m`, "-t", `${top}/m.json`);
  expect((await game.diff(readFileSync(`${top}/m.json`))).files.changed).toEqual(["units/SCOUT.fbi"]);
});

test("a mod that brings its own program is checked with it, and pack speaks of the game that it packs for", async () => {
  const { "totala1.hpi": main, "rev31.gp3": patch, ...mod } = programFolder("edited");
  const { "TotalA.exe": stock } = programFolder("stock");
  const top = await temporaryFolder({
    ...within("TA", { "totala1.hpi": main, "rev31.gp3": patch, "TotalA.exe": stock }),
    ...within("m", mod),
    ...within("Nova", programFolder("edited")),
    "source/unitsN/A.fbi": fbi("A"),
  });
  const outputOf = (...words: string[]) => runCommand(...words).then(({ stdout, stderr }) => stdout + stderr);
  expect(await outputOf("check", `${top}/m`, "--base", `${top}/TA`)).toMatch(
    /^No problem[^]*as part of NOVA/,
  );
  expect(await outputOf("check", `${top}/m/NOVA.gp3`, "--base", `${top}/TA`)).toContain(
    "that mod is not running",
  );
  expect(await outputOf("pack", `${top}/source`, "-t", `${top}/Nova/NOVA.gp3`)).not.toContain("Warning");
  expect(await outputOf("pack", `${top}/source`, "-t", `${top}/Nova/rev31.gp3`, "-f")).toContain(
    "only one .gp3, NOVA.gp3",
  );
  expect(await outputOf("pack", `${top}/source`, "-t", `${top}/TAESC.gp3`)).not.toContain("would not mount");
});
