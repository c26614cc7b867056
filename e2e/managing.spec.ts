import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { specOfFolder } from "../src/dev/testing/game-folders.ts";
import { COMMAND, jsonFrom } from "../src/dev/testing/run-command.ts";
import { expect, test, type App } from "./app.ts";
import { fixture, textsOf, writeFile, writeFolder } from "./files.ts";

const GOG = specOfFolder(fixture("gog"));
const [UNIT, DRAFT] = ["units/ARMFARK.FBI", "0-my-mod.ufo"];
const SMALL = { "a.ufo": { "docs/a.txt": "first" }, "b.ufo": { "docs/a.txt": "second" } };

const servers: ChildProcess[] = [];
test.afterEach(() => {
  for (const server of servers.splice(0)) server.kill();
});

async function serve(app: App, folder: string, ...options: string[]) {
  const server = spawn(process.execPath, [COMMAND, folder, "--no-open", "--port", "0", ...options]);
  servers.push(server);
  const address = new URL(String((await once(server.stdout, "data"))[0]));
  app.origins.push(`${address.origin}/`);
  await app.page.goto(address.href);
  await expect(app.layering).toBeVisible();
  return server;
}

/** No test can answer the browser's own prompts, so the picker gives a folder of its private file system. */
async function pickHandle(app: App, files: Record<string, string | Uint8Array>) {
  await app.page.evaluate(
    async (files) => {
      const game = await (await navigator.storage.getDirectory()).getDirectoryHandle("gog", { create: true });
      for (const [path, bytes] of files) {
        let folder = game;
        for (const name of path.split("/").slice(0, -1))
          folder = await folder.getDirectoryHandle(name, { create: true });
        const stream = await (
          await folder.getFileHandle(path.split("/").at(-1)!, { create: true })
        ).createWritable();
        await stream.write(new Uint8Array(bytes));
        await stream.close();
      }
      Object.assign(window, { showDirectoryPicker: () => Promise.resolve(game) });
    },
    Object.entries(files).map(([path, bytes]) => [path, [...Buffer.from(bytes)]] as const),
  );
  await app.page.getByRole("button", { name: "remember a folder" }).click();
  await expect(app.layering).toBeVisible();
}

async function filesOfHandle({ page }: App) {
  const files = await page.evaluate(async () => {
    const found: [string, number[]][] = [];
    const folders = [
      ["", await (await navigator.storage.getDirectory()).getDirectoryHandle("gog")] as const,
    ] as [string, FileSystemDirectoryHandle][];
    for (const [path, folder] of folders)
      for await (const entry of folder.values()) {
        if (entry.kind === "directory") folders.push([`${path}${entry.name}/`, entry]);
        else
          found.push([path + entry.name, [...new Uint8Array(await (await entry.getFile()).arrayBuffer())]]);
      }
    return found;
  });
  return Object.fromEntries(files.map(([path, bytes]) => [path, Buffer.from(bytes)]));
}

async function edit(app: App, path: string) {
  await app.select(path);
  await app.button("Edit").click();
  await app.page.getByRole("region", { name: "Editor" }).getByRole("textbox").press("Control+Home");
  await app.page.keyboard.type("// mine\n");
  await expect(app.sources.first()).toHaveText(`${DRAFT} (draft)`);
}

async function accept(app: App, verb: string) {
  await app.button(verb, app.dialog).click();
  await expect(app.dialog).toBeHidden();
}

async function saveSet(app: App, name: string) {
  await app.page.getByLabel("Name of a new mod set").fill(name);
  await app.button("Save as a set…").click();
  await accept(app, "Save");
}

const sourceLink = ({ page }: App, name: string) =>
  page.getByRole("table", { name: "Sources" }).getByText(name, { exact: true });

async function rename(app: App, name: string, wanted: string) {
  await sourceLink(app, name).click();
  await app.page.getByLabel("Try another name").fill(wanted);
  await app.page.keyboard.press("Enter");
  await expect(sourceLink(app, wanted)).toBeVisible();
}

const card = ({ page }: App, name: string) => page.getByRole("listitem", { name, exact: true });

const WAYS = {
  async "a served folder"(app: App) {
    const game = test.info().outputPath("gog");
    cpSync(fixture("gog"), game, { recursive: true });
    await serve(app, game, "--write");
    return () => Promise.resolve(specOfFolder(game) as Record<string, Uint8Array>);
  },
  async "a handle"(app: App) {
    await pickHandle(app, GOG);
    return () => filesOfHandle(app);
  },
};

for (const [way, open] of Object.entries(WAYS)) {
  test(`in ${way}, an edit is installed, sets are switched, and undo gives every byte back`, async ({
    app,
    page,
  }) => {
    const onDisk = await open(app);
    await app.view("Archives");
    await app.button("Mod sets").click();
    await saveSet(app, "stock");
    await app.view("Files");
    await edit(app, UNIT);
    await app.view("Draft");
    await app.button("Install…").click();
    await expect(app.dialog).toContainText(new RegExp(`${UNIT}: ${DRAFT}, in place of`, "i"));
    await app.expectAccessible();
    expect(await onDisk()).not.toHaveProperty([DRAFT]);
    await accept(app, "Install");
    const installed = await textsOf({ name: DRAFT, bytes: (await onDisk())[DRAFT] });
    expect(Object.values(installed)).toEqual([expect.stringMatching(/^\/\/ mine/)]);

    await app.view("Archives");
    await saveSet(app, "mine");
    for (const name of ["stock", "mine"]) {
      await app.button("Switch", card(app, name)).click();
      await expect(card(app, name)).toContainText("on now");
      expect(DRAFT in (await onDisk())).toBe(name === "mine");
    }
    await app.expectAccessible();

    await app.button("History").first().click();
    for (const title of [
      "Switch to the mod set mine",
      "Switch to the mod set stock",
      "Save the mod set mine",
      `Install ${DRAFT}`,
      "Save the mod set stock",
    ]) {
      await app.button("Undo…", card(app, title)).click();
      await accept(app, "Undo");
      await expect(card(app, title)).toContainText("undone");
    }
    const own = Object.entries(await onDisk()).filter(([path]) => !path.startsWith("_hpi-explorer/"));
    expect(Object.fromEntries(own)).toEqual(GOG);
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}

test("a switch that is clicked straight after another change waits for the folder as it now is", async ({
  app,
}) => {
  const game = await writeFolder("game", SMALL);
  await serve(app, game, "--write");
  await app.view("Archives");
  await app.button("Mod sets").click();
  await saveSet(app, "stock");
  await writeFolder("game", { "new.ufo": { "docs/new.txt": "new" } });
  await expect(card(app, "stock")).toContainText("Switches off new.ufo");
  await app.delay("folderView");
  await saveSet(app, "with more");
  await app.button("Switch", card(app, "stock")).click();
  await expect(card(app, "stock")).toContainText("on now");
});

test("a served folder follows the disk, and keeps the place across a change and a reload", async ({
  app,
  page,
}) => {
  const game = await writeFolder("game", { ...SMALL, "ai/notes.txt": "before" });
  const server = await serve(app, game, "--profile", "prota");
  await expect(page.getByRole("button", { name: "ProTA" })).toBeVisible();
  await app.select("ai/notes.txt");
  await expect(app.preview).toContainText("before");
  await writeFolder("game", { "ai/notes.txt": "after it" });
  await expect(app.preview).toContainText("after it");
  await page.reload();
  await expect(app.preview).toContainText("after it");

  await app.select("docs/a.txt");
  rmSync(join(game, "a.ufo"));
  await expect(app.preview).toContainText("second");
  server.kill();
  await expect(app.messages).toContainText("The server does not answer");
});

test("an address with the wrong key says so, and shows the start page", async ({ app, page }) => {
  await serve(app, await writeFolder("game", SMALL));
  await page.goto(new URL("?key=wrong", page.url()).href);
  await expect(app.messages).toContainText("This address has the wrong key");
  await expect(page.getByRole("heading", { name: "Drop your game folder anywhere" })).toBeVisible();
});

test("a remembered folder reopens in a click and after a reload, and can be forgotten", async ({
  app,
  page,
}) => {
  await pickHandle(app, GOG);
  await app.select("docs/order.txt");
  await page.reload();
  await expect(app.preview).toContainText("docs/order.txt");

  const recent = page.getByRole("list", { name: "Recent folders" });
  await page.goto("./?anew");
  await app.expectAccessible();
  await recent.getByRole("button", { name: /^gog/ }).click();
  await expect(app.layering).toBeVisible();
  await page.goto("./?again");
  await app.button("Forget gog").click();
  await expect(recent).toBeHidden();
  await page.reload();
  await expect(app.button("Try the example")).toBeVisible();
  await expect(recent).toBeHidden();
});

test("a folder whose handle hides an archive is not offered again", async ({ app, page }) => {
  await app.open(await writeFolder("game", { ...SMALL, "~c.ufo": { "docs/c.txt": "C" } }));
  await expect(app.messages).toContainText(/the browser would hide 1 file.*hpi-explorer serve.*~c\.ufo/);
  await expect(app.mountOrder).toHaveCount(3);
  await app.start();
  await expect(page.getByRole("list", { name: "Recent folders" })).toBeHidden();
});

test("switches are applied, stay listed as off, and are planned again where the folder changes", async ({
  app,
  page,
}) => {
  const game = await writeFolder("game", SMALL);
  await serve(app, game, "--write");
  await app.view("Archives");
  const toggle = page.getByRole("switch", { name: "a.ufo" });
  await toggle.uncheck();
  await app.button("Apply…").click();
  await expect(app.dialog).toContainText("Switch a.ufo off");
  await writeFolder("game", { "c.ufo": { c: "C" } });
  await expect(app.dialog).toContainText("The folder has changed since the plan was made");
  await accept(app, "Apply");
  expect(existsSync(join(game, "_hpi-explorer/off/a.ufo"))).toBe(true);
  await expect(toggle).not.toBeChecked();
  await expect(app.button("Apply…")).toBeHidden();
  expect(JSON.stringify(jsonFrom("check", game))).not.toContain("a.ufo");

  await toggle.check();
  await app.button("Apply…").click();
  await accept(app, "Apply");
  expect(existsSync(join(game, "a.ufo"))).toBe(true);
  await expect(toggle).toBeChecked();
});

test("a dropped mod and a repaired archive are installed", async ({ app, page }) => {
  const game = test.info().outputPath("gog");
  cpSync(fixture("gog"), game, { recursive: true });
  await serve(app, game, "--write");
  const mod = await writeFile("0mod.ufo", { "docs/order.txt": "mod" });
  await app.drop(mod);
  await app.button("Install…", app.messages).click();
  await accept(app, "Install");
  expect(readFileSync(join(game, "0mod.ufo"))).toEqual(readFileSync(mod));

  await page
    .getByRole("listitem")
    .filter({ hasText: "notrailer.hpi" })
    .getByRole("button", { name: "Repair" })
    .click();
  await expect(app.dialog).toContainText("Take notrailer.hpi out, and keep it");
  await accept(app, "Install");
  expect(jsonFrom("info", join(game, "notrailer.hpi"))).toMatchObject({ wouldMount: true });
});

test("dropped mods are installed as they are named and switched, and a set says that it lacks them until then", async ({
  app,
  page,
}) => {
  const game = await writeFolder("game", SMALL);
  await serve(app, game, "--write");
  await app.view("Archives");
  for (const name of ["tank.ufo", "plane.ufo"]) {
    await app.drop(await writeFile(name, { "docs/a.txt": name }));
    await expect(page.getByRole("switch", { name })).toBeChecked();
  }
  await page.getByRole("switch", { name: "plane.ufo" }).uncheck();
  await app.button("Mod sets").click();
  await page.getByLabel("Name of a new mod set").fill("early");
  await app.button("Save as a set…").click();
  await expect(app.dialog).toContainText("it leaves out tank.ufo. Install first");
  await app.button("Cancel", app.dialog).click();

  const loaded = page.getByRole("button", { name: /^Install tank/ });
  await loaded.click();
  await expect(app.dialog).toContainText("docs/a.txt of tank.ufo loses to a.ufo");
  await app.button("Cancel", app.dialog).click();
  await rename(app, "tank.ufo", "0tank.ufo");
  await loaded.click();
  await expect(app.dialog).toContainText("plane.ufo is switched off, so it stays out");
  await expect(app.dialog).toContainText("docs/a.txt: 0tank.ufo, in place of a.ufo");
  await accept(app, "Install");
  expect(readdirSync(game).sort()).toEqual(["0tank.ufo", "_hpi-explorer", "a.ufo", "b.ufo"]);
  await expect(app.button("Apply…")).toBeHidden();
});

test("a rename overrides nothing by itself, and its archive stays chosen", async ({ app, page }) => {
  await serve(app, await writeFolder("game", { ...SMALL, "c.ufo": { c: "C" } }), "--write");
  await app.view("Archives");
  await rename(app, "c.ufo", "d.ufo");
  await app.button("Apply…").click();
  await expect(app.dialog).toContainText("gets 0 from another archive");
  await accept(app, "Apply");
  await expect(app.messages).toContainText("Done: Rename c.ufo to d.ufo.");
  await expect(page.getByRole("region", { name: "Archive details" }).getByRole("heading").first()).toHaveText(
    "d.ufo",
  );
});

test("two archives of one name that are off are told apart", async ({ app, page }) => {
  const off = { "_hpi-explorer/off/c.ufo": { c: "1" }, "_hpi-explorer/off/2/c.ufo": { c: "2" } };
  await serve(app, await writeFolder("game", { ...SMALL, ...off }));
  await app.view("Archives");
  await sourceLink(app, "c.ufo (2)").click();
  await expect(page.getByText("It lies in _hpi-explorer/off/2/,")).toBeVisible();
  await expect(sourceLink(app, "c.ufo")).toBeVisible();
});

test("a folder that is only read gets its plan as a list of moves", async ({ app }) => {
  const game = await writeFolder("game", SMALL);
  const before = specOfFolder(game);
  await serve(app, game);
  await edit(app, "docs/a.txt");
  await app.view("Draft");
  await app.button("Install…").click();
  await expect(app.dialog).toContainText("started without --write");
  await expect(app.button("Install", app.dialog)).toBeHidden();
  const saved = await app.download(app.button("Save the file"));
  expect([saved.name, Object.keys(await textsOf(saved))]).toEqual([DRAFT, ["docs/a.txt"]]);
  expect(specOfFolder(game)).toEqual(before);
});

test("a dropped folder's switches and draft come back, and stay out of another of its name", async ({
  app,
  page,
}) => {
  const [game, other] = [await writeFolder("one/game", SMALL), await writeFolder("two/game", SMALL)];
  await app.open(game);
  await edit(app, "docs/a.txt");
  await app.view("Archives");
  await page.getByRole("switch", { name: "b.ufo" }).uncheck();
  await app.view("Draft");
  await expect(page.getByText("Draft stored in this browser")).toBeVisible();

  await app.start();
  await app.open(other);
  await app.select("docs/a.txt");
  await expect(app.sources).toHaveText(["a.ufo", "b.ufo"]);
  await app.drop(game);
  await expect(app.sources).toHaveText([`${DRAFT} (draft)`, "a.ufo"]);
  await app.drop(other);
  await expect(app.sources).toHaveText(["a.ufo", "b.ufo"]);
  await app.button("Bring it here").click();
  await expect(app.sources).toHaveText([`${DRAFT} (draft)`, "a.ufo", "b.ufo"]);
});

test("a folder that is dropped on Draft is told from another of its name", async ({ app, page }) => {
  const [game, other] = [await writeFolder("one/game", SMALL), await writeFolder("two/game", SMALL)];
  for (const folder of [game, other])
    for (const name of Object.keys(SMALL)) utimesSync(join(folder, name), 1000, 1000);
  await app.open(game);
  await edit(app, "docs/a.txt");
  await app.view("Draft");
  await expect(page.getByText("Draft stored in this browser")).toBeVisible();
  await app.drop(other);
  await expect(app.messages).toContainText("stays with the other game");
});

test("a second draft gets a title of its own, which messages use", async ({ app, page }) => {
  await app.open(await writeFolder("game", SMALL));
  await edit(app, "docs/a.txt");
  await app.view("Draft");
  await page.getByRole("button", { name: "Drafts" }).click();
  await app.button("New draft").click();
  await page.getByLabel(`Rename the draft ${DRAFT} 2`).fill("Planes");
  await page.keyboard.press("Enter");
  await app.pick(app.button("Add files…"), await writeFile("b.txt", "B"));
  await expect(app.messages).toContainText("Put 1 file in the draft Planes.");
  await expect(page.getByText("Draft stored in this browser")).toBeVisible();
  await app.start();
  await expect(page.getByText("Your draft Planes is kept")).toBeVisible();
});

test("damaged records and a half-made change are not shown as an empty or a whole folder", async ({
  app,
  page,
}) => {
  const game = await writeFolder("game", {
    ...SMALL,
    "_hpi-explorer/sets.json": "{",
    "_hpi-explorer/history/1.json": "{",
  });
  await serve(app, game);
  await app.view("Archives");
  await app.button("History").click();
  const history = page.getByRole("region", { name: "History" });
  await expect(history).toContainText("delete it to start again with no mod sets");
  await expect(history).not.toContainText("has changed nothing");

  const sets = [{ name: "both", archives: [{ name: "a.ufo" }, { name: "b.ufo" }] }];
  writeFileSync(join(game, "_hpi-explorer/sets.json"), JSON.stringify({ version: 1, sets }));
  await expect(page.getByText("both is on")).toBeVisible();
  mkdirSync(join(game, "_hpi-explorer/moving"));
  renameSync(join(game, "b.ufo"), join(game, "_hpi-explorer/moving/2-browser-0-b.ufo"));
  await expect(history).toContainText("is not finished");
  await expect(page.getByText("both is on")).toBeHidden();
});

test("a served folder opens with its disc", async ({ app, page }) => {
  const disc = await writeFolder("disc", { "totala2.hpi": { "on-disc.txt": "3" } });
  await serve(app, await writeFolder("game", SMALL), "--disc", disc);
  await expect(page.locator(".status-bar")).toContainText("2 files · 6 B · 3 archives mounted");
  await expect(app.row("on-disc.txt")).toBeVisible();
});

test("a server that stops during a change leaves a warning that it may be half made", async ({
  app,
  page,
}) => {
  await serve(app, await writeFolder("game", SMALL), "--write");
  await page.context().route("**/folder/step", (route) => route.abort());
  await app.view("Archives");
  await page.getByRole("switch", { name: "b.ufo" }).uncheck();
  await app.button("Apply…").click();
  await app.button("Apply", app.dialog).click();
  await expect(page.getByText("the change may be half made")).toBeVisible();
});

test("drafts are duplicated, switched, unmounted and deleted, and each keeps its bytes", async ({
  app,
  page,
}) => {
  const game = await writeFolder("game", SMALL);
  await app.open(game);
  await edit(app, "docs/a.txt");
  await app.view("Draft");
  await page.getByRole("button", { name: "Drafts" }).click();
  await app.button(`Duplicate ${DRAFT}`).click();
  await page.getByLabel(`Rename the draft ${DRAFT} copy`).fill("Second");
  await page.keyboard.press("Enter");
  await app.button("Remove docs/a.txt").click();
  await app.pick(app.button("Add files…"), await writeFile("b.txt", "B"));
  await expect(card(app, "Second")).toContainText("1 file");
  await app.expectAccessible();
  await app.button("Unmount").click();
  await expect(app.button("Start an empty draft")).toBeVisible();
  await app.button("Switch to it", card(app, DRAFT)).click();
  await expect(page.getByText("Draft stored in this browser")).toBeVisible();

  await app.start();
  await app.open(game);
  await app.view("Draft");
  expect(await textsOf(await app.export())).toEqual({
    "docs/a.txt": expect.stringMatching(/^\/\/ mine/) as string,
  });
  await page.getByRole("button", { name: "Drafts" }).click();
  await app.button(`Delete ${DRAFT}`).click();
  await app.button("Delete it").click();
  await app.button("Switch to it").click();
  await expect(app.button("Remove b.txt")).toBeVisible();
  expect(await textsOf(await app.export())).toEqual({ "b.txt": "B" });
});

test("an editor that is untouched follows the disk, and one that is not keeps what was typed", async ({
  app,
  page,
}) => {
  await serve(app, await writeFolder("game", SMALL));
  await app.select("docs/a.txt");
  await app.button("Edit").click();
  const text = page.getByRole("region", { name: "Editor" }).getByRole("textbox");
  await expect(text).toHaveText("first");
  await writeFolder("game", { "a.ufo": { "docs/a.txt": "changed" } });
  await expect(text).toHaveText("changed");
  await text.pressSequentially("mine ");
  await expect(app.sources.first()).toHaveText(`${DRAFT} (draft)`);
  await writeFolder("game", { "c.ufo": { "docs/a.txt": "third" } });
  await expect(app.sources.last()).toHaveText("c.ufo");
  await expect(text).toHaveText("mine changed");
});

test("after a reload, Back goes on, and a click adds just its own file to the selection", async ({
  app,
  page,
}) => {
  const files = { "docs/a.txt": "A", "docs/b.txt": "B", "ai/c.txt": "C" };
  await serve(app, await writeFolder("game", { "a.ufo": files, "b.ufo": { "docs/d.txt": "D" } }));
  await app.view("Check");
  await app.view("Files");
  await app.row(/^ai/).click();
  await page.reload();
  await expect(app.preview).toContainText("1 file");
  await app.row(/^docs/).click({ modifiers: ["Control"] });
  await expect(app.preview).toContainText("4 files selected");
  for (const address of [/#files\/ai/, /#files$/, /#check/]) {
    await page.goBack();
    await expect(page).toHaveURL(address);
  }
  await expect(page.getByRole("heading", { name: /^Under TA/ })).toBeVisible();
});

test("a selected copy that leaves the disk leaves the selection", async ({ app }) => {
  const game = await writeFolder("game", {
    "a.ufo": { "x.txt": "1" },
    "b.ufo": { "y.txt": "2", "z.txt": "2" },
  });
  await serve(app, game);
  await app.row("x.txt").click();
  for (const name of ["y.txt", "z.txt"]) await app.row(name).click({ modifiers: ["Control"] });
  await expect(app.preview).toContainText("3 files selected");
  rmSync(join(game, "a.ufo"));
  await expect(app.preview).toContainText("2 files selected");
  await expect(app.tree.getByRole("treeitem", { selected: true })).toHaveCount(2);
});

test("a discarded draft is restored after another has been shown", async ({ app, page }) => {
  await app.open(await writeFolder("game", SMALL));
  await edit(app, "docs/a.txt");
  await app.view("Draft");
  await app.button("Discard").click();
  await page.getByRole("button", { name: /^Drafts/ }).click();
  await app.delay("undoDraft");
  await app.button("Restore it").click();
  await app.button("New draft").click();
  await expect(page.getByText("The draft is empty")).toBeVisible();
  await expect(page.getByRole("button", { name: /^Drafts/ })).toContainText("2");
  await app.button("Discard").click();
  await app.button("Switch to it").click();
  await expect(page.getByLabel("Rename docs/a.txt")).toBeVisible();
  await app.button("Discard").click();
  await app.button("Restore it", page.getByRole("listitem").filter({ hasText: "0 files" })).click();
  await expect(page.getByText("The draft is empty")).toBeVisible();
  await app.expectAccessible();
  await app.button("Restore it").click();
  await expect(page.getByLabel("Rename docs/a.txt")).toBeVisible();
});

test("a discarded draft is restored after the next edit has started another", async ({ app, page }) => {
  await app.open(await writeFolder("game", { "a.ufo": { "docs/a.txt": "A", "docs/b.txt": "B" } }));
  await edit(app, "docs/a.txt");
  await app.view("Draft");
  await app.button("Discard").click();
  await app.view("Files");
  await edit(app, "docs/b.txt");
  await app.view("Draft");
  await page.getByRole("button", { name: /^Drafts/ }).click();
  await app.button("Restore it").click();
  await expect(page.getByLabel("Rename docs/a.txt")).toBeVisible();
  await app.button("Switch to it").click();
  await expect(page.getByLabel("Rename docs/b.txt")).toBeVisible();
});

test("Check says that the draft stands in for its installed file, and not that this is off", async ({
  app,
  page,
}) => {
  await serve(app, await writeFolder("game", SMALL), "--write");
  await edit(app, "docs/a.txt");
  await app.view("Check");
  await app.button("Install it…").click();
  await accept(app, "Install");
  await expect(
    page.getByText(`on disk: the draft ${DRAFT} is mounted in place of the installed one.`),
  ).toBeVisible();
});
