import { expect, test } from "./app.ts";
import { fixture, writeFolder } from "./files.ts";

test("a path shows its sources, the rule, and its unmounted copies", async ({ app }) => {
  await app.open(fixture("gog"));
  await app.select("GAMEDATA\\los.tdf");
  await expect(app.sources).toHaveText(["(loose)", "rev31.gp3", "totala1.hpi"]);
  await expect(app.tree.getByRole("img", { name: "hides 2 copies" })).toBeVisible();
  await expect(app.layering).toContainText(/loose file/i);

  await app.select("docs/everywhere.txt");
  await expect(app.layering.getByRole("link", { name: /notrailer\.hpi.*no Cavedog trailer/ })).toBeVisible();
});

test("identical copies are told from real overrides, which can be compared", async ({ app, page }) => {
  await app.open(fixture("gog"));
  await app.select("docs/identical.txt");
  await expect(app.layering).toContainText("hidden, identical");

  await page.getByRole("searchbox").fill("docs/*");
  await page.getByLabel("Show", { exact: true }).selectOption("Real overrides only");
  await expect(app.tree.getByRole("treeitem")).toHaveText([/everywhere/, /late/, /order/]);

  await app.select("docs/order.txt");
  await app.button("Compare", app.layering).first().click();
  await expect(page.getByRole("region", { name: "Comparison" }).getByRole("textbox")).toHaveText([
    /zeta\.ufo/,
    /AFark\.ufo/,
  ]);
});

test("while the next file's details are on their way, the last one's buttons do nothing", async ({
  app,
  page,
}) => {
  await app.open(fixture("gog"));
  await app.search.fill("docs/");
  await app.row("docs/identical.txt").click();
  await expect(app.layering).toContainText("hidden, identical");
  const box = (await app.button("Compare", app.layering).first().boundingBox())!;
  const release = await app.hold("pathDetails");
  await app.row("docs/order.txt").click();
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await release();
  await expect(app.preview).toContainText("docs/order.txt");
});

test("the keyboard alone finds, opens and selects", async ({ app, page }) => {
  await app.open(await writeFolder("game", { "a.ufo": { "docs/a.txt": "A", "docs/b.txt": "Bee", z: "" } }));
  await expect(app.tree).toBeVisible();
  await page.keyboard.press("/");
  await page.keyboard.press("ArrowDown");
  await expect(app.tree.getByRole("treeitem", { name: "docs" })).toBeFocused();
  await page.keyboard.press("ArrowLeft");
  await expect(app.tree.getByRole("treeitem")).toHaveCount(2);
  await page.keyboard.press("ArrowRight");
  await expect(app.tree.getByRole("treeitem")).toHaveCount(4);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await expect(app.preview).toContainText("Bee");
  await page.keyboard.press("Shift+ArrowUp");
  await expect(app.preview).toContainText("2 files selected");
  for (const key of ["ArrowDown", "Space", "ArrowDown", "Space"]) await page.keyboard.press(`Control+${key}`);
  await expect(app.tree.getByRole("treeitem", { selected: true })).toHaveText([/a\.txt/, /^z/]);

  await page.keyboard.press("/");
  await page.keyboard.type("b.txt");
  await page.keyboard.press("Enter");
  await expect(app.row("docs/b.txt")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(app.preview.getByRole("heading")).toHaveText("docs/b.txt");
});

test("a large folder is paged", async ({ app, page }) => {
  const names = Array.from({ length: 6000 }, (_, index) => `many/${String(index).padStart(4, "0")}.txt`);
  await app.open(await writeFolder("game", { "a.ufo": Object.fromEntries(names.map((name) => [name, ""])) }));
  await app.tree.getByRole("treeitem", { name: "many" }).click();
  await expect(app.tree.getByRole("treeitem", { name: "0000.txt" })).toBeVisible();
  await page.mouse.wheel(0, 5000);
  await expect(app.tree.getByRole("treeitem", { name: "many" })).toHaveCount(0);
  await page.keyboard.press("End");
  await expect(app.tree.getByRole("treeitem", { name: "Show 501 to 1,000 of 6,000" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(app.tree.getByRole("treeitem", { name: "0500.txt" })).toBeFocused();
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(app.tree.getByRole("treeitem", { name: "0499.txt" })).toBeFocused();

  await page.getByRole("searchbox").fill("many/1*");
  await page.keyboard.press("Enter");
  await expect(app.row("many/1000.txt")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(app.preview.getByRole("heading")).toHaveText("many/1000.txt");
  await page.keyboard.press("Shift+End");
  await expect(app.preview).toContainText("500 files selected");
  await page.keyboard.press("Control+a");
  await expect(app.preview).toContainText("1,000 files selected");

  await app.select("many/5999.txt");
  await page.getByRole("searchbox").clear();
  await expect(app.tree.getByRole("treeitem", { name: "5999.txt", selected: true })).toBeInViewport();
});

test("names from archives stay text", async ({ app, page }) => {
  await app.open(fixture("odd/awkward-names.ufo"));
  await app.select("<img src=x onerror=alert(1)>.txt");
  await expect(app.preview.getByRole("heading")).toHaveText("<img src=x onerror=alert(1)>.txt");
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("an archive that is not mounted can be inspected and browsed", async ({ app, page }) => {
  await app.open(fixture("gog"));
  await app.layering.getByRole("link", { name: "notrailer.hpi" }).click();
  const details = page.getByRole("region", { name: "Archive details" });
  await expect(details).toContainText("TA 3.1c would mount: no, no-trailer");
  await expect(details).toContainText("Trailermissing");
  await app.button("Browse").click();
  await app.select("docs/never.txt");
  await expect(app.preview).toContainText("notrailer.hpi");
  await expect(app.layering).toContainText("No mounted source has this path");
});

test("text is found inside files, and leads to its place", async ({ app, page }) => {
  await app.open(fixture("gog"));
  await app.view("Find text");
  await page.getByRole("searchbox", { name: "Text to find" }).fill("unitname=armfark");
  await page.getByRole("link", { name: "UnitName=ARMFARK" }).click();
  await expect(app.preview.getByRole("heading").first()).toHaveText("units/ARMFARK.FBI");
});

test("a viewer whose code comes late shows the file selected by then, and one that never comes says so", async ({
  app,
  page,
}) => {
  let arrive = () => {};
  const arrived = new Promise<void>((resolve) => (arrive = resolve));
  await page.route("**/text-viewer-*.js", (route) => arrived.then(() => route.continue()));
  await page.route("**/picture-viewer-*.js", (route) => route.abort());
  await app.openExample();
  await app.select("units/BULWARK.FBI");
  await app.select("units/HORNET.FBI");
  await expect(app.preview.getByRole("progressbar")).toBeVisible();
  arrive();
  await expect(app.preview).toContainText("UnitName=HORNET");

  await app.select("bitmaps/title.PCX");
  await expect(app.preview).toContainText("This could not be shown");
  await app.button("Hex").click();
  await expect(app.preview).not.toContainText("This could not be shown");
});
