import { zipSync } from "fflate";
import { spawnSync } from "node:child_process";
import {
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  mkdirSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { archiveOf, specOfFolder, type FolderSpec } from "../dev/testing/game-folders.ts";
import { makeLink } from "../dev/testing/links.ts";
import { IS_WINDOWS, jsonFrom, runCommand, runLimited, temporaryFolder } from "../dev/testing/run-command.ts";
import { FIXTURES } from "../dev/testing/samples.ts";

const GOG = specOfFolder(join(FIXTURES, "gog"));

function ownFiles(folder: string) {
  return Object.fromEntries(
    Object.entries(specOfFolder(folder)).filter(([path]) => !path.startsWith("_hpi-explorer/")),
  );
}

async function modOf(name: string, contents: FolderSpec[string]) {
  return join(await temporaryFolder({ [name]: contents }), name);
}

test("a mod is installed, sets are switched, and undo gives the folder back", async () => {
  const [game, mod] = [await temporaryFolder(GOG), await modOf("0mod.ufo", { "docs/order.txt": "mod" })];
  const winner = async () =>
    (await jsonFrom<{ source: string }[]>("which", game, "docs/order.txt"))[0].source;
  const [stockWinner, stockCheck] = [await winner(), await jsonFrom("check", game)];
  expect((await runCommand("sets", game, "--save", "stock")).status).toBe(0);
  const { status, stdout } = await runCommand("install", game, mod);
  expect([status, stdout]).toEqual([0, "Install 0mod.ufo  → 0mod.ufo\n"]);
  expect(readFileSync(join(game, "0mod.ufo"))).toEqual(readFileSync(mod));
  await runCommand("sets", game, "--save", "modded");
  expect((await runCommand("sets", game)).stdout).toMatch(/^modded .* on now\nstock .*archives *\n$/);

  expect(await jsonFrom("sets", game, "--apply", "Stock")).toMatchObject({
    moves: [{ action: "Switch 0mod.ufo off", from: "0mod.ufo", to: "_hpi-explorer/off/0mod.ufo" }],
  });
  expect([await winner(), await jsonFrom("check", game)]).toEqual([stockWinner, stockCheck]);
  expect((await runCommand("archives", game)).stdout).not.toContain("_hpi-explorer");
  expect((await runCommand("list", game)).stdout).not.toContain("_hpi-explorer");
  await runCommand("sets", game, "--apply", "modded");
  expect(existsSync(join(game, "0mod.ufo"))).toBe(true);

  for (let count = 0; count < 3; count++) expect((await runCommand("undo", game)).status).toBe(0);
  expect(ownFiles(game)).toEqual(GOG);
  expect((await runCommand("undo", game)).stderr).toContain("there is no install or switch to undo");
  expect(await jsonFrom<unknown[]>("undo", game, "--list")).toHaveLength(8);
}, 60_000);

test("installing the same bytes again moves nothing, and other bytes of that size replace them", async () => {
  const game = await temporaryFolder({ "a.ufo": { "docs/a.txt": "A" } });
  const [same, other] = [
    await modOf("a.ufo", { "docs/a.txt": "A" }),
    await modOf("a.ufo", { "docs/a.txt": "B" }),
  ];
  expect(await jsonFrom("install", game, same)).toMatchObject({
    moves: [],
    warnings: ["The folder already has an identical a.ufo."],
  });
  expect(readdirSync(game)).toEqual(["a.ufo"]);
  expect(readFileSync(other).length).toBe(readFileSync(same).length);
  await runCommand("install", game, other);
  expect(readFileSync(join(game, "a.ufo"))).toEqual(readFileSync(other));
});

test("installing what lies switched off switches that on", async () => {
  const [game, mod] = [await temporaryFolder({ "a.ufo": { a: "A" } }), await modOf("b.ufo", { b: "B" })];
  await runCommand("sets", game, "--save", "stock");
  await runCommand("install", game, mod);
  await runCommand("sets", game, "--apply", "stock");
  expect(await jsonFrom("install", game, mod)).toMatchObject({
    moves: [{ action: "Switch b.ufo on", from: "_hpi-explorer/off/b.ufo", to: "b.ufo" }],
  });
});

test("an install names its files that would lose, but not those that the winner has the same", async () => {
  const game = await temporaryFolder({ "a.ufo": { "docs/a.txt": "A", "docs/b.txt": "B" }, "ai/c.txt": "C" });
  const mod = await modOf("z.ufo", { "docs/a.txt": "mine", "docs/b.txt": "B", "ai/c.txt": "mine", d: "D" });
  const { stderr } = await runCommand("install", game, mod, "--dry-run");
  expect(stderr).toContain("2 files would lose to another source:");
  expect(stderr).toContain("docs/a.txt of z.ufo loses to a.ufo");
  expect(stderr).toContain("ai/c.txt of z.ufo loses to the loose file");
});

test("a mod's loose files still win once they are packed, and its next build takes their place", async () => {
  const game = await temporaryFolder({ "a.ufo": { "ai/a.txt": "A" }, "rev31.gp3": { "ai/b.txt": "B" } });
  for (const text of ["first", "second"]) {
    const mod = await temporaryFolder({ "Mod/ai/a.txt": text, "Mod/ai/b.txt": text });
    expect((await runCommand("install", game, join(mod, "Mod"))).stderr).toContain(
      "ai/b.txt of 0-Mod.ufo loses to rev31.gp3",
    );
    expect((await runCommand("cat", game, "ai/a.txt")).stdout).toBe(text);
    expect(Object.keys(ownFiles(game)).sort()).toEqual(["0-Mod.ufo", "a.ufo", "rev31.gp3"]);
  }
});

test("the list of sets names the archives that have gone", async () => {
  const game = await temporaryFolder({ "a.ufo": { a: "A" }, "b.ufo": { b: "B" } });
  await runCommand("sets", game, "--save", "both");
  rmSync(join(game, "b.ufo"));
  expect((await runCommand("sets", game)).stdout).toContain("on now, without b.ufo");
});

test("of a new build, only the files that differ count as overridden", async () => {
  const game = await temporaryFolder({ "a.ufo": { "docs/a.txt": "A", "docs/b.txt": "B" } });
  const { stderr } = await runCommand(
    "install",
    game,
    await modOf("a.ufo", { "docs/a.txt": "A", "docs/b.txt": "C" }),
  );
  expect(stderr).toContain("It overrides 1 file:\n  docs/b.txt");
});

test("sets tell two archives of one name apart after the folder's dates have changed", async () => {
  const game = await temporaryFolder({ "rev31.gp3": { "docs/a.txt": "A" } });
  const stock = readFileSync(join(game, "rev31.gp3"));
  await runCommand("sets", game, "--save", "stock");
  await runCommand("install", game, await modOf("rev31.gp3", { "docs/a.txt": "A", "docs/b.txt": "B" }));
  utimesSync(join(game, "_hpi-explorer/off/rev31.gp3"), 1000, 1000);
  await runCommand("sets", game, "--apply", "stock");
  expect(readFileSync(join(game, "rev31.gp3"))).toEqual(stock);
});

test("a dry run shows what a mod overrides and what Check would find, and writes nothing", async () => {
  const game = await temporaryFolder({ "a.ufo": { "docs/a.txt": "A" } });
  const mod = await modOf("0mod.ufo", { "docs/a.txt": "B", "units/X.FBI": "[UNITINFO]{" });
  const { status, stderr } = await runCommand("install", game, mod, "--dry-run");
  expect(stderr).toMatch(/docs\/a.txt: 0mod.ufo, in place of a.ufo[^]*would not start[^]*X\.FBI/);
  expect([status, readdirSync(game)]).toEqual([0, ["a.ufo"]]);
});

test("of a zip, the archives go in, the loose game files are packed, and the rest is named", async () => {
  const game = await temporaryFolder({ "a.ufo": { "docs/a.txt": "A" } });
  const text = new TextEncoder().encode("text");
  const zip = zipSync({
    "Mod/b.ufo": await archiveOf({ b: "B" }),
    "Mod/ai/c.txt": text,
    "Mod/setup.exe": text,
  });
  expect((await runCommand("install", game, await modOf("mod.zip", zip))).stderr).toContain(
    "stays out: setup.exe",
  );
  expect(Object.keys(ownFiles(game)).sort()).toEqual(["a.ufo", "b.ufo", "mod-loose.ufo"]);
});

test("a damaged mod, a taken name and an unknown set are refused", async () => {
  const game = await temporaryFolder({ "a.ufo": { "docs/a.txt": "A" } });
  const cut = (await archiveOf({ b: "B".repeat(99) })).subarray(0, 30);
  await runCommand("sets", game, "--save", "stock");
  const before = specOfFolder(game);
  for (const [words, cause] of [
    [["install", game, await modOf("cut.ufo", cut)], "cut.ufo"],
    [["install", game, await modOf("notes.txt", "text")], "notes.txt"],
    [["install", join(game, "a.ufo"), join(game, "a.ufo")], "a.ufo"],
    [["sets", game, "--save", "STOCK"], "only --force replaces it"],
    [["sets", game, "--apply", "other"], "the folder has stock"],
    [["undo", game, "--step", "9"], "no step 9"],
  ] as const) {
    const { status, stderr } = await runCommand(...words);
    expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
  }
  expect(specOfFolder(game)).toEqual(before);
});

test("a half-made change is named by commands that read, and finished by the next that writes", async () => {
  const game = await temporaryFolder({ "a.ufo": { a: "A" } });
  await runCommand("install", game, await modOf("b.ufo", { b: "B" }));
  const step = JSON.parse(readFileSync(join(game, "_hpi-explorer/history/1.json"), "utf8")) as {
    owner: string;
    moves: { from: string }[];
  };
  const parked = `1-${step.owner}-0-${step.moves[0].from.split("/").at(-1)!}`;
  mkdirSync(join(game, "_hpi-explorer/moving"), { recursive: true });
  renameSync(join(game, "b.ufo"), join(game, "_hpi-explorer/moving", parked));
  expect((await runCommand("archives", game)).stderr).toContain("is not finished");
  for (const words of [["sets"], ["mods"], ["undo", "--list"]]) {
    const { status, stderr } = await runCommand(words[0], game, ...words.slice(1));
    expect([status, stderr, existsSync(join(game, "b.ufo"))]).toEqual([
      1,
      expect.stringContaining("hpi-explorer recover"),
      false,
    ]);
  }
  expect((await runCommand("recover", game)).stderr).toContain(
    '"Install b.ufo" was interrupted, and has been finished',
  );
  expect(Object.keys(ownFiles(game)).sort()).toEqual(["a.ufo", "b.ufo"]);
});

/** A folder with b.ufo installed, in which step 2 was stopped once it had parked a.ufo. */
async function halfSwitched(record: string, damage = (text: string) => text) {
  const game = await temporaryFolder({ "a.ufo": { a: "A" } });
  await runCommand("install", game, await modOf("b.ufo", { b: "B" }));
  const moves = [{ from: "a.ufo", to: "_hpi-explorer/off/a.ufo", size: statSync(join(game, "a.ufo")).size }];
  const step = { version: 1, kind: "apply", title: "Off", moves, number: 2, date: 0, owner: "browser" };
  const path = join(game, "_hpi-explorer/history", record);
  writeFileSync(path, damage(JSON.stringify(step)));
  utimesSync(path, 1000, 1000);
  mkdirSync(join(game, "_hpi-explorer/moving"), { recursive: true });
  renameSync(join(game, "a.ufo"), join(game, "_hpi-explorer/moving/2-browser-0-a.ufo"));
  return { game, path };
}

test.each(["2-browser.plan", "2.json"])("undo takes back only the change that %s left", async (record) => {
  const { game } = await halfSwitched(record);
  expect((await runCommand("undo", game)).status).toBe(0);
  expect(Object.keys(ownFiles(game)).sort()).toEqual(["a.ufo", "b.ufo"]);
  await runCommand("undo", game);
  expect(Object.keys(ownFiles(game))).toEqual(["a.ufo"]);
});

test("nothing is planned from a half-changed folder", async () => {
  const { game } = await halfSwitched("2.json");
  const { status, stdout, stderr } = await runCommand("undo", game, "--dry-run");
  expect([status, stdout, stderr]).toEqual([1, "", expect.stringContaining("Nothing can be planned")]);
});

test.each(["2-browser.plan", "2.json"])(
  "the archives of a damaged %s come back under their names, by the advice given",
  async (record) => {
    const { game, path } = await halfSwitched(record, (text) => text.slice(0, 20));
    const bytes = readFileSync(join(game, "_hpi-explorer/moving/2-browser-0-a.ufo"));
    expect((await runCommand("recover", game)).stderr).toMatch(
      /lie in _hpi-explorer\/moving\/\. Delete the damaged file/,
    );
    rmSync(path);
    expect((await runCommand("recover", game)).stderr).toContain("a.ufo is now switched off");
    expect(readFileSync(join(game, "_hpi-explorer/off/a.ufo"))).toEqual(bytes);
  },
);

test.skipIf(IS_WINDOWS)("a full disk leaves the folder as it was", async () => {
  const game = await temporaryFolder({ "a.ufo": { a: "A" } });
  const before = specOfFolder(game);
  const mod = await modOf("a.ufo", await archiveOf({ a: "A".repeat(500_000) }, { method: "stored" }));
  expect(runLimited("-f 100", "install", game, mod).status).toBe(1);
  expect(specOfFolder(game)).toEqual(before);
});

test.skipIf(IS_WINDOWS)("nothing is written through a link in place of our subfolder", async () => {
  const [game, outside] = [await temporaryFolder({ "a.ufo": { a: "A" } }), await temporaryFolder()];
  makeLink(outside, join(game, "_hpi-explorer"));
  expect((await runCommand("sets", game, "--save", "x")).stderr).toContain("it is a link");
  expect(readdirSync(outside)).toEqual([]);
});

test.each(["3-process0.plan", "3.json"])(
  "an undo that was killed at %s and typed again undoes one step",
  async (record) => {
    const game = await temporaryFolder({ "a.ufo": { a: "A" } });
    for (const name of ["b.ufo", "c.ufo"])
      await runCommand("install", game, await modOf(name, { [name]: "" }));
    const moves = [
      { from: "c.ufo", to: "_hpi-explorer/kept/3-1-c.ufo", size: statSync(join(game, "c.ufo")).size },
    ];
    const step = {
      version: 2,
      kind: "undo",
      title: "Undo",
      moves,
      undoes: [2],
      number: 3,
      date: 0,
      owner: "process0",
    };
    writeFileSync(join(game, "_hpi-explorer/history", record), JSON.stringify(step));
    utimesSync(join(game, "_hpi-explorer/history", record), 1000, 1000);
    renameSync(join(game, "c.ufo"), join(game, "_hpi-explorer/moving/3-process0-0-c.ufo"));
    expect((await runCommand("undo", game)).status).toBe(0);
    expect(Object.keys(ownFiles(game)).sort()).toEqual(["a.ufo", "b.ufo"]);
  },
);

test("what a killed install left in new/ is cleared, and what a live one has there is not", async () => {
  const ended = spawnSync(process.execPath, ["-e", ""]).pid;
  const left = [`.${ended}-x.hpi-explorer-tmp`, `process${ended}+x-a.ufo`, `process${process.ppid}+x-a.ufo`];
  const game = await temporaryFolder(
    Object.fromEntries(left.map((name) => [`_hpi-explorer/new/${name}`, "x"])),
  );
  await runCommand("recover", game);
  expect(readdirSync(join(game, "_hpi-explorer/new"))).toEqual([left[2]]);
});

test.skipIf(IS_WINDOWS).each(["x".repeat(238), "é".repeat(124)])(
  "the longest names can be switched, updated and undone (%#)",
  async (stem) => {
    const name = `${stem}.ufo`;
    const game = await temporaryFolder({ "a.ufo": { a: "A" } });
    await runCommand("sets", game, "--save", "stock");
    writeFileSync(join(game, name), await archiveOf({ b: "B" }));
    const before = ownFiles(game);
    for (const words of [
      ["sets", game, "--apply", "stock"],
      ["undo", game],
      ["remove", game, name],
      ["undo", game],
    ])
      expect(await runCommand(...words)).toMatchObject({ status: 0 });
    expect(ownFiles(game)).toEqual(before);
  },
);
