// A player thinks in mods: these are installed, updated and removed as one thing.
import { zipSync } from "fflate";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { archiveOf, inputsOf, specOfFolder, type FolderSpec } from "../dev/testing/game-folders.ts";
import { fbi, withBase } from "../dev/testing/made-games.ts";
import { programFolder } from "../dev/testing/programs.ts";
import { jsonFrom, runCommand, temporaryFolder } from "../dev/testing/run-command.ts";
import { FIXTURES } from "../dev/testing/samples.ts";
import type { ModRecord } from "../engine/manage/folder-views.ts";
import { gameAmong } from "../node/running-game.ts";

const CASES = join(FIXTURES, "cases");
const scout = (MaxDamage: number) => ({ "units/SCOUT.fbi": fbi("SCOUT", { MaxDamage }) });
const modsIn = (game: string) => jsonFrom<ModRecord[]>("mods", game);
const outputOf = (...words: string[]) => runCommand(...words).then(({ stdout, stderr }) => stdout + stderr);

async function fileOf(name: string, contents: FolderSpec[string]) {
  return join(await temporaryFolder({ [name]: contents }), name);
}

async function zipOf(name: string, spec: FolderSpec) {
  const files = (await inputsOf(spec)).map(
    async ({ path, source }) => [path, await source.read(0, source.size)] as const,
  );
  return fileOf(name, zipSync(Object.fromEntries(await Promise.all(files))));
}

async function healthIn(game: string, unit = "SCOUT") {
  const rows = await jsonFrom<{ name: string; fields: Record<string, string> }[]>(
    "table",
    game,
    "--columns",
    "MaxDamage",
  );
  return Number(rows.find(({ name }) => name === unit)?.fields.MaxDamage);
}

test("an update takes out all of the old version, and a removal all of the mod", async () => {
  const game = await temporaryFolder(withBase({ "hand.ufo": { "docs/a.txt": "" } }));
  await runCommand(
    "install",
    game,
    await zipOf("Scouts v1.0.zip", { "s.ufo": { "docs/s.txt": "" }, ...scout(1) }),
  );
  expect(await modsIn(game)).toEqual([
    { name: "hand.ufo", isOn: true, files: ["hand.ufo"] },
    { name: "Scouts", isOn: true, files: ["s.ufo", "Scouts v1.0-loose.ufo"] },
  ]);
  const update = await zipOf("new.zip", { "s.ufo": { "docs/s.txt": "", ...scout(2) } });
  expect(await jsonFrom("install", game, update)).toMatchObject({ title: "Scouts: updated, 1 unit changed" });
  expect([await healthIn(game), (await modsIn(game))[1]]).toEqual([
    2,
    { name: "Scouts", isOn: true, files: ["s.ufo"] },
  ]);
  await runCommand("install", game, await fileOf("other-name.ufo", scout(3)), "--name", "scouts");
  expect(await healthIn(game)).toBe(3);

  for (const name of ["SCOUTS", "other-name.ufo"]) {
    expect((await runCommand("remove", game, name)).status).toBe(0);
    expect(readdirSync(game).sort()).toEqual(["_hpi-explorer", "hand.ufo", "totala1.hpi"]);
    await runCommand("undo", game);
    expect(await healthIn(game)).toBe(3);
  }
  expect(await outputOf("remove", game, "nothing")).toContain("the folder has hand.ufo and scouts");
  expect(await outputOf("remove", game, "totala1.hpi")).toContain("the game's own");
  expect(await outputOf("undo", game, "--list")).toMatch(/Scouts: updated[^]*Old versions take [\d.]+ K?B/);
});

test("a set follows an update that was made while the mod was off", async () => {
  const game = await temporaryFolder(withBase({}));
  await runCommand("sets", game, "--save", "stock");
  await runCommand("install", game, await fileOf("s.ufo", scout(1)));
  await runCommand("sets", game, "--save", "mine");
  await runCommand("sets", game, "--apply", "stock");
  await runCommand("install", game, await fileOf("s.ufo", scout(2)));
  await runCommand("sets", game, "--apply", "stock");
  expect(await jsonFrom("sets", game, "--apply", "mine")).toMatchObject({ warnings: [] });
  expect(await healthIn(game)).toBe(2);
});

test("a set says when its mod has gone back a version, was replaced by hand, or is gone", async () => {
  const game = await temporaryFolder(withBase({}));
  for (const health of [1, 2]) await runCommand("install", game, await fileOf("s.ufo", scout(health)));
  await runCommand("sets", game, "--save", "mine");
  await runCommand("undo", game);
  const warnings = async () =>
    (await jsonFrom<{ warnings: string[] }>("sets", game, "--apply", "mine")).warnings;
  expect(await warnings()).toEqual([expect.stringContaining("s.ufo is not the version that was saved")]);
  await runCommand("install", game, await fileOf("s.ufo", scout(3)));
  expect(await warnings()).toEqual([]);
  writeFileSync(join(game, "s.ufo"), await archiveOf(scout(4)));
  expect(await jsonFrom("sets", game)).toMatchObject([{ changed: ["s.ufo"] }]);
  await runCommand("remove", game, "s");
  expect(await warnings()).toEqual(["The folder no longer has s.ufo."]);
});

test("two mods of one file name and size are told apart in a copy of the folder", async () => {
  const [first, game] = [await temporaryFolder(withBase({})), await temporaryFolder()];
  for (const [name, health] of [
    ["Easy", 1],
    ["Hard", 2],
  ] as const) {
    await runCommand("install", first, await fileOf("ai.ufo", scout(health)), "--name", name);
    await runCommand("sets", first, "--save", name);
  }
  cpSync(first, game, { recursive: true });
  for (const [name, health] of [
    ["Easy", 1],
    ["Hard", 2],
    ["Easy", 1],
  ] as const) {
    expect(await jsonFrom("sets", game, "--apply", name)).toMatchObject({ warnings: [] });
    expect(await healthIn(game)).toBe(health);
  }
  await runCommand("install", game, await fileOf("ai.ufo", scout(3)), "--name", "Hard");
  expect((await modsIn(game)).map(({ name, isOn }) => [name, isOn])).toEqual([
    ["Easy", false],
    ["Hard", true],
  ]);
});

test("undoing a mod's first install takes no other mod back a version", async () => {
  const game = await temporaryFolder(withBase({}));
  await runCommand("sets", game, "--save", "stock");
  await runCommand("install", game, await fileOf("a.ufo", { "docs/a.txt": "" }));
  await runCommand("install", game, await fileOf("b.ufo", scout(1)));
  await runCommand("sets", game, "--save", "both");
  for (const name of ["stock", "both"]) await runCommand("sets", game, "--apply", name);
  await runCommand("install", game, await fileOf("b.ufo", scout(2)));
  expect((await runCommand("undo", game, "--step", "2")).status).toBe(0);
  expect([await healthIn(game), existsSync(join(game, "a.ufo"))]).toEqual([2, false]);
});

test("removing an overhaul brings the game's own rev31.gp3 back", async () => {
  const game = await temporaryFolder(withBase({ "rev31.gp3": scout(1) }));
  await runCommand("install", game, await zipOf("Dusk.zip", { "rev31.gp3": scout(2) }));
  await runCommand("install", game, await zipOf("Dawn.zip", { "rev31.gp3": scout(3) }));
  expect((await modsIn(game)).map(({ name, isOn }) => [name, isOn])).toEqual([
    ["Dawn", true],
    ["Dusk", false],
  ]);
  await runCommand("remove", game, "rev31.gp3");
  expect(await healthIn(game)).toBe(1);
});

test.each(["Release", "Pack"])(
  "unrelated downloads that are both wrapped in %s stay two mods",
  async (wrapper) => {
    const game = await temporaryFolder(withBase({}));
    for (const name of ["tanks", "ships"])
      await runCommand(
        "install",
        game,
        await zipOf(`${name}.zip`, { [`${wrapper}/${name}.ufo`]: { [name]: "" } }),
      );
    expect((await modsIn(game)).flatMap(({ files }) => files).sort()).toEqual(["ships.ufo", "tanks.ufo"]);
  },
);

test("an update finds a mod that was renamed, copied in with a version number, or downloaded twice", async () => {
  const game = await temporaryFolder(
    withBase({ "Tanks_v1.ufo": { "docs/t.txt": "1" }, "maps.hpi": { m: "" } }),
  );
  await runCommand("install", game, await fileOf("Tanks_v2.ufo", { "docs/t.txt": "2" }));
  await runCommand("install", game, await fileOf("s.ufo", scout(1)));
  renameSync(join(game, "s.ufo"), join(game, "0s.ufo"));
  for (const name of ["s.ufo", "s (1).ufo"]) await runCommand("install", game, await fileOf(name, scout(2)));
  expect([await healthIn(game), (await modsIn(game)).map(({ files }) => files)]).toEqual([
    2,
    [["maps.hpi"], ["s (1).ufo"], ["Tanks_v2.ufo"]],
  ]);
});

describe("a download's parts", () => {
  const baseGame = () => temporaryFolder({ "totala1.hpi": readFileSync(join(CASES, "totala1.hpi")) });

  test.each([["Optional/Carts_Hard.ufo"], ["carts\\optional\\CARTS_HARD.UFO"], ["Carts_Hard.ufo"], ["hard"]])(
    "--choose %s installs only that",
    async (path) => {
      const game = await baseGame();
      await runCommand("install", game, join(CASES, "variants.zip"));
      await runCommand("install", game, join(CASES, "variants.zip"), "--choose", path);
      expect([await healthIn(game, "OLDCART"), await modsIn(game)]).toEqual([
        300,
        [{ name: "Carts", isOn: true, files: ["Carts_Hard.ufo"] }],
      ]);
    },
  );

  test("a choice that is unknown, or of two alternatives, is refused", async () => {
    const game = await baseGame();
    const refusal = (path: string) =>
      runCommand("install", game, join(CASES, "variants.zip"), "--choose", path);
    expect(await refusal("Medium")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("choose Carts.ufo, Optional/Carts_Easy.ufo or") as string,
    });
    expect((await refusal("Optional")).stderr).toContain("choose only one");
    expect(readdirSync(game)).toEqual(["totala1.hpi"]);
  });

  test("the main part comes with its loose files", async () => {
    const game = await baseGame();
    expect(await outputOf("install", game, join(CASES, "main-and-optional.zip"))).toContain(
      "Optional/Carts.ufo is an alternative to Main/Carts.ufo",
    );
    expect(await jsonFrom("which", game, "ai/default.txt")).toMatchObject([
      { source: "main-and-optional-loose.ufo" },
      {},
    ]);
  });

  test("loose folders are alternatives too, and an extra beside an archive is named and can be added", async () => {
    const game = await temporaryFolder(withBase({}));
    const two = await zipOf("two.zip", {
      "Light/units/SCOUT.fbi": fbi("SCOUT", { MaxDamage: 1 }),
      "Heavy/units/scout.fbi": fbi("SCOUT", { MaxDamage: 2 }),
    });
    expect(await outputOf("install", game, two)).toContain("Light is an alternative to Heavy");
    await runCommand("install", game, two, "--choose", "light/");
    expect(await healthIn(game)).toBe(1);
    await runCommand("remove", game, "two");

    const extra = await zipOf("extra.zip", {
      "m.ufo": scout(3),
      "Tough/units/SCOUT.fbi": fbi("SCOUT", { MaxDamage: 4 }),
      "docs/scripts/a.js": "",
    });
    expect(await outputOf("install", game, extra)).toContain(
      'Tough is an optional part, so it is left out. To install it, use --choose "Tough"',
    );
    expect(await healthIn(game)).toBe(3);
    expect(await outputOf("install", game, extra, "--choose", "Tough")).toContain(
      "extra: updated, 1 unit changed",
    );
    expect(await healthIn(game)).toBe(4);
  });

  test("of two files that differ only in case, the one that is dropped is named", async () => {
    const game = await temporaryFolder(withBase({}));
    const health = { "units/scout.fbi": 1, "Units/SCOUT.FBI": 2 };
    const zip = await zipOf(
      "m.zip",
      Object.fromEntries(
        Object.entries(health).map(([path, MaxDamage]) => [path, fbi("SCOUT", { MaxDamage })]),
      ),
    );
    const [, dropped, kept] =
      /(\S+) is dropped, because (\S+) has/.exec(await outputOf("install", game, zip)) ?? [];
    expect([dropped, kept].sort()).toEqual(Object.keys(health).sort());
    expect(await healthIn(game)).toBe(health[kept as keyof typeof health]);
  });
});

describe("a mod that brings its own program", () => {
  const WHOLE = join(CASES, "whole-mod.zip");
  const stock = () => {
    const { "ProTA.gp3": other, ...own } = programFolder("stock");
    return {
      ...own,
      "smackw32.dll": "dll",
      "music/1.mp3": "tune",
      "mine.ufo": other,
      "savegame/a.sav": "",
      "units/x.txt": "",
    };
  };

  test("is said not to run, and the command that makes it run is given", async () => {
    const game = await temporaryFolder(stock());
    const output = await outputOf("install", game, WHOLE);
    expect(output).toContain(
      `will not run. To play it, make a new game folder for it: hpi-explorer install "${game}" "${WHOLE}" --into`,
    );
    expect(output).toContain("The game would start, but without NOVA.gp3");
    expect(await outputOf("install", await temporaryFolder(programFolder("edited")), WHOLE)).not.toContain(
      "will not run",
    );
  });

  test("is told of when its program has changed", async () => {
    const game = await temporaryFolder({ ...programFolder("edited"), "ndraw.dll": "older" });
    expect(await outputOf("install", game, WHOLE)).toContain("has another ndraw.dll than this folder");
  });

  test("has its loose units packed in the new folder", async () => {
    const made = join(await temporaryFolder(), "new");
    const zip = await zipOf("m.zip", { "m.ufo": scout(1), ...scout(2), "ai/a.txt": "" });
    await runCommand("install", await temporaryFolder(withBase({})), zip, "--into", made);
    expect([
      await healthIn(made),
      existsSync(join(made, "units")),
      existsSync(join(made, "ai/a.txt")),
    ]).toEqual([2, false, true]);
  });

  test("gets a new folder with --into, and the game is not touched", async () => {
    const [game, top] = [await temporaryFolder(stock()), await temporaryFolder()];
    const [before, made] = [specOfFolder(game), join(top, "games/Nova")];
    await runCommand("install", game, WHOLE, "--into", made, "--dry-run");
    expect(readdirSync(top)).toEqual([]);
    expect((await runCommand("install", game, WHOLE, "--into", made)).status).toBe(0);
    expect(Object.keys(specOfFolder(made)).sort()).toEqual(
      "NOVA.gp3 TotalA.exe music/1.mp3 ndraw.dll nova.ini readme.txt rev31.gp3 smackw32.dll totala1.hpi".split(
        " ",
      ),
    );
    expect(await outputOf("archives", made)).toMatch(/^Profile: NOVA .* 900 unit types/);
    for (const [target, cause] of [
      [made, "exists already"],
      [top, "exists already"],
      [join(game, "sub/new"), "lies inside"],
    ])
      expect(await outputOf("install", game, WHOLE, "--into", target)).toContain(cause);
    expect([specOfFolder(game), readdirSync(join(top, "games"))]).toEqual([before, ["Nova"]]);
  });
});

test.each([
  ["bash\nC:\\GOG Games\\TA\\TotalA.exe\n", "TotalA.exe"],
  ['"svchost.exe","4"\r\n"totala.exe","812","Console"\r\n', "totala.exe"],
  ["NotTotalA.exe\nTotalA.exe.bak\nvim", undefined],
])("the game is found among the processes %j", (processes, found) => {
  expect(gameAmong(processes)).toBe(found);
});
