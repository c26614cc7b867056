import type { Page } from "@playwright/test";
import { writeFileSync } from "node:fs";
import { unit, weapon } from "../src/dev/testing/made-games.ts";
import { expect, test, type App } from "./app.ts";
import { writeFolder } from "./files.ts";

const GAME = {
  "totala1.hpi": {
    ...unit("ANT", { Name: "Ant", BMcode: 1, MaxDamage: 100, BuildCostMetal: 35, Weapon1: "GUN" }),
    ...unit("BEE", {
      Name: "Bee",
      BMcode: 1,
      canfly: 1,
      MaxDamage: 2500,
      BuildCostMetal: 50,
      Weapon1: "GUN",
    }),
    ...unit("CAT", { Name: "Cat", MaxDamage: 900, BuildCostMetal: 70 }),
    ...weapon("GUN", 1, { range: 200 }),
  },
};

const grid = (page: Page) => page.getByRole("grid", { name: "Definitions" });
const names = (page: Page) => grid(page).getByRole("link");
const METAL = 4;
const HEALTH = 7;
const cell = (page: Page, name: string, column: number) =>
  grid(page)
    .getByRole("row", { name: `Choose ${name} ` })
    .getByRole("gridcell")
    .nth(column);

async function openTable(app: App) {
  await app.open(await writeFolder("game", GAME));
  await app.view("Definitions");
  await expect(cell(app.page, "ANT", METAL)).toHaveText("35");
}

test("sorts, filters and chooses columns, and keeps the choice over a reload", async ({ app, page }) => {
  await openTable(app);
  await app.button("MaxDamage", grid(page)).click();
  await expect(names(page)).toHaveText(["BEE", "CAT", "ANT"]);
  await app.search.fill("maxdamage>1x");
  await expect(page.getByRole("alert")).toContainText("it needs a number");
  await app.search.fill("maxdamage > 500");
  await expect(names(page)).toHaveText(["BEE", "CAT"]);
  await app.button("Columns").click();
  await page.getByRole("checkbox", { name: "Health per metal" }).check();
  await app.expectAccessible();
  await page.keyboard.press("Escape");
  await expect(cell(page, "BEE", 12)).toHaveText("50");

  await page.reload();
  await app.open(await writeFolder("game", GAME));
  await app.view("Definitions");
  await expect(names(page)).toHaveText(["BEE", "CAT"]);
  await expect(cell(page, "CAT", 12)).toHaveText("12.86");
  await names(page).first().click();
  await expect(page.getByRole("region", { name: "Definition" })).toContainText("Bee");
});

test("no row is drawn without its cells while the table is sorted", async ({ app, page }) => {
  const many = Array.from({ length: 200 }, (_, index): [string, string] => [
    `units/U${index}.fbi`,
    `[UNITINFO]{UnitName=U${index};MaxDamage=${index + 1};}`,
  ]);
  await app.open(await writeFolder("game", { "a.ufo": Object.fromEntries(many) }));
  await app.view("Definitions");
  await expect(cell(page, "U0", HEALTH)).toHaveText("1");
  const seen = await grid(page).evaluateHandle((table) => {
    const values = new Set<string>();
    const note = () => values.add(table.querySelectorAll("[aria-rowindex='2'] td")[7].textContent);
    new MutationObserver(note).observe(table, { subtree: true, childList: true, characterData: true });
    return values;
  });
  for (const first of ["U199", "U0"]) {
    await app.button("MaxDamage", grid(page)).click();
    await expect(names(page).first()).toHaveText(first);
  }
  expect(await seen.evaluate((values) => [...values].sort())).toEqual(["1", "200"]);
});

test("ticks outlive a filter, and the chart's points lead to their units", async ({ app, page }) => {
  await openTable(app);
  await page.getByLabel("Choose ANT").check();
  await app.search.fill("canfly=1");
  await expect(names(page)).toHaveText(["BEE"]);
  await page.getByLabel("Choose BEE").check();
  await page.getByRole("button", { name: "Side by side" }).click();
  await expect(
    page.getByRole("table", { name: "Side by side" }).getByRole("row", { name: "MaxDamage" }),
  ).toHaveText(/100\s*2500/);
  await app.expectAccessible();

  await app.search.fill("");
  await app.button("Chart").click();
  await page.getByRole("link", { name: "CAT Cat: MaxDamage 900, BuildCostMetal 70" }).click();
  await expect(page.getByRole("region", { name: "Definition" })).toContainText("Cat");
  await app.expectAccessible();
});

test("cells are typed in one after another, show the old value, and are undone one by one", async ({
  app,
  page,
}) => {
  await openTable(app);
  await cell(page, "ANT", METAL).click();
  await page.keyboard.type("40\n60\n");
  await expect(cell(page, "ANT", METAL)).toHaveText("35 40");
  await expect(cell(page, "BEE", METAL)).toHaveText("50 60");
  await app.expectAccessible();
  await page.keyboard.press("Control+z");
  await expect(cell(page, "BEE", METAL)).toHaveText("50");

  await cell(page, "ANT", HEALTH).dblclick();
  await page.getByLabel("MaxDamage of ANT").fill("40000");
  await page.keyboard.press("Enter");
  const review = page.getByRole("region", { name: "Review" });
  await expect(review).toContainText("reads MaxDamage=40000 as -25536");
  await expect(cell(page, "ANT", HEALTH)).toHaveText("100");
  await app.button("Apply to the draft").click();
  await expect(cell(page, "ANT", HEALTH)).toHaveText("100 40000");
  await expect(cell(page, "ANT", METAL)).toHaveText("35 40");

  await cell(page, "CAT", HEALTH).click();
  await page.keyboard.type("lots\n");
  await expect(review).toContainText('"lots" is not a number');
  await expect(app.button("Apply to the draft")).toBeHidden();
});

const changes = (page: Page) => page.getByRole("table", { name: "Changes" }).locator("tbody tr");
const waiting = (page: Page) => page.getByRole("group", { name: "Not applied yet" });

test("typed values wait for review together, and one that is refused goes on waiting", async ({
  app,
  page,
}) => {
  await openTable(app);
  await cell(page, "ANT", HEALTH).click();
  await page.keyboard.type("40000\n50000\nlots\n", { delay: 30 });
  await expect(waiting(page)).toContainText("3 typed unit values wait");
  await expect(changes(page)).toHaveText([/ANT.*→ 40000/, /BEE.*→ 50000/]);
  await expect(cell(page, "CAT", HEALTH)).toHaveAttribute("data-waiting", "lots");
  await app.expectAccessible();
  await app.button("Apply the rest to the draft").click();
  await expect(cell(page, "ANT", HEALTH)).toHaveText("100 40000");
  await expect(cell(page, "BEE", HEALTH)).toHaveText("2500 50000");
  await expect(waiting(page)).toContainText("1 typed unit value waits");
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  await app.button("Close").click();
  await app.button("Review", waiting(page)).click();
  await expect(page.getByRole("region", { name: "Review" })).toContainText('"lots" is not a number');

  await cell(page, "CAT", HEALTH).click();
  await page.keyboard.type("5\n");
  await expect(cell(page, "CAT", HEALTH)).toHaveText("900 5");
  await expect(waiting(page)).toBeHidden();
});

test("a value is kept when its row is scrolled away, its table goes, or it undoes one on its way", async ({
  app,
  page,
}) => {
  const many = Array.from({ length: 200 }, (_, index) => unit(`U${index + 100}`, { MaxDamage: 1 }));
  await app.open(
    await writeFolder("game", { "totala1.hpi": Object.assign({}, ...many) as (typeof many)[0] }),
  );
  await app.view("Definitions");
  await cell(page, "U100", HEALTH).click();
  for (const keys of ["2", "3"]) {
    await page.mouse.wheel(0, 4000);
    await expect(names(page).last()).not.toHaveText(/U1[0-4]/);
    await page.keyboard.type(keys);
  }
  await page.keyboard.press("Enter");
  await expect(cell(page, "U100", HEALTH)).toHaveText("1 23");

  await page.keyboard.type("45");
  await page.goBack();
  await expect(grid(page)).toBeHidden();
  await app.view("Definitions");
  await expect(cell(page, "U101", HEALTH)).toHaveText("1 45");

  const release = await app.hold("applyEditsToDraft");
  await cell(page, "U102", HEALTH).click();
  await page.keyboard.type("9\n");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("1\n8\n");
  await release();
  await expect(cell(page, "U103", HEALTH)).toHaveText("1 8");
  await expect(cell(page, "U102", HEALTH)).toHaveText("1");
});

test("a block is copied and pasted, and a CSV file comes back as edits", async ({ app, page }) => {
  await openTable(app);
  await cell(page, "ANT", METAL).click();
  await cell(page, "BEE", METAL).click({ modifiers: ["Shift"] });
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.keyboard.press("Control+c");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^35\r?\n50$/);
  await cell(page, "BEE", HEALTH).click();
  await page.keyboard.press("Control+v");
  await expect(page.getByRole("table", { name: "Changes" }).getByRole("row")).toHaveText([
    /Change/,
    /BEE.*2500 → 35/,
    /CAT.*900 → 50/,
  ]);
  await app.expectAccessible();
  await app.button("Apply to the draft").click();
  await expect(cell(page, "CAT", HEALTH)).toHaveText("900 50");

  const { path, bytes } = await app.download(app.button("Save CSV"));
  await app.drop(path);
  await expect(page.getByRole("region", { name: "Review" })).toContainText("Nothing would change.");
  await cell(page, "ANT", METAL).click();
  await page.keyboard.type("36\n");
  await expect(cell(page, "ANT", METAL)).toHaveText("35 36");
  writeFileSync(path, String(bytes).replaceAll(",", ";").replace(";70;", ";71,0;"));
  await app.pick(app.button("Import CSV…"), path);
  await app.button("Apply to the draft").click();
  await expect(cell(page, "CAT", METAL)).toHaveText("70 71");
  await expect(cell(page, "ANT", METAL)).toHaveText("35 36");
  await expect(cell(page, "CAT", HEALTH)).toHaveText("900 50");
});

test("Change all edits the rows that the filter leaves, and the build tree leads to a unit", async ({
  app,
  page,
}) => {
  await app.openExample();
  await app.view("Definitions");
  await app.button("Build tree").click();
  await expect(page.getByText(/can reach \d+ of \d+ units/)).toBeVisible();
  await page.getByRole("link", { name: "Badger" }).click();
  await expect(page.getByRole("region", { name: "Definition" })).toContainText("LUMTANK");
  await app.expectAccessible();

  await app.button("Table").click();
  await page.getByLabel("Search definitions").fill("name=Badger");
  await app.button("Change all…").click();
  await page.keyboard.type("1.1");
  await app.button("Another key").click();
  await expect(page.getByRole("region", { name: "Change all" })).toContainText("2 changes in 1 row");
  await app.button("Apply to the draft").click();
  await expect(cell(page, "LUMTANK", METAL)).toHaveText("110 121");
});

test("Export waits while a typed value waits for review", async ({ app, page }) => {
  await openTable(app);
  await cell(page, "ANT", HEALTH).dblclick();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type("40000\n");
  await expect(page.getByText("40000").first()).toBeVisible();
  await app.button("Export").click();
  await expect(app.dialog.getByRole("alert")).toContainText("wait for your review");
  await expect(app.button("Save", app.dialog)).toBeDisabled();
  await app.button("Go on without these edits").click();
  await expect(app.button("Save", app.dialog)).toBeEnabled();
});
