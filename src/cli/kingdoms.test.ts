import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { memorySource } from "../bytes/source.ts";
import { encodeText } from "../bytes/text.ts";
import type { FolderSpec } from "../dev/testing/game-folders.ts";
import { fbi, section } from "../dev/testing/made-games.ts";
import { jsonFrom, runCommand, temporaryFolder } from "../dev/testing/run-command.ts";
import { hasSamples, SAMPLES } from "../dev/testing/samples.ts";
import { openArchive } from "../formats/hapi/open-archive.ts";
import { packFiles } from "../formats/hapi/pack-files.ts";

const FUTURE = 4_000_000_000;
const KNIGHT = section("UNITINFO", { unitname: "KNIGHT", buildcost: 10, maxdamage: 100 });

const dated = (date: number, texts: Record<string, string>) =>
  packFiles(
    Object.entries(texts).map(([path, text]) => ({ path, bytes: encodeText(text), date })),
    { format: "v2" },
  );
const sourcesOf = async (...words: string[]) =>
  (await jsonFrom<{ source: string }[]>("which", ...words)).map(({ source }) => source);
const versionOf = async (archive: string) => (await jsonFrom<{ version: number }>("info", archive)).version;
const datesIn = async (archive: string) =>
  (await openArchive(memorySource(fs.readFileSync(archive)), archive)).entries.map(({ date }) => date);

test("the newest copy wins, only .hpi and .ufo mount, and the disc comes last", async () => {
  const top = await temporaryFolder({
    "K/a.hpi": await dated(300, { x: "" }),
    "K/b.hpi": await dated(300, { x: "" }),
    "K/z.ufo": await dated(200, { x: "" }),
    "K/new.ccx": await dated(400, { x: "" }),
    "K/new.gp3": await dated(400, { x: "" }),
    "cd/cd.hpi": await dated(500, { x: "" }),
  });
  const words = [`${top}/K`, "x", "--disc", `${top}/cd`];
  expect(await sourcesOf(...words)).toEqual(["a.hpi", "b.hpi", "z.ufo", "cd.hpi"]);
  expect(await jsonFrom("archives", `${top}/K`)).toMatchObject({
    skipped: [
      { name: "new.ccx", reason: "extension" },
      { name: "new.gp3", reason: "extension" },
    ],
  });
  expect(await sourcesOf(...words, "--rule", "name")).toEqual([
    "z.ufo",
    "new.gp3",
    "new.ccx",
    "b.hpi",
    "a.hpi",
    "cd.hpi",
  ]);
});

test("an edited file, and a mod's loose one, beat a copy that is dated in the future", async () => {
  const top = await temporaryFolder({
    "K/data.hpi": await dated(FUTURE, { "units/knight.fbi": KNIGHT, "ais/a.txt": "" }),
    "mod/ais/a.txt": "mine",
  });
  await runCommand("edit", `${top}/K`, "--set", "maxdamage=5", "-t", `${top}/K/mine.ufo`);
  expect(await sourcesOf(`${top}/K`, "units/knight.fbi")).toEqual(["mine.ufo", "data.hpi"]);
  await runCommand("install", `${top}/K`, `${top}/mod`);
  expect(await sourcesOf(`${top}/K`, "ais/a.txt")).toEqual(["mod.ufo", "data.hpi"]);
  expect(await jsonFrom("install", `${top}/K`, `${top}/mod`)).toMatchObject({ moves: [] });
});

test("pack says when its files' dates lose in the folder that it writes to", async () => {
  const top = await temporaryFolder({
    "K/data.hpi": await dated(FUTURE, { "ais/a.txt": "" }),
    "in/ais/a.txt": "",
  });
  const { stderr } = await runCommand("pack", `${top}/in`, "-t", `${top}/K/mine.hpi`);
  expect(stderr).toContain("Kingdoms would use the copies in data.hpi of ais/a.txt");
});

test("repacking keeps dates, and gives files from version 1 that of their archive", async () => {
  const top = await temporaryFolder({ "a.hpi": await dated(300, { a: "" }), "old.ufo": { b: "" } });
  fs.utimesSync(`${top}/old.ufo`, 700, 700);
  await runCommand("repack", `${top}/a.hpi`, `${top}/old.ufo`, "--format", "v2", "-t", `${top}/both.hpi`);
  expect((await datesIn(`${top}/both.hpi`)).sort()).toEqual([300, 700]);
});

test.each<[string, FolderSpec, number]>([
  ["a Kingdoms unit", { "in/units/knight.fbi": KNIGHT }, 2],
  ["a build list", { "in/canbuild/a/b.tdf": "[Menu]{}" }, 2],
  ["a Kingdoms map", { "in/maps/a.tnt": Uint8Array.of(0, 0x40, 0, 0) }, 2],
  ["a sound, over a version 2 archive", { "in/sounds/a.wav": "", "m.hpi": await dated(1, { a: "" }) }, 2],
  ["a sound, into Kingdoms' folder", { "in/sounds/a.wav": "", "data.hpi": await dated(1, { a: "" }) }, 2],
  ["a sound", { "in/sounds/a.wav": "" }, 1],
  [
    "a TA unit beside a folder of a Kingdoms name",
    { "in/units/a.fbi": fbi("A", { BuildCostMetal: 1 }), "in/translate/a.txt": "" },
    1,
  ],
])("pack gives %s the right version", async (_, spec, version) => {
  const top = await temporaryFolder(spec);
  await runCommand("pack", `${top}/in`, "-t", `${top}/m.hpi`);
  expect(await versionOf(`${top}/m.hpi`)).toBe(version);
});

test("Kingdoms' loose files become version 1 only where that is asked for", async () => {
  const top = await temporaryFolder({ "in/units/knight.fbi": KNIGHT });
  expect((await runCommand("pack", `${top}/in`, "-t", `${top}/a.hpi`, "--method", "lz77")).stderr).toContain(
    "for Kingdoms",
  );
  await runCommand("pack", `${top}/in`, "-t", `${top}/a.hpi`, "--format", "v1");
  await runCommand("repack", `${top}/in`, "-t", `${top}/b.hpi`);
  await runCommand("repack", `${top}/a.hpi`, "-t", `${top}/d.hpi`);
  await runCommand("edit", `${top}/in`, "--set", "maxdamage=5", "-t", `${top}/c.hpi`);
  expect(
    await Promise.all(["a", "b", "c", "d"].map(async (name) => await versionOf(`${top}/${name}.hpi`))),
  ).toEqual([1, 2, 2, 2]);
});

test.skipIf(!hasSamples)("each real archive is of its own version again after extract and pack", async () => {
  const top = await temporaryFolder();
  for (const [game, version] of [
    ["kingdoms", 2],
    ["ta", 1],
  ] as const) {
    for (const name of fs.readdirSync(join(SAMPLES, game))) {
      await runCommand("extract", join(SAMPLES, game, name), "-t", `${top}/${name}.src`);
      await runCommand("pack", `${top}/${name}.src`, "-t", `${top}/${name}`);
      expect([name, await versionOf(`${top}/${name}`)]).toEqual([name, version]);
    }
  }
});
