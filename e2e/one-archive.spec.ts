import { unit } from "../src/dev/testing/made-games.ts";
import { expect, test } from "./app.ts";
import { fixture, textsOfZip, writeFile, writeZip } from "./files.ts";

const MOD = { ...unit("CART", { Name: "Ox Cart" }), "docs/deep/notes.txt": "notes" };

test("one archive shows what it holds, whether it mounts, and Extract all", async ({ app, page }) => {
  await app.open(await writeFile("cart.ufo", MOD));
  await expect(app.layering).toContainText(/cart\.ufo 5 files.*TA 3\.1c would mount it\./);
  await expect(page.getByRole("region", { name: "Summary" })).toContainText(/It holds 1 unit.*Ox Cart/);
  await expect(app.row("notes.txt")).toBeVisible();
  await expect(page.getByRole("combobox")).toHaveCount(0);
  await expect(app.mountOrder).toHaveCount(0);
  await expect(page.locator(".button.primary")).toHaveText("Extract all");
  await app.expectAccessible();
  await app.row("notes.txt").click();
  const zip = await app.download(app.button("Extract all"));
  expect([zip.name, Object.keys(textsOfZip(zip)).sort()]).toEqual(["cart.zip", Object.keys(MOD).sort()]);

  await app.drop(await writeFile("0.ufo", { "docs/deep/notes.txt": "other" }));
  await expect(app.sources).toHaveText(["0.ufo", "cart.ufo"]);
  await expect(page.getByLabel("Source", { exact: true })).toBeVisible();
  await expect(page.locator(".button.primary")).toHaveText("Export");
});

test("a download with a readme is as simple, and an edit brings in Layering without losing a key", async ({
  app,
  page,
}) => {
  await app.open(await writeZip("cart.zip", { "cart.ufo": MOD, "readme.txt": "read me" }));
  await expect(app.button("Extract all")).toBeVisible();
  await app.row("notes.txt").click();
  await app.button("Edit").click();
  await page.getByRole("region", { name: "Editor" }).getByRole("textbox").click();
  await page.keyboard.type(" and");
  await expect(app.sources).toHaveText([/draft/, "cart.ufo"]);
  await page.keyboard.type(" more");
  await app.button("Done").click();
  await expect(app.preview).toContainText("notes and more");
});

test("one archive that would not mount says why, and offers the repair", async ({ app }) => {
  await app.open(fixture("gog/notrailer.hpi"));
  await expect(app.layering).toContainText("TA 3.1c would not mount it");
  await expect(app.button("Repair")).toBeVisible();
  await expect(app.button("Extract all")).toBeVisible();
});

test("Find text says when no file matches its filter", async ({ app, page }) => {
  await app.open(await writeFile("cart.ufo", MOD));
  await app.view("Find text");
  await page.getByLabel("Text to find").fill("cart");
  await page.getByLabel("Only in these files").fill(".fbi");
  await expect(page.getByText("2 lines in 1 file")).toBeVisible();
  await page.getByLabel("Only in these files").fill("weapons");
  await expect(page.getByText('No text file matches "weapons"')).toBeVisible();
});
