import { zipSync } from "fflate";
import * as fs from "node:fs";
import { describe, expect, test } from "vitest";
import { archiveOf, specOfFolder, type FolderSpec } from "../dev/testing/game-folders.ts";
import { pcxFile } from "../dev/testing/made-art.ts";
import { unit, weapon, withBase } from "../dev/testing/made-games.ts";
import { jsonFrom, runCommand, temporaryFolder, textsIn } from "../dev/testing/run-command.ts";

const pathsIn = async (archive: string) =>
  (await jsonFrom<{ path: string }[]>("list", archive)).map(({ path }) => path);
const dropped = unit("A", { Copyright: "mine" });

/** A game in TA, and a mod's source in src. */
async function setUp(more: FolderSpec = {}) {
  const game = Object.entries(withBase({ "a.ufo": dropped })).map(
    ([path, own]) => [`TA/${path}`, own] as const,
  );
  return temporaryFolder({ ...Object.fromEntries(game), "src/docs/new.txt": "new", ...more });
}

/** The words have "@" for the folder. */
function runIn(top: string, line: string) {
  return runCommand(...line.split(" ").map((word) => word.replace("@", top)));
}

describe("nothing changes", async () => {
  const more = {
    "mywork.ufo": weapon("MINE", 3),
    "notes.txt": "notes",
    "save.ufo": "HAPIBANK and a saved game",
    "m.zip": zipSync({ "m.ufo": await archiveOf(unit("M")) }),
    "units.csv": "unit,MaxDamage\r\nSCOUT,5\r\n",
    "TA/rev31.gp3": { "docs/patch.txt": "" },
    "TA/other.gp3": { "docs/unmounted.txt": "" },
    "TA/ai/default.txt": "loose",
    "mods/a.ufo": unit("B"),
    "p.pcx": pcxFile(0, [0, 0]),
  };
  test.each([
    ["check @/TA --fix @/mywork.ufo", "exists already"],
    ["check @/TA --fix @/MYWORK.UFO", "exists already"],
    ["check @/TA --fix @/TA/A.UFO -f", "one of the sources"],
    ["pack @/src -t @/TA/totala1.hpi", "installed game's own"],
    ["pack @/src -t @/TA/REV31.GP3", "installed game's own"],
    ["pack @/src -t @/notes.txt", "not an archive"],
    ["pack @/src -t @/save.ufo", "not an archive"],
    ["edit @/m.zip --set MaxDamage=1 -t @/m.zip -f", "one of the sources"],
    ["edit @/TA --from @/units.csv -t @/units.csv -f", "one of the sources"],
    ["edit @/TA --set MaxDamage=1 -t @/MYWORK.UFO", "exists already"],
    ["edit @/TA --set MaxDamage=1 -t @/TA/TOTALA1.HPI -f", "one of the sources"],
    ["clone @/TA SCOUT TWIN -t @/MYWORK.UFO", "exists already"],
    ["repack @/m.zip -t @/m.zip -f", "one of the sources"],
    ["repack @/TA -t @/TA/other.gp3 -f", "one of the sources"],
    ["repack @/TA/a.ufo -t @/MyWork.ufo", "exists already"],
    ["fingerprint @/TA -t @/TA/ai/default.txt -f", "one of the sources"],
    ["extract @/TA/totala1.hpi -t @/TA", "hide the packed ones"],
    ["extract @/TA/totala1.hpi -p *.fbi --convert -t @/TA", "hide the packed ones"],
    ["flatten @/TA -t @/TA", "hide the packed ones"],
    ["flatten @/mods -t @/mods/", "hide the packed ones"],
    ["convert @/p.pcx -t @/notes.txt/x.png", "notes.txt: it is not a folder"],
    ["pack @/src -t @/notes.txt/deep/x.ufo", "notes.txt: it is not a folder"],
    ["extract @/mywork.ufo -t @/notes.txt/out", "notes.txt: it is not a folder"],
  ])("after %s", async (line, cause) => {
    const top = await setUp(more);
    const before = specOfFolder(top);
    const { status, stderr } = await runIn(top, line);
    expect(stderr).toContain(cause);
    expect(status).not.toBe(0);
    expect(specOfFolder(top)).toEqual(before);
  });
});

test.each([
  ["TA/a.ufo", "pack @/src -t @/TA/a.ufo"],
  ["TA/a.ufo", "pack @/src -t @/TA/A.UFO"],
  ["out/rev31.gp3", "pack @/src -t @/out/rev31.gp3"],
  ["TA/totala1.hpi", "pack @/src -t @/TA/totala1.hpi -f"],
])("%s is rebuilt by %s", async (target, line) => {
  const top = await setUp({ "out/rev31.gp3": { old: "" } });
  const before = Object.keys(specOfFolder(top));
  expect((await runIn(top, line)).status).toBe(0);
  expect([await pathsIn(`${top}/${target}`), Object.keys(specOfFolder(top))]).toEqual([
    ["docs/new.txt"],
    before,
  ]);
});

test("--force replaces the file that differs only in case, and leaves no twin", async () => {
  const top = await setUp({ "out/mod.ufo": { old: "" }, "out/UNITS/scout.FBI": "old" });
  await runIn(top, "edit @/TA --where SCOUT --set MaxDamage=1 -t @/out/MOD.UFO -f");
  expect(await pathsIn(`${top}/out/mod.ufo`)).toEqual(["units/SCOUT.fbi"]);
  expect((await runIn(top, "extract @/out/mod.ufo -t @/out")).stderr).toContain("exists already");
  await runIn(top, "extract @/out/mod.ufo -t @/out -f");
  expect(textsIn(`${top}/out`)).toEqual({
    "mod.ufo": expect.any(String) as string,
    "UNITS/scout.FBI": expect.stringContaining("MaxDamage=1") as string,
  });
});

test.each([
  ["extract @/TA/totala1.hpi -p *.3do -t @/TA", "TA/objects3d/LAB.3do"],
  ["extract @/TA/totala1.hpi -t @/TA/out", "TA/out/units/LAB.fbi"],
  ["extract @/TA/totala1.hpi -t @/TA -f", "TA/units/LAB.fbi"],
  ["extract @/downloads/b.ufo -t @/downloads", "downloads/units/B.fbi"],
])("%s is allowed", async (line, written) => {
  const top = await setUp({ "downloads/b.ufo": unit("B") });
  expect([(await runIn(top, line)).status, fs.existsSync(`${top}/${written}`)]).toEqual([0, true]);
});

test.each(["check @/TA --fix @/TA", "check @/TA --fix @/TA/0-mine.ufo", "check @/TA/a.ufo --fix @/TA"])(
  "undo takes back %s",
  async (line) => {
    const top = await setUp();
    const archives = () => fs.readdirSync(`${top}/TA`).filter((name) => name.endsWith(".ufo"));
    await runIn(top, line);
    expect(archives()).toHaveLength(2);
    expect([(await runIn(top, "undo @/TA")).status, archives()]).toEqual([0, ["a.ufo"]]);
  },
);
