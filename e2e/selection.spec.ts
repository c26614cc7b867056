import { expect, test } from "./app.ts";
import { textsOf, textsOfZip, writeFolder } from "./files.ts";

const CONTROL = { modifiers: ["ControlOrMeta" as const] };
const writeGame = () =>
  writeFolder("game", {
    "a.ufo": { "docs/a.txt": "A", "docs/b.txt": "B", "units/c.txt": "C", "units/d.txt": "D" },
    "empty.ufo": {},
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

test("files that macOS and Windows leave behind are not packed, and the dialog says so", async ({ app }) => {
  await app.open(
    await writeFolder("mod", {
      "units/U.fbi": "U",
      "units/._U.fbi": "",
      "a.ufo": { "units/desktop.ini": "" },
    }),
  );
  await app.button("Export").click();
  await expect(app.dialog).toContainText(/2 files that .* will be left out.*\._U\.fbi/);
  expect(await textsOf(await app.download(app.button("Save", app.dialog)))).toEqual({ "units/U.fbi": "U" });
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
