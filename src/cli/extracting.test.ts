import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { archiveOf, specOfFolder } from "../dev/testing/game-folders.ts";
import { makeLink } from "../dev/testing/links.ts";
import {
  IS_WINDOWS,
  jsonFrom,
  runCommand,
  runLimited,
  temporaryFolder,
  textsIn,
} from "../dev/testing/run-command.ts";
import { FIXTURES, hasSamples, readEntryTable, SAMPLES, sha256 } from "../dev/testing/samples.ts";

const GOG = join(FIXTURES, "gog");
const hashesIn = (folder: string) =>
  Object.entries(specOfFolder(folder)).map(([path, bytes]) => ({ path, hash: sha256(bytes as Uint8Array) }));

async function expectEveryFile(folder: string, table: string) {
  const entries = readEntryTable(table);
  for (const name of new Set(entries.map(({ archive }) => archive))) {
    const out = await temporaryFolder();
    expect((await runCommand("extract", join(folder, name), "-t", out)).status).toBe(0);
    const wanted = entries.filter(({ archive }) => archive === name).map(({ hash }) => hash);
    const found = hashesIn(out).map(({ hash }) => hash);
    expect(found.sort(), name).toEqual(wanted.sort());
  }
}

describe("extract", () => {
  test("writes every file of the odd archives", () =>
    expectEveryFile(join(FIXTURES, "odd"), join(FIXTURES, "odd.entries.tsv")));

  test.skipIf(!hasSamples)("writes every file of the real archives", () =>
    expectEveryFile(SAMPLES, join(SAMPLES, "entries.tsv")),
  );

  test("takes a folder's winners by a glob", async () => {
    const out = await temporaryFolder();
    await runCommand("extract", GOG, "-p", "ARMCOM.*", "-t", out);
    const winner = (await runCommand("cat", join(GOG, "rev31.gp3"), "units/armcom.fbi")).stdout;
    expect(textsIn(out)).toEqual({ "Units/ARMCOM.FBI": winner });
    expect((await runCommand("extract", GOG, "-p", "nothing", "-t", out)).status).toBe(1);
  });

  test("keeps awkward names inside the folder, and says what it renamed", async () => {
    const top = await temporaryFolder();
    const { stderr } = await runCommand(
      "extract",
      join(FIXTURES, "odd/awkward-names.ufo"),
      "-t",
      `${top}/a/b/out`,
    );
    const paths = Object.keys(textsIn(top));
    expect(paths).toHaveLength(8);
    for (const path of paths) expect(path).toMatch(/^a\/b\/out\/[^\\?<]+$/);
    expect(stderr).toContain("Renamed ../../escape.txt to ");
  });

  test("replaces nothing without --force", async () => {
    const top = await temporaryFolder({ "m.ufo": { "a/x": "new", "a/y": "new" }, "out/a/x": "old" });
    const words = ["extract", `${top}/m.ufo`, "-t", `${top}/out`];
    const { status, stderr } = await runCommand(...words);
    expect(stderr).toMatch(/1 file exists already.*--force.*a\/x/);
    expect([status, textsIn(`${top}/out`)]).toEqual([1, { "a/x": "old", "a/y": "new" }]);
    expect((await runCommand(...words, "--force")).status).toBe(0);
    expect(textsIn(`${top}/out`)).toEqual({ "a/x": "new", "a/y": "new" });
  });

  test.each([[[]], [["--force"]]])("writes through no link, with %j", async (force) => {
    const top = await temporaryFolder({
      "m.ufo": { "folder/deep/x": "new", file: "new", dangling: "new", hard: "new", plain: "new" },
      "outside/file": "old",
    });
    fs.mkdirSync(`${top}/out`);
    makeLink(`${top}/outside`, `${top}/out/folder`);
    makeLink(`${top}/outside/file`, `${top}/out/file`);
    makeLink(`${top}/outside/none`, `${top}/out/dangling`);
    fs.linkSync(`${top}/outside/file`, `${top}/out/hard`);
    const { status, stderr } = await runCommand("extract", `${top}/m.ufo`, "-t", `${top}/out`, ...force);
    expect(fs.readdirSync(`${top}/outside`)).toEqual(["file"]);
    expect(textsIn(`${top}/outside`)).toEqual({ file: "old" });
    expect(fs.readFileSync(`${top}/out/plain`, "utf8")).toBe("new");
    expect(fs.readFileSync(`${top}/out/file`, "utf8")).toBe(force.length > 0 ? "new" : "old");
    expect(stderr).toMatch(/out.folder is a link/);
    expect(status).toBe(1);
  });

  test("carries on past a damaged file, leaving no part of it and sparing the old one", async () => {
    const long = "long ".repeat(40_000);
    const bytes = await archiveOf({ a: "first", b: long, c: "last" }, { key: 0 });
    const lastChunk = Buffer.from(bytes).lastIndexOf("SQSH");
    bytes[lastChunk - 5] ^= 1;
    const top = await temporaryFolder({ "m.ufo": bytes, "old/b": "old" });

    const { status, stderr } = await runCommand("extract", `${top}/m.ufo`, "-t", `${top}/new`);
    expect(stderr).toMatch(/^hpi-explorer: m\.ufo: b: .*checksum/);
    expect([status, textsIn(`${top}/new`)]).toEqual([1, { a: "first", c: "last" }]);
    expect(await jsonFrom("extract", `${top}/m.ufo`, "-t", `${top}/old`, "--force")).toMatchObject({
      files: 2,
      failed: [{ path: "b" }],
    });
    expect(textsIn(`${top}/old`)).toEqual({ a: "first", b: "old", c: "last" });
  });

  test.skipIf(IS_WINDOWS)("leaves no part of a file that the disk would not take", async () => {
    const top = await temporaryFolder({ "m.ufo": { big: new Uint8Array(300_000), small: "fits" } });
    const { status, stderr } = runLimited("-f 100", "extract", `${top}/m.ufo`, "-t", `${top}/out`);
    expect(stderr).toContain("big: it could not be written (file too large)");
    expect([status, textsIn(`${top}/out`)]).toEqual([1, { small: "fits" }]);
  });
});

describe("flatten", () => {
  test("writes every winner, with the caveat", async () => {
    const out = await temporaryFolder();
    const { status, stderr } = await runCommand("flatten", GOG, "-t", out);
    const flat = new Map(Object.entries(textsIn(out)).map(([path, text]) => [path.toLowerCase(), text]));
    const listed = (await jsonFrom<{ path: string }[]>("list", GOG)).map(({ path }) => path.toLowerCase());
    expect([...flat.keys()].sort()).toEqual(listed);
    expect(flat.get("docs/late.txt")).toBe(
      (await runCommand("cat", `${GOG}/totala2.hpi`, "docs/late.txt")).stdout,
    );
    expect(fs.readdirSync(out).filter((name) => /^units$/i.test(name))).toHaveLength(1);
    expect(stderr).toContain("ignores loose unit and weapon files");
    expect(stderr).toMatch(/Left out 8 archives that the game would not mount: appended\.ufo/);
    expect(status).toBe(0);
  });

  test("fails where an archive cannot be read", async () => {
    const top = await temporaryFolder({ "game/b.ufo": { a: "below" } });
    makeLink("gone", `${top}/game/a.ufo`);
    const { status, stdout } = await runCommand("flatten", `${top}/game`, "-t", `${top}/out`, "--json");
    expect([status, JSON.parse(stdout)]).toMatchObject([1, { files: 1, failed: [{ path: "a.ufo" }] }]);
  });

  test("does not take in its own output, where that lies in the game folder", async () => {
    const game = await temporaryFolder({ "m.ufo": { a: "packed" }, "flat/a": "earlier", "units/b": "loose" });
    expect((await runCommand("flatten", game, "-t", `${game}/flat`, "--force")).stderr).toContain(
      "Left out flat: ",
    );
    expect(textsIn(`${game}/flat`)).toEqual({ a: "packed", "units/b": "loose" });
    expect((await runCommand("extract", game, "-p", "units/b", "-t", `${game}/units`)).status).toBe(0);
  });

  test("lists exactly the definitions whose winner changes", async () => {
    const out = await temporaryFolder();
    const { stdout, stderr } = await runCommand("flatten", GOG, "-t", out, "--json");
    const winners = async (folder: string) =>
      (await jsonFrom<{ name: string; path: string }[]>("definitions", folder)).map(({ name, path }) =>
        `${name} ${path}`.toLowerCase(),
      );
    const before = await winners(GOG);
    expect((await winners(out)).filter((each) => !before.includes(each))).toEqual([
      "carscar05 features/urban/cars.tdf",
    ]);
    expect(JSON.parse(stdout)).toMatchObject({
      changes: [{ name: "carscar05", before: "features/urban/cars2.tdf", after: "features/urban/cars.tdf" }],
    });
    expect(stderr).toContain("The feature carscar05 would come from features/urban/cars.tdf");
  });
});
