import { readJson } from "../src/dev/testing/game-folders.ts";
import { fbi, unit } from "../src/dev/testing/made-games.ts";
import { expect, test } from "./app.ts";
import { fixture, textsOf, writeFolder } from "./files.ts";

const gog = readJson(fixture("gog.expected.json")) as { mounted: string[]; skipped: Record<string, string> };

test("a dropped folder shows its mount order, and why each other archive is skipped", async ({ app }) => {
  await app.open(fixture("gog"));
  await expect(app.mountOrder).toHaveText(["(loose)", ...gog.mounted]);
  const skipped = app.layering.getByRole("list", { name: "Not mounted" }).getByRole("listitem");
  await expect(skipped).toHaveCount(Object.keys(gog.skipped).length);
  for (const [name, reason] of Object.entries(gog.skipped)) {
    await expect(skipped.filter({ hasText: name + reason })).toHaveCount(1);
  }
});

test("a folder can be chosen with the button", async ({ app, page }) => {
  const chooser = page.waitForEvent("filechooser");
  await app.button("Choose a folder").click();
  await (await chooser).setFiles(fixture("gog"));
  await expect(app.mountOrder).toHaveText(["(loose)", ...gog.mounted]);
});

test("the example has a late archive and skipped ones", async ({ app }) => {
  await app.openExample();
  await expect(app.layering.getByRole("listitem").filter({ hasText: "winter.hpi" })).toContainText("late");
  await expect(app.layering).toContainText("Not mounted (3)");
});

test("a changed source asks for a new drop, and reloading keeps the selection", async ({ app }) => {
  const padding = crypto.getRandomValues(new Uint8Array(60_000));
  const folder = await writeFolder("game", { "a.ufo": { padding, "a.txt": "before", more: padding } });
  await app.open(folder);
  await app.select("a.txt");
  await expect(app.preview).toContainText("before");

  await writeFolder("game", { "a.ufo": { "a.txt": "after the change" } });
  await app.button("Download").click();
  await expect(app.messages).toContainText("a.ufo: a.txt: it changed on disk");
  await app.button("Reload from disk").click();
  await expect(app.preview).toContainText("after the change");
  await expect(app.messages).toBeEmpty();
});

test("nothing on screen follows into another folder of the same name", async ({ app, page }) => {
  await app.open(await writeFolder("one/game", { "a.ufo": unit("ANT"), "b.ufo": unit("BEE") }));
  await app.button("TA 3.1c").click();
  await app.pick(
    app.button("Choose a disc folder…"),
    await writeFolder("cd", { "cd.hpi": { "disc.txt": "" } }),
  );
  await expect(app.mountOrder).toHaveCount(3);
  await page.keyboard.press("Escape");
  await app.select("units/ANT.fbi");
  await app.view("Definitions");
  await app.search.fill("ant");
  await app.view("Archives");
  await app.search.fill("a.ufo");

  await app.drop(await writeFolder("two/game", { "c.ufo": { c: "" }, "d.ufo": { "units/D.fbi": fbi("D") } }));
  await expect(page.getByRole("switch")).toHaveCount(2);
  for (const view of ["Archives", "Definitions", "Files"]) {
    await app.view(view);
    await expect(app.search).toHaveValue("");
  }
  expect(Object.keys(await textsOf(await app.export())).sort()).toEqual(["c", "units/D.fbi"]);
});

test("a drop is taken although what lay under the pointer has just left the page", async ({ app, page }) => {
  await page.evaluate(() => {
    const cover = document.body.appendChild(document.createElement("div"));
    cover.style.cssText = "position: fixed; inset: 0";
    addEventListener("dragenter", ({ target }) => (target as Element).replaceWith(cover.cloneNode()), true);
  });
  await app.open(fixture("gog"));
  await expect(page.getByText("Drop to open")).toBeHidden();
});
