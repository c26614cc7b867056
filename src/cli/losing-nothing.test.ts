import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { archiveOf } from "../dev/testing/game-folders.ts";
import { makeLink } from "../dev/testing/links.ts";
import { unit, weapon, withBase } from "../dev/testing/made-games.ts";
import {
  COMMAND,
  IS_WINDOWS,
  jsonFrom,
  runCommand,
  runLimitedInto,
  temporaryFolder,
  textsIn,
} from "../dev/testing/run-command.ts";

const pathsIn = async (archive: string) =>
  (await jsonFrom<{ path: string }[]>("list", archive)).map(({ path }) => path);

describe("check --fix", () => {
  const dropped = (name: string) => unit(name, { Copyright: "mine" });

  test("of one archive after another keeps each fix", async () => {
    const game = await temporaryFolder({ "a.ufo": dropped("A"), "b.ufo": dropped("B") });
    for (const name of ["a", "b"]) await runCommand("check", `${game}/${name}.ufo`, "--fix", game);
    expect([await pathsIn(`${game}/0-fix.ufo`), await pathsIn(`${game}/!-fix.ufo`)]).toEqual([
      ["units/A.fbi"],
      ["units/B.fbi"],
    ]);
  });

  test.each([
    ["a file", "out/mod.ufo", "game/mod.ufo", "game"],
    ["a folder", "out", "game/Backup", "game"],
    ["a file, beside a lone archive", "out/mod.ufo", "game/mod.ufo", "game/a.ufo"],
  ])("refuses a target that the game folder reaches by a link to %s", async (_, real, link, source) => {
    const top = await temporaryFolder({ "game/a.ufo": dropped("A"), "out/mod.ufo": weapon("MINE", 3) });
    makeLink(`${top}/${real}`, `${top}/${link}`);
    const { status, stderr } = await runCommand("check", `${top}/${source}`, "--fix", `${top}/out/mod.ufo`);
    expect([status, stderr]).toEqual([2, expect.stringContaining("--fix would replace")]);
    expect(await pathsIn(`${top}/out/mod.ufo`)).toEqual(["weapons/MINE.tdf"]);
  });
});

describe("extract", () => {
  test.each(["m.ufo", "link.ufo"])("never replaces %s, from which it reads", async (source) => {
    const top = await temporaryFolder({ "m.ufo": { "m.ufo": "inner", "z.txt": "Z" } });
    makeLink("m.ufo", `${top}/link.ufo`);
    const { status, stderr } = await runCommand("extract", `${top}/${source}`, "-t", top, "-f");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/m\.ufo: it is one of the sources/)]);
    expect([await pathsIn(`${top}/m.ufo`), textsIn(top)["z.txt"]]).toEqual([["m.ufo", "z.txt"], "Z"]);
  });

  test("leaves no stump when it is killed, and a rerun finishes and clears up", async () => {
    const size = 200 * 1024 * 1024;
    const top = await temporaryFolder({
      "m.ufo": await archiveOf({ big: new Uint8Array(size) }, { method: "zlib" }),
    });
    const words = ["extract", `${top}/m.ufo`, "-t", `${top}/out`];
    const child = spawn(process.execPath, [COMMAND, ...words]);
    const ended = once(child, "exit");
    await vi.waitUntil(() => fs.existsSync(`${top}/out`) && fs.readdirSync(`${top}/out`).length > 0, {
      interval: 1,
      timeout: 60_000,
    });
    child.kill("SIGKILL");
    await ended;
    // A fast machine may have finished.
    expect([undefined, size]).toContain(fs.statSync(`${top}/out/big`, { throwIfNoEntry: false })?.size);
    await runCommand(...words);
    expect([fs.readdirSync(`${top}/out`), fs.statSync(`${top}/out/big`).size]).toEqual([["big"], size]);
  });
});

test("an unfinished file of ours is no file of the game", async () => {
  const game = await temporaryFolder(withBase({ "units/.1-x.hpi-explorer-tmp": "half" }));
  expect((await pathsIn(game)).filter((path) => path.includes("tmp"))).toEqual([]);
});

describe("pack", () => {
  test("does not replace a mod with nothing, but may make an empty archive", async () => {
    const top = await temporaryFolder({ "in/units/Thumbs.db": "", "mod.ufo": { "a.txt": "A" } });
    const { status, stderr } = await runCommand("pack", `${top}/in`, "-t", `${top}/mod.ufo`);
    expect([status, stderr, await pathsIn(`${top}/mod.ufo`)]).toEqual([
      1,
      expect.stringContaining("no files to pack"),
      ["a.txt"],
    ]);
    for (let run = 0; run < 2; run++)
      expect((await runCommand("pack", `${top}/in`, "-t", `${top}/new.ufo`)).status).toBe(0);
  });

  test("leaves out what macOS and Windows leave behind, and what is excluded", async () => {
    const kept = ["docs/notes", "units/U.fbi"];
    const others = [
      "units/._U.fbi",
      "Desktop.ini",
      "art/a.PSD",
      "art/b.psd",
      "notes/a.txt",
      "src/deep/a.txt",
    ];
    const top = await temporaryFolder(
      Object.fromEntries([...kept, ...others].map((path) => [`in/${path}`, ""])),
    );
    const excluding = ["*.psd", "notes\\", "src/**", "*.typo"].flatMap((glob) => ["--exclude", glob]);
    const { leftOut, warnings } = await jsonFrom<{ leftOut: unknown[]; warnings: string[] }>(
      "pack",
      `${top}/in`,
      "-t",
      `${top}/m.ufo`,
      ...excluding,
    );
    expect(await pathsIn(`${top}/m.ufo`)).toEqual(kept);
    expect(leftOut).toContainEqual({ path: "src", reason: "excluded by src/**" });
    expect(warnings).toEqual(["Nothing was excluded by *.typo."]);
  });
});

test.skipIf(IS_WINDOWS).each([
  ["cat", "big"],
  ["list", "--json"],
  ["list", "-v"],
])("%s %s fails where its output is cut short", async (command, word) => {
  const many = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`file-${index}`, ""]));
  const top = await temporaryFolder({ "m.ufo": { big: "x".repeat(50_000), ...many } });
  const { status, stderr } = runLimitedInto(`${top}/out`, "-f 8", command, `${top}/m.ufo`, word);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/standard output: .*too large/)]);
});

test("a fingerprint does not replace the archive that it is taken of", async () => {
  const folder = await temporaryFolder({ "a.ufo": { "docs/a.txt": "A" } });
  const path = `${folder}/a.ufo`;
  const before = fs.readFileSync(path);
  for (const source of [path, folder])
    expect((await runCommand("fingerprint", source, "-t", path, "-f")).stderr).toContain(
      "one of the sources",
    );
  expect(fs.readFileSync(path)).toEqual(before);
});
