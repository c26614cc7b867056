import { zipSync } from "fflate";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { archiveOf, specOfFolder, type FolderSpec } from "../../dev/testing/game-folders.ts";
import { temporaryFolder } from "../../dev/testing/run-command.ts";
import { FIXTURES } from "../../dev/testing/samples.ts";
import { TestPage } from "../../dev/testing/test-page.ts";
import type { FolderChange } from "../../engine/manage/managing.ts";
import { hasWhatIfs } from "../../layering/what-ifs.ts";
import { isStartPage } from "./history.ts";
import { openFirstFolder } from "./live-folders.ts";
import { repairArchive } from "./managing.ts";
import { inspectSource, planInstall } from "./navigation.ts";
import { namesakesOf } from "./overview.ts";
import { switchSource, tryName } from "./settings.ts";

const SMALL = { "a.ufo": { "docs/a.txt": "first" }, "b.ufo": { "docs/a.txt": "second" } };
const INSTALL_ADDED = { kind: "install", what: { from: "added" } } as const;

async function serve(spec: FolderSpec, options = ["--write"], blocked?: RegExp) {
  const game = await temporaryFolder(spec);
  return { game, page: await TestPage.serving(game, options, { blocked }) };
}

test("an address with the wrong key says so, and leaves the start page", async () => {
  await serve(SMALL);
  const page = new TestPage(undefined, undefined, "wrong");
  await openFirstFolder(page.model);
  expect(page.messages).toContain("This address has the wrong key");
  expect(isStartPage(page.model.folder)).toBe(true);
});

test("a served folder opens with its disc", async () => {
  const disc = await temporaryFolder({ "totala2.hpi": { "on-disc.txt": "3" } });
  const { page } = await serve(SMALL, ["--disc", disc]);
  expect(await page.overview()).toMatchObject({ files: 2, bytes: 6, mounted: { length: 3 } });
  expect(await page.sourcesOf("on-disc.txt")).toEqual(["totala2.hpi (disc)"]);
});

test("a dropped mod and a repaired archive are installed", async () => {
  const { game, page } = await serve(specOfFolder(join(FIXTURES, "gog")));
  const mod = await archiveOf({ "docs/order.txt": "mod" });
  await page.drop("", { "0mod.ufo": mod });
  await page.answer("Install…");
  await page.accept();
  expect(readFileSync(join(game, "0mod.ufo"))).toEqual(Buffer.from(mod));
  expect(page.messages).not.toContain("Added");

  await repairArchive(page.model, await page.source("notrailer.hpi"));
  const { change } = page.model.folder.dialog as { change: FolderChange };
  expect(await page.describePlan(change)).toContain("Take notrailer.hpi out, and keep it");
  await page.accept();
  expect(await page.mountOrder()).toContain("notrailer.hpi");
});

test("dropped mods are installed as they are named and switched, and a set says that it lacks them until then", async () => {
  const { game, page } = await serve(SMALL);
  for (const name of ["tank.ufo", "plane.ufo"]) await page.drop("", { [name]: { "docs/a.txt": name } });
  expect(await page.mountOrder()).toEqual(["a.ufo", "b.ufo", "plane.ufo", "tank.ufo"]);
  await page.switchOff("plane.ufo");
  expect(await page.describePlan({ kind: "saveSet", name: "early" })).toContain(
    "it leaves out tank.ufo. Install first",
  );
  expect(await page.describePlan(INSTALL_ADDED)).toContain("docs/a.txt of tank.ufo loses to a.ufo");

  tryName(page.model, await page.overview(), await page.source("tank.ufo"), "0tank.ufo");
  expect(await page.describePlan(INSTALL_ADDED)).toMatch(
    /plane\.ufo is switched off, so it stays out.*docs\/a\.txt: 0tank\.ufo, in place of a\.ufo/,
  );
  await page.accept(INSTALL_ADDED);
  expect(readdirSync(game).sort()).toEqual(["0tank.ufo", "_hpi-explorer", "a.ufo", "b.ufo"]);
  expect(hasWhatIfs(page.model.folder.whatIfs)).toBe(false);
});

test("a rename overrides nothing by itself, its archive stays chosen, and its news stays in its folder", async () => {
  const { page } = await serve({ ...SMALL, "c.ufo": { c: "C" } });
  const source = await page.source("c.ufo");
  inspectSource(page.model, source.id);
  tryName(page.model, await page.overview(), source, "d.ufo");
  const change = { kind: "applyWhatIfs" } as const;
  expect(await page.model.call("changeEffects", { change })).toMatchObject({ overrides: { total: 0 } });
  await page.accept(change);
  expect(page.messages).toContain("Done: Rename c.ufo to d.ufo.");
  expect(page.model.place.chosenSource).toBe((await page.source("d.ufo")).id);
  await page.drop("other", SMALL);
  expect(page.messages).not.toContain("Done");
});

test("two archives of one name that are off are told apart, and only one comes on", async () => {
  const { page } = await serve({
    ...SMALL,
    "_hpi-explorer/off/c.ufo": { c: "1" },
    "_hpi-explorer/off/2/c.ufo": { c: "2" },
  });
  const [first, second] = [await page.source("c.ufo"), await page.source("c.ufo (2)")];
  expect([first, second]).toMatchObject([{ isStoredOff: true }, { isStoredOff: true, offNumber: 2 }]);
  for (const source of [first, second])
    switchSource(page.model, source, true, namesakesOf(source, await page.overview()));
  expect(await page.textOf("c")).toBe("2");
});

test("damaged records and a half-made change are not shown as an empty or a whole folder", async () => {
  const { game, page } = await serve(
    { ...SMALL, "_hpi-explorer/sets.json": "{", "_hpi-explorer/history/1.json": "{" },
    [],
  );
  const view = () => page.lookForChanges().then(() => page.model.call("folderView", {}));
  expect((await view()).faults.join()).toContain("delete it to start again with no mod sets");

  const sets = [{ name: "both", archives: [{ name: "a.ufo" }, { name: "b.ufo" }] }];
  writeFileSync(join(game, "_hpi-explorer/sets.json"), JSON.stringify({ version: 1, sets }));
  expect((await view()).sets).toMatchObject([{ name: "both", isCurrent: true }]);

  const moving = join(game, "_hpi-explorer/moving/2-browser-0-b.ufo");
  mkdirSync(dirname(moving));
  renameSync(join(game, "b.ufo"), moving);
  const halfMade = await view();
  expect([halfMade.faults.join(), page.messages]).toEqual([
    expect.stringContaining("is not finished"),
    expect.stringContaining("is not finished"),
  ]);
  expect(halfMade.sets.filter(({ isCurrent }) => isCurrent)).toEqual([]);
  renameSync(moving, join(game, "b.ufo"));
  await view();
  expect(page.messages).toBe("");
});

test("a server that stops during a change leaves a warning that it may be half made", async () => {
  const { page } = await serve(SMALL, ["--write"], /folder\/step/);
  await page.switchOff("b.ufo");
  await expect(page.accept({ kind: "applyWhatIfs" })).rejects.toThrow("the change may be half made");
});

test("a selected copy that leaves the disk leaves the selection", async () => {
  const { game, page } = await serve({ "a.ufo": { "x.txt": "1" }, "b.ufo": { "y.txt": "2", "z.txt": "2" } });
  for (const path of ["x.txt", "y.txt", "z.txt"]) page.select(path, true);
  const { selection: steps, filter } = page.model.place;
  const selected = () => page.model.call("selectedRows", { steps, filter, open: [], offsets: {} });
  expect(await selected()).toHaveLength(3);
  rmSync(join(game, "a.ufo"));
  await page.lookForChanges();
  expect(await selected()).toHaveLength(2);
  expect(await page.exportedTexts()).toEqual({ "y.txt": "2", "z.txt": "2" });
});

test("Check says that the draft stands in for its installed file, and not that this is off", async () => {
  const { page } = await serve(SMALL);
  await page.edit("docs/a.txt");
  planInstall(page.model, { from: "draft" });
  await page.accept();
  expect((await page.check()).limits.join()).toContain(
    "on disk: the draft 0-my-mod.ufo is mounted in place of the installed one.",
  );
});

test("a name that is tried for a dropped archive does not rename the installed one of its name", async () => {
  const { page } = await serve(SMALL);
  await page.drop("", { "a.ufo": { "docs/a.txt": "dropped" } });
  tryName(page.model, await page.overview(), await page.source("a.ufo"), "c.ufo");
  const { moves, warnings } = await page.model.call("previewChange", { change: { kind: "applyWhatIfs" } });
  expect([moves, warnings]).toEqual([[], [expect.stringContaining("stays a what-if: a.ufo")]]);
});

test("archives that are dropped together are a mod each, and a newer download takes the place of the older", async () => {
  const { page } = await serve(SMALL);
  await page.drop("", { "c.ufo": { c: "" }, "d.ufo": { d: "" } });
  for (const version of ["1.0", "1.1"])
    await page.drop("", {
      [`Tank ${version}.zip`]: zipSync({ [`t${version}.ufo`]: await archiveOf({ t: version }) }),
    });
  await page.accept(INSTALL_ADDED);
  const mods = await page.model.call("modsView", {});
  expect(mods.slice(2).map(({ name, files }) => [name, ...files])).toEqual([
    ["c.ufo", "c.ufo"],
    ["d.ufo", "d.ufo"],
    ["Tank", "t1.1.ufo"],
  ]);
});
