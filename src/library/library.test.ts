import { openAsBlob, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { encodeText } from "../bytes/text.ts";
import { archiveOf, readJson, specOfFolder } from "../dev/testing/game-folders.ts";
import { makeLink } from "../dev/testing/links.ts";
import { jsonFrom, temporaryFolder } from "../dev/testing/run-command.ts";
import { FIXTURES, readEntryTable, sha256 } from "../dev/testing/samples.ts";
import * as inBrowsers from "./browser.ts";
import * as inNode from "./node.ts";

const { HpiError, mountFolder, openArchive, pack, packFolder } = inNode;
const GOG = join(FIXTURES, "gog");
const filesIn = (folder: string) =>
  Object.entries(specOfFolder(folder)).map(([path, bytes]) => ({
    path,
    data: new Blob([bytes as BlobPart]),
  }));

test("exports what its manual has, and no more", () => {
  expect(Object.keys(inBrowsers).sort()).toEqual([
    "HpiError",
    "mountFolder",
    "openArchive",
    "pack",
    "parseTdf",
    "setTdfField",
  ]);
  expect(Object.keys(inNode).sort()).toEqual([...Object.keys(inBrowsers), "packFolder"].sort());
});

describe("openArchive", () => {
  test.each([
    ["a path", (path: string) => path],
    ["a Buffer", (path: string) => readFileSync(path)],
    ["an ArrayBuffer", (path: string) => new Uint8Array(readFileSync(path)).buffer],
    ["a Blob", (path: string) => openAsBlob(path)],
  ])("walks and reads %s", async (_, load) => {
    const name = "case-twins.ufo";
    const wanted = readEntryTable(join(FIXTURES, "odd.entries.tsv")).filter((row) => row.archive === name);
    const archive = await openArchive(await load(join(FIXTURES, "odd", name)));
    expect(archive).toMatchObject({ version: 1, wouldMount: true, reason: null });
    expect(archive.files).toMatchObject(wanted.map(({ path, size }) => ({ path, size })));
    expect(sha256(await archive.files[0].read())).toBe(wanted[0].hash);
    expect(sha256(await archive.read("UNITS\\Twin.fbi"))).toBe(wanted[1].hash);
  });

  test("notices a file that changed after it was opened", async () => {
    const path = join(await temporaryFolder({ "m.ufo": { a: "old" } }), "m.ufo");
    const archive = await openArchive(path);
    writeFileSync(path, await pack([{ path: "a", data: encodeText("a new one") }]));
    await expect(archive.read("a")).rejects.toMatchObject({ code: "source-changed", source: "m.ufo" });
  });
});

describe("mountFolder", () => {
  test.each([
    ["a path", () => mountFolder(GOG)],
    ["Blobs", () => inBrowsers.mountFolder(filesIn(GOG))],
  ])("layers %s", async (_, mount) => {
    const wanted = readJson(`${GOG}.expected.json`) as Record<string, object>;
    const game = await mount();
    expect(game.mounted.map(({ name }) => name)).toEqual(wanted.mounted);
    expect(Object.fromEntries(game.skipped.map(({ name, reason }) => [name, reason]))).toEqual(
      wanted.skipped,
    );
    for (const [path, sources] of Object.entries(wanted.sources))
      expect(game.which(path).map(({ source }) => source)).toEqual(sources);
    expect(await game.read("gamedata/los.tdf")).toEqual(
      new Uint8Array(readFileSync(join(GOG, "GameData/LOS.tdf"))),
    );
  });

  test("takes a profile, a rule, a disc and the disc scan", async () => {
    const byDate = await mountFolder(join(FIXTURES, "kingdoms"), { rule: "date" });
    expect([byDate.profile, byDate.which("ai/default.txt")[0].source]).toEqual(["kingdoms", "IPData.hpi"]);
    expect((await mountFolder(GOG, { profile: "kingdoms" })).mounted).toHaveLength(1);
    expect((await mountFolder(GOG, { discScan: false })).mounted).toHaveLength(16);
    const disc = await temporaryFolder({ "cd.hpi": {} });
    const onDisc = { name: "cd.hpi", late: false, disc: true };
    expect((await mountFolder(GOG, { disc })).mounted).toContainEqual(onDisc);
    expect((await mountFolder([], { disc: filesIn(disc) })).mounted).toEqual([onDisc]);
  });
});

test("mountFolder tells what it left out", async () => {
  const folder = await temporaryFolder({ "units/a.fbi": "" });
  makeLink("..", `${folder}/units/loop`);
  expect((await mountFolder(folder)).leftOut).toMatchObject([{ path: "units/loop" }]);
});

test("carries dates through version 2", async () => {
  const bytes = await pack([{ path: "a", data: new Blob(), date: 930_000_000 }], { format: "v2" });
  expect((await openArchive(bytes)).files).toMatchObject([{ date: 930_000_000 }]);
});

test("pack keeps the order given, and takes either slash", async () => {
  const data = encodeText("plain to see");
  const bytes = await pack(
    [
      { path: ".\\z\\b", data },
      { path: "/a", data },
    ],
    { method: "none", key: 0 },
  );
  expect((await openArchive(bytes)).files.map(({ path }) => path)).toEqual(["z/b", "a"]);
  expect(Buffer.from(bytes).includes("plain to see")).toBe(true);
});

test("packFolder writes a file, and tells what it left out", async () => {
  const top = await temporaryFolder({ "in/units/a.fbi": "a", "in/Thumbs.db": "" });
  const result = await packFolder(`${top}/in`, `${top}/m.hpi`, { format: "v2" });
  expect(result).toMatchObject({ files: 1, leftOut: [{ path: "Thumbs.db" }] });
  expect(await openArchive(`${top}/m.hpi`)).toMatchObject({ version: 2, files: [{ path: "units/a.fbi" }] });
});

test.each([
  ["not-found", () => openArchive("nowhere.ufo")],
  ["not-found", async () => (await mountFolder(GOG)).read("nothing")],
  ["saved-game", () => openArchive(join(GOG, "saved.ufo"))],
  ["bad-directory", () => openArchive(join(GOG, "broken.hpi"))],
  ["bad-option", () => inBrowsers.openArchive("a path" as never)],
  ["bad-option", () => inBrowsers.mountFolder("a path" as never)],
  ["bad-option", () => mountFolder(GOG, { profile: "doom" })],
  ["bad-option", () => mountFolder(GOG, { rule: "size" as never })],
  ["bad-option", () => pack([], { key: 255 })],
  ["bad-option", () => pack([{ path: "a", data: new Blob(), date: 930_000_000_000 }])],
  ["bad-option", () => pack([{ path: "a", data: new Blob(), date: new Date(0) as never }])],
  ["bad-name", () => pack([{ path: "folder/", data: new Blob() }])],
  ["bad-name", () => pack([{ path: "日", data: new Blob() }])],
])("rejects bad input with an HpiError: %s, case %#", async (code, call) => {
  const error: unknown = await call().catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(HpiError);
  expect(error).toMatchObject({ code });
});

test.each(["check", "definitions", "verify"] as const)(
  "a folder's %s() gives what the command prints",
  async (name) => {
    for (const folder of [GOG, join(FIXTURES, "conflicts"), join(FIXTURES, "kingdoms")])
      expect(await (await mountFolder(folder))[name]()).toStrictEqual(await jsonFrom(name, folder));
  },
);

test("an archive that leaves the disk after it was opened is not called damaged", async () => {
  const path = await temporaryFolder({ "a.ufo": await archiveOf({ "weapons/a.tdf": "[A]{ID=1;}" }) });
  const folder = await mountFolder(path);
  rmSync(join(path, "a.ufo"));
  expect((await folder.check()).map(({ message }) => message)).toEqual([
    expect.stringMatching(/^a\.ufo changed on disk after it was opened/),
  ]);
});

test("a long call tells its progress, stops when it is aborted, and can be made again", async () => {
  const folder = await mountFolder(join(FIXTURES, "conflicts"));
  const controller = new AbortController();
  const reason = new Error("enough");
  await expect(
    folder.check({ signal: controller.signal, onProgress: () => controller.abort(reason) }),
  ).rejects.toBe(reason);
  expect((await folder.check()).length).toBeGreaterThan(0);

  const { signal } = controller;
  const target = join(await temporaryFolder(), "a.ufo");
  for (const call of [
    () => mountFolder(GOG, { signal }),
    () => folder.verify({ signal }),
    () => folder.files[0].read({ signal }),
    () => pack([], { signal }),
    () => packFolder(GOG, target, { signal }),
  ])
    await expect(call()).rejects.toBe(reason);
});

test("TDF text is read, and a field is set", () => {
  const edited = inBrowsers.setTdfField(
    "[GUN]\r\n{\r\n[DAMAGE]{default=5;}// é\r\n}",
    ["gun", "damage"],
    "DEFAULT",
    70,
  );
  expect(Buffer.from(edited).toString("latin1")).toBe("[GUN]\r\n{\r\n[DAMAGE]{default=70;}// é\r\n}");
  expect(inBrowsers.parseTdf(edited).sections[0].sections[0].fields).toMatchObject([
    { key: "default", value: "70", line: 3 },
  ]);
});
