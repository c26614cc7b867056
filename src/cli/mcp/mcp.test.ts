import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cobOf } from "../../dev/testing/asset-files.ts";
import { like } from "../../dev/testing/checking.ts";
import { archiveOf, readJson } from "../../dev/testing/game-folders.ts";
import { makeLink } from "../../dev/testing/links.ts";
import { menuEntry, unit, weapon, withBase } from "../../dev/testing/made-games.ts";
import { COMMAND, temporaryFolder } from "../../dev/testing/run-command.ts";
import { FIXTURES } from "../../dev/testing/samples.ts";

const GOG = join(FIXTURES, "gog");

async function connect(...words: string[]) {
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [COMMAND, "mcp", ...words] }),
  );
  /** The tool's JSON, or `{ error }`. */
  async function call(name: string, input: Record<string, unknown> = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    const [{ text }] = content as { text: string }[];
    return (isError ? { error: text } : JSON.parse(text)) as Record<string, unknown>;
  }
  return { client, call };
}

test("answers a real client with each tool", async () => {
  const wanted = readJson(`${GOG}.expected.json`) as { mounted: string[]; skipped: object };
  const { client, call } = await connect(GOG);
  const { tools } = await client.listTools();
  expect(tools.filter((tool) => tool.annotations?.readOnlyHint).map(({ name }) => name)).toEqual([
    ...[
      "hpi_info",
      "hpi_list",
      "vfs_game_data",
      "vfs_which",
      "vfs_read",
      "vfs_script",
      "vfs_list",
      "vfs_grep",
    ],
    ...["vfs_definitions", "vfs_definition", "vfs_check", "vfs_table", "vfs_diff"],
  ]);

  expect(await call("hpi_info", { path: "NOTRAILER.hpi" })).toMatchObject({
    version: 1,
    reason: "no-trailer",
  });
  expect(await call("hpi_info", { path: join(GOG, "Backup/old.ufo") })).toMatchObject({ wouldMount: true });
  expect(await call("hpi_list", { path: "rev31.gp3", pattern: "*.fbi" })).toMatchObject({
    wouldMount: true,
    files: [{ path: "Units/ARMCOM.FBI" }],
  });
  expect(await call("hpi_list", { path: "broken.hpi" })).toMatchObject({
    reason: "bad-directory",
    files: [],
  });
  expect(await call("vfs_game_data")).toMatchObject({
    mounted: wanted.mounted.map((name) => ({ name })),
    totalSkipped: Object.keys(wanted.skipped).length,
  });
  expect(await call("vfs_which", { path: "units\\armcom.fbi" })).toMatchObject({
    sources: [{ source: "rev31.gp3" }, { source: "totala1.hpi" }],
  });
  expect(await call("vfs_read", { path: "gamedata/los.tdf" })).toMatchObject({
    source: "(loose)",
    text: readFileSync(join(GOG, "GameData/LOS.tdf"), "latin1"),
  });
  expect(await call("vfs_definitions", { kind: "feature", name: "scar05" })).toMatchObject({
    definitions: [{ name: "CarScar05", path: "features/urban/cars2.tdf", source: "totala1.hpi" }],
  });
});

test("pages lists and contents", async () => {
  const many = Object.fromEntries(Array.from({ length: 250 }, (_, index) => [`f${index}`, ""]));
  const long = `${"a".repeat(70_000)}end`;
  const { call } = await connect(await temporaryFolder({ "m.ufo": { ...many, long, binary: "\0\x01" } }));
  expect(await call("hpi_list", { path: "m.ufo" })).toMatchObject({ total: 252, nextOffset: 200 });
  expect(await call("hpi_list", { path: "m.ufo", offset: 250 })).toMatchObject({
    files: [{ path: "long" }, { path: "binary" }],
    nextOffset: null,
  });
  expect(await call("vfs_read", { path: "long" })).toMatchObject({ size: 70_003, nextOffset: 32_768 });
  expect(await call("vfs_read", { path: "long", offset: 70_000 })).toMatchObject({ text: "end" });
  expect(await call("vfs_read", { path: "binary" })).toMatchObject({ base64: "AAE=", nextOffset: null });
  expect(await call("vfs_read", { path: "long", length: 10 ** 9 })).toHaveProperty("error");
});

test("reaches nothing outside the folder", async () => {
  const top = await temporaryFolder({
    "game/inside.txt": "inside",
    "game-other/x.ufo": { "packed.txt": "outside" },
    "game-other/x.txt": "outside",
  });
  makeLink("../game-other", `${top}/game/folder`);
  makeLink("../game-other/x.ufo", `${top}/game/x.ufo`);
  makeLink("../game-other/x.txt", `${top}/game/x.txt`);
  makeLink("inside.txt", `${top}/game/link.txt`);
  const { call } = await connect(`${top}/game`);

  const refused = { error: expect.stringContaining("no such file") as string };
  for (const folder of ["", "folder/", "../game-other/", "..\\game-other\\", `${top}/game-other/`]) {
    expect(await call("hpi_info", { path: `${folder}x.ufo` })).toEqual(refused);
    expect(await call("hpi_list", { path: `${folder}x.ufo` })).toEqual(refused);
    expect(await call("vfs_read", { path: `${folder}x.txt` })).toEqual(refused);
  }
  expect(await call("vfs_read", { path: "packed.txt" })).toEqual(refused);
  expect(await call("vfs_read", { path: "link.txt" })).toMatchObject({ text: "inside" });
  expect((await call("vfs_game_data")).notices).toHaveLength(3);
});

test("reads a linked archive with --follow-links, and names that flag without it", async () => {
  const top = await temporaryFolder({ "game/a.txt": "", "maps/isle.ufo": { x: "linked" } });
  makeLink("../maps/isle.ufo", `${top}/game/isle.ufo`);
  const [plain, following] = [await connect(`${top}/game`), await connect(`${top}/game`, "--follow-links")];
  expect(String((await plain.call("vfs_game_data")).notices)).toMatch(/isle\.ufo: .*--follow-links/);
  expect(await following.call("vfs_read", { path: "x" })).toMatchObject({ text: "linked" });
  expect(await following.call("hpi_info", { path: `${top}/maps/isle.ufo` })).toHaveProperty("error");
});

test("compares a 7z with a RAR", async () => {
  const { call } = await connect(join(FIXTURES, "zips"));
  expect(await call("vfs_diff", { a: "carts.7z", b: "carts.rar" })).not.toHaveProperty("error");
});

test("follows the folder as it changes", async () => {
  const folder = await temporaryFolder({ "a.ufo": { x: "one" }, "b.ufo": { x: "below" } });
  const { call } = await connect(folder);
  expect(await call("vfs_read", { path: "x" })).toMatchObject({ text: "one" });
  writeFileSync(`${folder}/a.ufo`, await archiveOf({ x: "another" }));
  expect(await call("vfs_read", { path: "x" })).toMatchObject({ text: "another" });
  rmSync(`${folder}/a.ufo`);
  expect(await call("vfs_read", { path: "x" })).toMatchObject({ text: "below" });
});

test("answers what it was asked before its input ended, and exits 0", () => {
  const request = {
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name: "vfs_definitions", arguments: {} },
  };
  const input = `${JSON.stringify(request)}\n`;
  const { status, stdout } = spawnSync(process.execPath, [COMMAND, "mcp", GOG], { input, encoding: "utf8" });
  expect(stdout).toContain("ARMFARK");
  expect(status).toBe(0);
});

test("no control character leaves it raw, in a result or in an error", async () => {
  const folder = await temporaryFolder({ "a\u202eb.txt": "\x81\x9d" });
  const input = ["a\u202eb.txt", "no\u202e\x9b.txt"]
    .map((path, id) => ({
      jsonrpc: "2.0",
      id,
      method: "tools/call",
      params: { name: "vfs_read", arguments: { path } },
    }))
    .map((message) => `${JSON.stringify(message)}\n`)
    .join("");
  const { stdout } = spawnSync(process.execPath, [COMMAND, "mcp", folder], { input, encoding: "utf8" });
  expect(stdout).not.toMatch(/[\x7f-\x9f\u202e]/);
  expect(stdout).toContain(String.raw`"text":"\u0081\u009d"`);
  expect(stdout).toContain(String.raw`no\\u202e\\x9b.txt`);
});

test("a part with a wrong Adler-32 comes with a warning", async () => {
  const { call } = await connect(
    await temporaryFolder({ "m.ufo": readFileSync(join(FIXTURES, "odd/wrong-adler.ufo")) }),
  );
  expect(await call("vfs_read", { path: "b.bin", length: 10 })).toMatchObject({
    warnings: [expect.stringContaining("Adler-32")],
  });
});

test("checks, lists, searches, describes a unit by its display name, and reads a hidden copy", async () => {
  const tank = (MaxDamage: number) => unit("TANK", { Name: "Badger", MaxDamage, Weapon1: "GUN" });
  const folder = await temporaryFolder(
    withBase({
      "a.ufo": { ...tank(5), ...weapon("GUN", 1), "download/t.tdf": menuEntry("TANK", 0) },
      "b.ufo": tank(7),
    }),
  );
  const { call } = await connect(folder);
  expect(await call("vfs_check", { query: "badger" })).toMatchObject({
    counts: { error: 1 },
    findings: [
      { code: "weapon-id-clash", message: like(/TANK \(Badger\) is left without GUN/) },
      { code: "button-art" },
    ],
  });
  expect(await call("vfs_list", { pattern: "units/*", limit: 2, offset: 1 })).toEqual({
    files: [
      { path: "units/SCOUT.fbi", size: expect.any(Number) as number, source: "totala1.hpi" },
      { path: "units/TANK.fbi", size: expect.any(Number) as number, source: "a.ufo" },
    ],
    total: 3,
    nextOffset: null,
  });
  expect(await call("vfs_grep", { text: "unitname=[ls]", regex: true, limit: 1 })).toMatchObject({
    matches: [{ path: "units/LAB.fbi", line: 3, text: "UnitName=LAB;" }],
    nextOffset: 1,
  });
  expect(await call("vfs_definitions", { name: "badg" })).toMatchObject({ definitions: [{ name: "TANK" }] });
  expect(await call("vfs_definition", { name: "badger" })).toMatchObject({
    fields: { maxdamage: "5" },
    others: [{ source: "b.ufo", loads: false }],
    builtBy: [{ builder: "LAB", forPlayers: true }],
  });
  expect(await call("vfs_definition", { name: "gun" })).toMatchObject({
    loads: false,
    usedBy: [{ name: "TANK", keys: ["Weapon1"] }],
  });
  expect(await call("vfs_definition", { name: "none" })).toEqual({
    error: like(/no unit, weapon or feature named none/),
  });
  expect(await call("vfs_read", { path: "units/tank.fbi", source: "B.UFO" })).toMatchObject({
    text: like(/MaxDamage=7/),
  });
  expect(await call("vfs_read", { path: "units/lab.fbi", source: "b.ufo" })).toEqual({
    error: like(/^b\.ufo: .*no such file/),
  });
});

test("gives the table and the diff", async () => {
  const folder = await temporaryFolder({
    "a.ufo": unit("A", { MaxDamage: 2 }),
    "b.ufo": { ...unit("A", { MaxDamage: 1 }), ...unit("B", { MaxDamage: 3 }) },
  });
  const { call } = await connect(folder);
  expect(
    await call("vfs_table", { columns: ["MaxDamage"], sort: "maxdamage", descending: true, limit: 1 }),
  ).toMatchObject({
    rows: [{ name: "B", source: "b.ufo", fields: { MaxDamage: "3" } }],
    nextOffset: 1,
  });
  expect(await call("vfs_diff", { a: "b.ufo", b: "." })).toMatchObject({
    definitions: [{ name: "A", fields: [{ key: "MaxDamage", before: "1", after: "2" }] }],
    multiplayer: {
      culprits: expect.arrayContaining([expect.objectContaining({ units: ["A"] })]) as unknown,
      units: [{ name: "A" }],
    },
  });
  expect(await call("vfs_diff", { a: "../b.ufo", b: "." })).toHaveProperty("error");
});

test("reads a script as source, by page", async () => {
  const scripts = { "scripts/A.COB": cobOf("piece gun; Create() { hide gun; }"), "scripts/bad.cob": "text" };
  const { call } = await connect(await temporaryFolder({ "a.ufo": scripts }));
  const whole = await call("vfs_script", { path: "scripts\\a.cob" });
  expect(whole).toMatchObject({ source: "a.ufo", outline: [{ name: "Create", line: 5 }], nextOffset: null });
  expect(await call("vfs_script", { path: "scripts/a.cob", offset: 4, limit: 3 })).toMatchObject({
    text: "Create()\n{\n\thide gun;",
    nextOffset: 7,
  });
  expect((await call("vfs_script", { path: "scripts/bad.cob" })).error).toContain(
    "scripts/bad.cob: it has 4 bytes",
  );
});
