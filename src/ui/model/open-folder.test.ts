import { expect, test } from "vitest";
import { unit } from "../../dev/testing/made-games.ts";
import { filesOf, TestPage } from "../../dev/testing/test-page.ts";
import { MemoryStorage } from "../../dev/testing/test-platform.ts";
import { verifySources } from "./checking.ts";
import { openSide } from "./comparing.ts";
import { addToDraft } from "./draft-edits.ts";
import { editText } from "./edited-text.ts";
import { changeFilter } from "./navigation.ts";
import { openFiles, reloadFromDisk } from "./opening.ts";
import { changeSettings } from "./settings.ts";
import { changeTableFilter, changeTableLayout, tickRows } from "./table.ts";

const GAME = { "a.ufo": { "docs/a.txt": "A", ...unit("ANT") }, "b.ufo": { "docs/a.txt": "B" } };
const OTHER = { "c.ufo": { "docs/c.txt": "C" }, "d.ufo": { "docs/d.txt": "D" } };
const DISC = { "cd.hpi": { "disc.txt": "on the disc" } };

/** Changes every part of the open folder. */
async function useEverything(page: TestPage) {
  const { model } = page;
  await page.insertDisc(DISC);
  await page.switchOff("b.ufo");
  changeSettings(model, { discScan: false });
  await verifySources(model, [await page.source("a.ufo")]);
  await openSide(model, "after", () => filesOf("theirs", OTHER));
  changeTableFilter(model, "ta:unit", "ant");
  tickRows(model, "unit", ["ANT"]);
  model.change("table", { mode: "chart", duplicatesOnly: true });
  model.change("check", { filter: "ant", chosenFixes: [] });
  model.setFolder({ draftFolder: "units", codePage: "gbk", dialog: { kind: "export" } });
  model.go({ view: "files", textSearch: { text: "ant" }, chosenSource: "game:b.ufo" });
  changeFilter(model, { query: "docs" });
  page.select("docs/a.txt");
}

test.each([
  ["another folder", (page: TestPage) => page.drop("other", OTHER)],
  ["another folder of the same name", (page: TestPage) => page.drop("game", OTHER)],
  [
    "a lone archive",
    async (page: TestPage) =>
      openFiles(page.model, await filesOf("", { "c.ufo": OTHER["c.ufo"] }), "replace"),
  ],
])("nothing follows into %s", async (_, openNext) => {
  const [page, fresh] = [await TestPage.with(GAME), new TestPage()];
  const ownState = ({ model }: TestPage) => ({
    ...model.folder,
    visit: 0,
    identity: 0,
    places: 0,
    drops: model.folder.drops.length,
  });
  await useEverything(page);
  await openNext(page);
  const [overview, texts] = [await page.overview(), await page.exportedTexts()];

  await openNext(fresh);
  expect(ownState(page)).toEqual(ownState(fresh));
  expect(overview).toEqual(await fresh.overview());
  expect(texts).not.toHaveProperty(["disc.txt"]);
  expect(page.messages).not.toContain("Verified");
});

test("the disc does not follow where an added archive replaces the folder instead", async () => {
  const page = await TestPage.with(GAME);
  await page.insertDisc(DISC);
  await page.drop("", { "c.ufo": OTHER["c.ufo"] });
  expect(await page.mountOrder()).toContain("cd.hpi (disc)");
  await page.answer("Replace instead");
  expect(await page.exportedTexts()).toEqual({ "docs/c.txt": "C" });
});

test("Add instead brings the last folder back with its disc and its draft", async () => {
  const page = await TestPage.with(GAME);
  await page.insertDisc(DISC);
  await page.edit("docs/a.txt");
  await page.drop("other", OTHER);
  await page.answer("Add instead");
  expect(await page.mountOrder()).toEqual([
    "0-my-mod.ufo (draft)",
    "a.ufo",
    "b.ufo",
    "c.ufo",
    "d.ufo",
    "cd.hpi (disc)",
  ]);
});

test.each([
  ["dropped again", (page: TestPage) => page.drop("game", GAME)],
  ["reloaded", (page: TestPage) => reloadFromDisk(page.model)],
])("a folder that is %s keeps its disc, its place and its choices", async (_, reopen) => {
  const page = await TestPage.with(GAME);
  await useEverything(page);
  const { visit, place, table, settings } = page.model.folder;
  await reopen(page);
  expect(page.model.folder).toMatchObject({ visit, place, table, settings, verified: {} });
  expect((await page.overview()).off.map(({ name }) => name)).toEqual(["b.ufo"]);
  expect(page.model.folder.drops.filter(({ isDisc }) => isDisc)).toHaveLength(1);
});

test("the table's filter comes back with its own folder, and its columns hold in any", async () => {
  let page = await TestPage.with(GAME);
  changeTableFilter(page.model, "ta:unit", "ant");
  changeTableLayout(page.model, "ta:unit", { columns: ["MaxDamage"] });
  page = await page.reload();
  await page.drop("other", OTHER);
  expect(page.model.folder.table.filters).toEqual({});
  expect(page.model.state.preferences.tables).toEqual({ "ta:unit": { columns: ["MaxDamage"] } });
  await page.drop("game", GAME);
  expect(page.model.folder.table.filters).toEqual({ "ta:unit": "ant" });
});

test("a filter that format 2 stored goes to the first folder only", async () => {
  const storage = new MemoryStorage();
  storage.records.table = { "ta:unit": { filter: "ant", columns: ["MaxDamage"] } };
  let page = new TestPage(storage);
  await page.drop("game", GAME);
  expect(page.model.folder.table.filters).toEqual({ "ta:unit": "ant" });
  page = await page.reload();
  await page.drop("other", OTHER);
  expect(page.model.folder.table.filters).toEqual({});
  expect(storage.records.table["ta:unit"]?.columns).toEqual(["MaxDamage"]);
});

test("an edit that was made before a drop stays in its own folder, however late it is answered", async () => {
  const page = await TestPage.with(GAME);
  const { keep } = await editText(page.model, (await page.copies("docs/a.txt"))[0], "group");
  const release = page.worker.hold("changeDraft");
  const work = [keep([{ from: 0, to: 0, insert: "mine " }]), page.drop("other", OTHER)];
  release();
  await Promise.all(work);
  expect(page.draft).toBeUndefined();
  await page.drop("game", GAME);
  expect(await page.textOf("docs/a.txt")).toBe("mine A");
});

test("a command that is given while another folder opens does not run in that one", async () => {
  const page = await TestPage.with(GAME);
  await Promise.all([
    page.drop("other", OTHER),
    addToDraft(page.model, "copyToDraft", { scope: { kind: "everything" } }),
  ]);
  expect(page.draftTitles).toEqual([]);
});

test("a verification that ends in the next folder marks nothing there", async () => {
  const page = await TestPage.with(GAME);
  const release = page.worker.hold("verifySources");
  const verifying = verifySources(page.model, [await page.source("a.ufo")]);
  await openFiles(page.model, await filesOf("other", { ...OTHER, "a.ufo": { x: "" } }), "replace");
  release();
  await verifying;
  expect([page.model.folder.verified, page.messages]).toEqual([{}, ""]);
});

test("Back never leads into a folder that was closed", async () => {
  const page = await TestPage.with(GAME);
  page.select("docs/a.txt");
  await page.idle();
  expect(page.history.title).toBe("docs/a.txt – Files – game – HPI Explorer");
  await page.drop("other", OTHER);
  await page.history.back();
  expect([page.model.place.selection, page.history.title]).toEqual([[], "Files – other – HPI Explorer"]);
});
