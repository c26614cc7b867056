import { join } from "node:path";
import { hasSamples, SAMPLES } from "../src/dev/testing/samples.ts";
import { expect, test } from "./app.ts";
import { fixture, textsOf, textsOfZip, writeFile, writeFolder } from "./files.ts";

const CONTROL = { modifiers: ["ControlOrMeta" as const] };
const writeGame = () =>
  writeFolder("game", {
    "a.ufo": { "docs/a.txt": "A", "docs/b.txt": "B", "units/c.txt": "C", "units/d.txt": "D" },
    "empty.ufo": {},
  });

test("a folder stays selected through a search, and files that are found are added to it", async ({
  app,
}) => {
  test.skip(!hasSamples, "The real samples are not here.");
  await app.open(join(SAMPLES, "ta"));
  await app.row(/^weapons/i).click();
  await expect(app.preview).toContainText("77 files");
  await app.search.fill("armcom");
  await app.row(/units\/armcom\.fbi/i).click(CONTROL);
  await app.row(/scripts\/armcom\.cob/i).click(CONTROL);
  expect(Object.keys(textsOfZip(await app.download(app.button("Download .zip"))))).toHaveLength(79);
  expect(Object.keys(await textsOf(await app.export()))).toHaveLength(79);
});

test("all that a filter keeps stays the selection when the filter is cleared", async ({ app }) => {
  await app.open(await writeGame());
  await app.search.fill("docs/");
  await app.button("Select all").click();
  await app.button("Clear filters").click();
  await expect(app.tree.getByRole("treeitem", { selected: true })).toHaveText([/^docs/]);
  expect(await textsOf(await app.export())).toEqual({ "docs/a.txt": "A", "docs/b.txt": "B" });
});

test("copies that were picked in one source stay that source's", async ({ app, page }) => {
  await app.open(fixture("gog"));
  await page.getByLabel("Source", { exact: true }).selectOption("zeta.ufo");
  await app.search.fill("docs/");
  await expect(app.tree.getByRole("treeitem")).toHaveCount(2);
  await app.row("everywhere").click();
  await app.row("order").click(CONTROL);
  await app.button("Clear filters").click();
  await expect(app.preview.getByRole("row", { name: /zeta\.ufo hidden copy/ })).toHaveCount(2);
  const zip = textsOfZip(await app.download(app.button("Download .zip")));
  expect(Object.values(zip)).toEqual([
    expect.stringContaining("zeta.ufo"),
    expect.stringContaining("zeta.ufo"),
  ]);
});

test("the hidden copy on screen is what is exported, alone or with more", async ({ app }) => {
  await app.open(fixture("gog"));
  await app.select("docs/order.txt");
  await app.layering.getByRole("link", { name: /_under\.ufo hidden/ }).click();
  const hidden = { "docs/order.txt": expect.stringContaining("_under.ufo") as unknown };
  expect(await textsOf(await app.export())).toEqual(hidden);
  await app.search.fill("docs/late");
  await app.row("docs/late.txt").click(CONTROL);
  expect(textsOfZip(await app.download(app.button("Download .zip")))).toMatchObject(hidden);
});

test("Ctrl-click takes a file out of a folder or out of everything, and Caps Lock changes nothing", async ({
  app,
}) => {
  await app.open(await writeGame());
  await app.row("docs").click();
  await app.row("a.txt").click(CONTROL);
  await expect(app.tree.getByRole("treeitem", { selected: true })).toHaveText([/b\.txt/]);
  expect(await textsOf(await app.export())).toEqual({ "docs/b.txt": "B" });

  await app.row("b.txt").dispatchEvent("keydown", { key: "A", code: "KeyA", ctrlKey: true, bubbles: true });
  await app.row("b.txt").click(CONTROL);
  await expect(app.preview).toContainText("3 files selected");
  expect(Object.keys(await textsOf(await app.export()))).toEqual([
    "docs/a.txt",
    "units/c.txt",
    "units/d.txt",
  ]);
});

test("a range that ends inside a folder takes none of the rest of it", async ({ app }) => {
  await app.open(await writeGame());
  for (const name of ["units", "docs", "b.txt"]) await app.row(name).click();
  await app.row("c.txt").click({ modifiers: ["Shift"] });
  expect(Object.keys(await textsOf(await app.export()))).toEqual(["docs/b.txt", "units/c.txt"]);
});

test("an export's name follows its format", async ({ app }) => {
  await app.open(await writeGame());
  await app.button("Export").click();
  await expect(app.dialog.getByLabel("Format")).toBeHidden();
  await app.dialog.getByText("Advanced").click();
  const [name, format] = [app.dialog.getByLabel("Name"), app.dialog.getByLabel("Format")];
  await name.fill("mymod.hpi");
  await format.selectOption("folder");
  await expect(name).toHaveValue("mymod.zip");
  await format.selectOption("v1");
  await expect(name).toHaveValue("mymod.hpi");
  await format.selectOption("folder");
  await name.fill("other.UFO");
  await expect(app.dialog).toContainText("It will be saved as other.zip");
  expect((await app.download(app.button("Save", app.dialog))).name).toBe("other.zip");
});

test("what was left out is forgotten with the scope", async ({ app }) => {
  await app.open(fixture("broken/file-checksum.ufo"));
  await app.select("good.txt");
  await app.button("Export").click();
  await app.dialog.getByLabel("Everything").check();
  await app.button("Save", app.dialog).click();
  await app.button("Leave it out").click();
  await expect(app.dialog).toContainText("1 file left out");
  await app.dialog.getByLabel("Selection").check();
  await expect(app.dialog).not.toContainText("left out");
});

test("with a file of the draft selected, Export takes the draft", async ({ app }) => {
  await app.open(await writeGame());
  await app.select("docs/a.txt");
  await app.button("Add to draft").click();
  await expect(app.sources).toHaveText(["0-my-mod.ufo (draft)", "a.ufo"]);
  expect((await app.export()).name).toBe("0-my-mod.ufo");
});

test("files that macOS and Windows leave behind are not packed, and the dialog says so", async ({ app }) => {
  await app.open(
    await writeFolder("mod", {
      "units/U.fbi": "U",
      "units/._U.fbi": "",
      "a.ufo": { "units/desktop.ini": "" },
    }),
  );
  await app.button("Export").click();
  await expect(app.dialog).toContainText(/2 files that .* are left out.*\._U\.fbi/);
  expect(await textsOf(await app.download(app.button("Save", app.dialog)))).toEqual({ "units/U.fbi": "U" });
});

test("a path or a pattern pasted from the disk is found", async ({ app }) => {
  await app.open(await writeGame());
  for (const query of ["C:\\TA\\units\\", "C:\\TA\\units\\?.t*", "units/{c,d}.txt"]) {
    await app.search.fill("docs");
    await expect(app.row("a.txt")).toBeVisible();
    await app.search.fill(query);
    await expect(app.tree.getByRole("treeitem")).toHaveText([/units\/c/, /units\/d/]);
  }
});

for (const key of ["Enter", "ArrowDown"]) {
  test(`${key} in the search moves only the focus`, async ({ app, page }) => {
    await app.open(await writeGame());
    await app.row("docs").click(CONTROL);
    await app.search.fill("c.txt");
    await app.search.press(key);
    await expect(app.row("c.txt")).toBeFocused();
    await expect(app.preview).toContainText("2 files");
    await page.keyboard.press("Control+Space");
    expect(Object.values(textsOfZip(await app.download(app.button("Download .zip"))))).toEqual([
      "A",
      "B",
      "C",
    ]);
  });
}

test("a selected folder is saved as it is listed, after a switch, a new mod and Back", async ({
  app,
  page,
}) => {
  const saved = async () => textsOfZip(await app.download(app.button("Download .zip")));
  await app.open(
    await writeFolder("game", { "a.ufo": { "docs/x.txt": "A" }, "b.ufo": { "docs/x.txt": "B" } }),
  );
  await app.row("docs").click();
  expect(await saved()).toEqual({ "docs/x.txt": "A" });
  await app.view("Archives");
  await page.getByRole("switch", { name: "a.ufo" }).click();
  await app.view("Files");
  await expect(app.preview).toContainText("b.ufo");
  expect(await saved()).toEqual({ "docs/x.txt": "B" });

  await app.drop(await writeFile("0.ufo", { "docs/x.txt": "0", "docs/y.txt": "0" }));
  await expect(app.preview).toContainText("y.txt");
  expect(await saved()).toEqual({ "docs/x.txt": "0", "docs/y.txt": "0" });
  await app.row("y.txt").click();
  await page.goBack();
  expect(await saved()).toEqual({ "docs/x.txt": "0", "docs/y.txt": "0" });
});
