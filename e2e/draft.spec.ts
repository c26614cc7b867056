import { join } from "node:path";
import { App, expect, OWN_PAGE, test } from "./app.ts";
import { textsOf, writeFolder } from "./files.ts";

const TANK = "[UNITINFO]\r\n{\r\n\tUnitName=TANK;\n\tName=Char léger™;\r\n\tBuildCostMetal=100;\r\n}";
const CHEAP_TANK = TANK.replace("=100", "=25");
const DRAFT = "0-my-mod.ufo";

const writeGame = () => writeFolder("game", { "tanks.ufo": { "units/TANK.FBI": TANK, "docs/a.txt": "A" } });

async function editCost(app: App) {
  const { keyboard } = app.page;
  await app.select("units/TANK.FBI");
  await app.button("Edit").click();
  await app.page.getByRole("region", { name: "Editor" }).getByText("BuildCostMetal").click();
  await keyboard.press("End");
  for (let count = 0; count < "100;".length; count++) await keyboard.press("Backspace");
  await keyboard.type("25;");
}

async function expectStored({ page }: App) {
  await expect(page.getByText("Draft stored in this browser")).toBeVisible();
}

test("an edited cost wins in the draft, outlasts a reload, and wins as an export", async ({ app }) => {
  const game = await writeGame();
  await app.open(game);
  await editCost(app);
  await expect(app.sources).toHaveText([`${DRAFT} (draft)`, "tanks.ufo"]);
  await expectStored(app);

  await app.start();
  await app.open(game);
  await app.view("Draft");
  await app.button("Export").click();
  await expect(app.dialog).toContainText("TA 3.1c would mount it as archive 1 of 2, above tanks.ufo");
  const mod = await app.download(app.button("Save", app.dialog));
  expect(await textsOf(mod)).toEqual({ "units/TANK.FBI": CHEAP_TANK });

  await app.button("Discard").click();
  await expect(app.button("Start an empty draft")).toBeVisible();
  await app.drop(game, mod.path);
  await app.view("Files");
  await app.select("units/TANK.FBI");
  await expect(app.sources).toHaveText([DRAFT, "tanks.ufo"]);
  await expect(app.preview).toContainText("BuildCostMetal=25;");
});

test("files are added from an archive and the disk, renamed, removed and undone", async ({ app, page }) => {
  await app.open(await writeGame());
  await app.view("Archives");
  await app.button("Start a draft").click();
  const chooser = page.waitForEvent("filechooser");
  await app.button("Add files…").click();
  await (await chooser).setFiles(join(await writeFolder("disk", { "b.txt": "B" }), "b.txt"));
  await page.getByLabel("Rename b.txt").fill("docs\\c.txt");
  await page.keyboard.press("Enter");
  await app.button("Remove docs/a.txt").click();
  await app.button("Remove units/TANK.FBI").click();
  await app.button("Undo").click();
  await expectStored(app);

  // The draft holds its own bytes, whatever becomes of the files that they came from.
  await writeFolder("disk", { "b.txt": "changed since" });
  await app.start();
  const mod = await app.export();
  expect(mod.name).toBe("tanks.ufo");
  expect(await textsOf(mod)).toEqual({ "units/TANK.FBI": TANK, "docs/c.txt": "B" });
});

test("a drop on the Draft view is added, and its files are handled together", async ({ app, page }) => {
  await app.open(await writeGame());
  await app.view("Draft");
  await app.button("Start an empty draft").waitFor();
  await app.drop(
    await writeFolder("mine", { "a.txt": "A", "b.txt": "B", "c.txt": "C", "d.txt": "D", "Thumbs.db": "" }),
  );
  await expect(app.messages).toContainText("Put 4 files");
  await page.getByLabel("into").fill("features");
  await app.pick(
    app.button("Add a folder…"),
    await writeFolder("urban", { "car.tdf": "C", ".git/HEAD": "" }),
  );
  await expect(app.messages).toContainText("Put 1 file");
  await app.button("Remove mine/a.txt").dblclick({ delay: 100 });
  await page.getByLabel("Rename the folder mine").fill("docs");
  await page.keyboard.press("Enter");
  await page.getByLabel("Select docs/b.txt").click();
  await page.getByLabel("Select docs/c.txt").click({ modifiers: ["Shift"] });
  await page.getByLabel("Filter the draft").fill("b.txt");
  await expect(page.getByText("2 files selected, 1 hidden by the filter")).toBeVisible();
  await app.expectAccessible();
  await page.getByLabel("Folder to move them to").fill("old");
  await app.button("Move there").click();
  expect(Object.keys(await textsOf(await app.export())).sort()).toEqual([
    "docs/d.txt",
    "features/urban/car.tdf",
    "old/b.txt",
    "old/c.txt",
  ]);
  await app.button("Remove selected").click();
  expect(Object.keys(await textsOf(await app.export()))).toHaveLength(2);
});

test("an open editor follows its file to a new name, and Add to draft asks before it replaces an edit", async ({
  app,
  page,
}) => {
  await app.open(await writeGame());
  await editCost(app);
  await app.view("Draft");
  await page.getByLabel("Rename units/TANK.FBI").fill("units/NEW.FBI");
  await page.keyboard.press("Enter");
  await app.view("Files");
  await page.getByRole("textbox", { name: "Text of units/NEW.FBI" }).press("Control+Home");
  await page.keyboard.type("//");
  expect(await textsOf(await app.export())).toEqual({ "units/NEW.FBI": `//${CHEAP_TANK}` });

  await app.view("Draft");
  for (let count = 0; count < 2; count++) await app.button("Undo").click();
  await app.view("Files");
  await app.layering
    .getByRole("list", { name: "Sources of this path" })
    .getByRole("link", { name: "tanks.ufo" })
    .click();
  await app.button("Add to draft").click();
  await expect(app.messages).toContainText("The draft has its own version of units/TANK.FBI");
  await app.button("Replace the draft's").click();
  await expect(app.messages).toContainText("replacing 1 file");
});

test("an edit to a file of the .gp3 offers a draft of that archive", async ({ app, page }) => {
  await app.open(await writeFolder("game", { "rev31.gp3": { "units/TANK.FBI": TANK, "docs/a.txt": "A" } }));
  await editCost(app);
  await expect(page.getByText("No archive can override rev31.gp3")).toBeVisible();
  await app.button("Make it a draft of rev31.gp3").click();
  await expect(app.sources.first()).toHaveText("rev31.gp3 (draft)");
  const saved = await app.export();
  expect([saved.name, await textsOf(saved)]).toEqual([
    "rev31.gp3",
    { "units/TANK.FBI": CHEAP_TANK, "docs/a.txt": "A" },
  ]);
});

test("a character outside the code page is refused by name", async ({ app, page }) => {
  await app.open(await writeGame());
  await editCost(app);
  await page.keyboard.insertText("Ж");
  await expect(app.messages).toContainText(/units\/TANK\.FBI: .*Ж/);
  expect(await textsOf(await app.export())).toEqual({ "units/TANK.FBI": CHEAP_TANK });
});

test(
  "a second tab cannot change the draft until the first has closed",
  OWN_PAGE,
  async ({ app, context }) => {
    await app.open(await writeGame());
    await editCost(app);
    await expectStored(app);

    const second = new App(await context.newPage());
    await second.start();
    await second.page.getByRole("link", { name: "Open the draft" }).click();
    await second.button("Remove units/TANK.FBI").click();
    await expect(second.messages).toContainText("The draft is open in another tab");
    await app.view("Draft");
    await app.page.getByLabel("Name of the draft").fill("renamed.ufo");
    await app.page.keyboard.press("Enter");
    await expect(second.page.getByLabel("Name of the draft")).toHaveValue("renamed.ufo");

    await app.page.close();
    await expectStored(second);
    await second.button("Remove units/TANK.FBI").click();
    await expect(second.page.getByText("The draft is empty")).toBeVisible();
  },
);

test("the draft outlasts a crashed tab", OWN_PAGE, async ({ app, page, context }) => {
  await app.open(await writeGame());
  await editCost(app);
  await expectStored(app);
  const crashed = page.waitForEvent("crash");
  (await context.newCDPSession(page)).send("Page.crash").catch(() => undefined);
  await crashed;

  const next = new App(await context.newPage());
  await next.start();
  expect(await textsOf(await next.export())).toEqual({ "units/TANK.FBI": CHEAP_TANK });
});

test("a worker that dies is restarted, with the folder and the draft", async ({ app, page }) => {
  await app.open(await writeGame());
  await editCost(app);
  await expectStored(app);
  await page
    .workers()
    .find((worker) => worker.url().includes("engine-worker"))!
    .evaluate("setTimeout(close)");
  await expect(app.messages).toContainText("has been restarted");
  await expect(app.sources).toHaveText([`${DRAFT} (draft)`, "tanks.ufo"]);
  expect(await textsOf(await app.export())).toEqual({ "units/TANK.FBI": CHEAP_TANK });

  // This time it dies with a change on its way.
  await app.view("Draft");
  await page
    .workers()
    .find((worker) => worker.url().includes("engine-worker"))!
    .evaluate("addEventListener('message', () => close(), true); 0");
  await app.button("Undo").click();
  await expect(app.button("Start an empty draft")).toBeVisible();
  await app.button("Redo").click();
  expect(await textsOf(await app.export())).toEqual({ "units/TANK.FBI": CHEAP_TANK });
});

for (const [trouble, method, error, cause] of [
  ["full", "IDBObjectStore.prototype.put", "QuotaExceededError", "its storage is full"],
  ["denied", "IDBFactory.prototype.open", "SecurityError", "Not allowed"],
]) {
  test(
    `with storage ${trouble}, the draft says so, exports, and holds the page`,
    OWN_PAGE,
    async ({ app, page }) => {
      await page.addInitScript(`${method} = () => { throw new DOMException("Not allowed", "${error}"); }`);
      await app.start();
      await app.open(await writeGame());
      await editCost(app);
      await expect(app.messages).toContainText(`could not store the draft (${cause})`);
      expect(await textsOf(await app.export())).toEqual({ "units/TANK.FBI": CHEAP_TANK });

      const warning = page.waitForEvent("dialog");
      await page.close({ runBeforeUnload: true });
      const dialog = await warning;
      expect(dialog.type()).toBe("beforeunload");
      // Chromium can crash if it is closed with the question still open.
      await dialog.dismiss();
      await expect(app.messages).toContainText("could not store the draft");
    },
  );
}
