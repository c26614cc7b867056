import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { expect, test, vi } from "vitest";
import { specOfFolder } from "../dev/testing/game-folders.ts";
import { makeLink } from "../dev/testing/links.ts";
import {
  COMMAND,
  IS_WINDOWS,
  jsonFrom,
  runCommand,
  runLimited,
  temporaryFolder,
  textsIn,
} from "../dev/testing/run-command.ts";
import { packFiles } from "../formats/hapi/pack-files.ts";

const UNIT = "[UNITINFO]{ UnitName=ARMFLEA; }\r\n".repeat(50);
const pathsIn = async (archive: string) =>
  (await jsonFrom<{ path: string }[]>("list", archive)).map(({ path }) => path);

test.each([
  [[], { version: 1, key: 0xbf, wouldMount: true }, "lz77"],
  [["--method", "zlib", "--key", "0x7D"], { version: 1, key: 125, wouldMount: true }, "zlib"],
  [["--method", "none", "--key", "0"], { version: 1, key: 0, wouldMount: true }, "none"],
  [["--format", "v2"], { version: 2, key: null, reason: "version" }, "zlib"],
])("packs with %j, the same each time", async (options, header, method) => {
  const top = await temporaryFolder({ "mod/units/flea.fbi": UNIT });
  for (const name of ["a.ufo", "b.ufo"])
    expect((await runCommand("pack", `${top}/mod`, "--target", `${top}/${name}`, ...options)).status).toBe(0);
  expect(fs.readFileSync(`${top}/a.ufo`)).toEqual(fs.readFileSync(`${top}/b.ufo`));
  expect(await jsonFrom("info", `${top}/a.ufo`)).toMatchObject(header);
  expect(await jsonFrom("list", `${top}/a.ufo`, "-v")).toMatchObject([{ path: "units/flea.fbi", method }]);
  expect((await runCommand("cat", `${top}/a.ufo`, "units/flea.fbi")).stdout).toBe(UNIT);
});

test("gives the same bytes on several threads as on one", async () => {
  const files = ["A", "B", "C"].map((path) => ({
    path,
    bytes: Buffer.from(randomBytes(1_500_000).toString("hex")),
  }));
  const top = await temporaryFolder(
    Object.fromEntries(files.map(({ path, bytes }) => [`in/${path}`, bytes])),
  );
  await runCommand("pack", `${top}/in`, "--target", `${top}/m.ufo`);
  expect(fs.readFileSync(`${top}/m.ufo`).equals(await packFiles(files))).toBe(true);
  await runCommand("extract", `${top}/m.ufo`, "-t", `${top}/out`);
  for (const { path, bytes } of files) expect(fs.readFileSync(`${top}/out/${path}`).equals(bytes)).toBe(true);
});

test("stores names in upper-cased order with composed accents, and keeps empty folders", async () => {
  const top = await temporaryFolder({
    "in/_u": "",
    "in/z": "",
    "in/B": "",
    "in/a/x": "",
    "in/cafe\u0301": "",
  });
  fs.mkdirSync(`${top}/in/empty/deeper`, { recursive: true });
  await runCommand("pack", `${top}/in`, "--target", `${top}/m.ufo`);
  expect(await pathsIn(`${top}/m.ufo`)).toEqual(["a/x", "B", "caf\u00e9", "z", "_u"]);
  await runCommand("extract", `${top}/m.ufo`, "-t", `${top}/out`);
  expect(fs.readdirSync(`${top}/out/empty`)).toEqual(["deeper"]);
});

test("carries dates through version 2, and tells of the signature switch", async () => {
  const top = await temporaryFolder({ "in/units/a.fbi": UNIT });
  fs.utimesSync(`${top}/in/units/a.fbi`, 930_000_000, 930_000_000);
  const { stderr } = await runCommand("pack", `${top}/in`, "--target", `${top}/m.hpi`, "--format", "v2");
  expect(stderr).toContain("-disablecavedogverification");
  await runCommand("extract", `${top}/m.hpi`, "-t", `${top}/out`);
  expect(fs.statSync(`${top}/out/units/a.fbi`).mtimeMs).toBe(930_000_000_000);
});

test("lists a winner that version 2's order cannot keep", async () => {
  const top = await temporaryFolder({ "in/features/a/x.tdf": "[Tree]{}", "in/features/b.tdf": "[Tree]{}" });
  const words = ["pack", `${top}/in`, "--target", `${top}/m.hpi`];
  const { stdout, stderr } = await runCommand(...words, "--format", "v2", "--json");
  expect(stderr).toContain("The feature Tree would come from features/b.tdf");
  expect(JSON.parse(stdout)).toMatchObject({
    changes: [{ kind: "feature", name: "Tree", before: "features/a/x.tdf", after: "features/b.tdf" }],
  });
  expect(await jsonFrom("definitions", `${top}/m.hpi`)).toMatchObject([{ path: "features/b.tdf" }]);

  expect(await jsonFrom(...words, "--format", "v1")).toMatchObject({ changes: [] });
  expect(await jsonFrom("definitions", `${top}/m.hpi`)).toMatchObject([{ path: "features/a/x.tdf" }]);
});

test("stores identical files once on request", async () => {
  const bytes = randomBytes(10_000);
  const top = await temporaryFolder({ "in/a": bytes, "in/b": bytes });
  await runCommand("pack", `${top}/in`, "--target", `${top}/m.ufo`, "--share-identical");
  expect(fs.statSync(`${top}/m.ufo`).size).toBeLessThan(15_000);
  expect((await runCommand("cat", `${top}/m.ufo`, "b")).bytes).toEqual(bytes);
});

test.each([[[]], [["--method", "zlib"]], [["--format", "v2"]]])("--smallest, with %j", async (flags) => {
  const text = Array.from({ length: 9000 }, (_, line) => `Key${line % 37}=${(line * line) % 1009};`).join(
    "\r\n",
  );
  const top = await temporaryFolder({ "in/a.txt": text });
  await runCommand("pack", `${top}/in`, "--target", `${top}/usual.ufo`, ...flags);
  await runCommand("pack", `${top}/in`, "--target", `${top}/small.ufo`, ...flags, "--smallest");
  await runCommand("repack", `${top}/usual.ufo`, "--target", `${top}/again.ufo`, ...flags, "--smallest");
  const [usual, small, again] = ["usual", "small", "again"].map((name) =>
    fs.readFileSync(`${top}/${name}.ufo`),
  );
  expect(small.length).toBeLessThan(usual.length);
  expect(again.equals(small)).toBe(true);
  expect((await runCommand("cat", `${top}/small.ufo`, "a.txt")).bytes.toString()).toBe(text);
});

test("--smallest needs compression", async () => {
  const top = await temporaryFolder({ "in/a.txt": UNIT });
  const { stderr } = await runCommand(
    "pack",
    `${top}/in`,
    "--target",
    `${top}/m.ufo`,
    "--method",
    "none",
    "--smallest",
  );
  expect(stderr).toContain("choose lz77 or zlib");
  expect(fs.existsSync(`${top}/m.ufo`)).toBe(false);
});

test("leaves out litter, a link loop and its own target, and says so", async () => {
  const systemFiles = { ".git/HEAD": "", "units/.DS_Store": "", "units/Thumbs.db": "" };
  const top = await temporaryFolder({ ...systemFiles, "units/a.fbi": UNIT });
  makeLink("..", `${top}/units/loop`);
  makeLink("a.fbi", `${top}/units/b.fbi`);
  const target = `${top}/build/m.ufo`;
  await runCommand("pack", top, "--target", target);
  const first = fs.readFileSync(target);
  const { status, stderr } = await runCommand("pack", top, "--target", target);
  for (const path of [".git", "units/.DS_Store", "units/Thumbs.db", "units/loop", "build/m.ufo"])
    expect(stderr).toContain(`Left out ${path}: `);
  expect(await pathsIn(target)).toEqual(["units/a.fbi", "units/b.fbi"]);
  expect([status, fs.readFileSync(target)]).toEqual([0, first]);
});

test.each([
  ["a name outside the code page", (at: string) => fs.writeFileSync(`${at}/日.txt`, ""), /日\.txt: .*1252/],
  ["a dangling link", (at: string) => makeLink("gone", `${at}/x`), /x: .*no such file/],
  ["a link to itself", (at: string) => makeLink("x", `${at}/x`), /x: it could not be read/],
])("refuses %s by name, and keeps the old target", async (_, spoil, message) => {
  const top = await temporaryFolder({ "in/a": "", "out/m.ufo": "old" });
  spoil(`${top}/in`);
  const { status, stderr } = await runCommand("pack", `${top}/in`, "-f", "--target", `${top}/out/m.ufo`);
  expect(stderr).toMatch(message);
  expect([status, textsIn(`${top}/out`)]).toEqual([1, { "m.ufo": "old" }]);
});

test.skipIf(IS_WINDOWS)("keeps the old target when the disk takes no more", async () => {
  const top = await temporaryFolder({ "in/a": randomBytes(300_000), "out/m.ufo": "old" });
  const { status, stderr } = runLimited("-f 100", "pack", `${top}/in`, "-f", "--target", `${top}/out/m.ufo`);
  expect(stderr).toMatch(/^hpi-explorer: .*m\.ufo: it could not be written \(file too large\)\n$/);
  expect([status, textsIn(`${top}/out`)]).toEqual([1, { "m.ufo": "old" }]);
});

test.skipIf(IS_WINDOWS).each([
  ["SIGINT", 1],
  ["SIGKILL", 2],
] as const)("keeps the old target after %s", async (signal, filesLeft) => {
  const top = await temporaryFolder({ "in/huge": "", "out/m.ufo": "old" });
  fs.truncateSync(`${top}/in/huge`, 2 ** 31);
  const child = spawn(process.execPath, [COMMAND, "pack", `${top}/in`, "-f", "--target", `${top}/out/m.ufo`]);
  await vi.waitUntil(() => fs.readdirSync(`${top}/out`).length === 2, { interval: 5, timeout: 60_000 });
  child.kill(signal);
  expect(await once(child, "exit")).toEqual([null, signal]);
  expect(Object.keys(specOfFolder(`${top}/out`))).toHaveLength(filesLeft);
  expect(fs.readFileSync(`${top}/out/m.ufo`, "utf8")).toBe("old");

  fs.writeFileSync(`${top}/out/a`, "");
  await runCommand("pack", `${top}/out`, "-f", "--target", `${top}/out/m.ufo`);
  expect([await pathsIn(`${top}/out/m.ufo`), fs.readdirSync(`${top}/out`)]).toEqual([["a"], ["a", "m.ufo"]]);
});

test("writes through a target that is a link, and refuses one that is a folder", async () => {
  const top = await temporaryFolder({ "in/a": "", "game/m.ufo": { old: "" } });
  makeLink("game/m.ufo", `${top}/link.ufo`);
  await runCommand("pack", `${top}/in`, "--target", `${top}/link.ufo`);
  expect(await pathsIn(`${top}/game/m.ufo`)).toEqual(["a"]);
  expect((await runCommand("pack", `${top}/in`, "--target", `${top}/game`)).stderr).toContain(
    "it is a folder",
  );
});
