import { expect, test, type App } from "./app.ts";
import { textsOf } from "./files.ts";

async function openUnit(app: App, name: string) {
  await app.view("Definitions");
  await app.page.getByRole("grid").getByRole("link", { name, exact: true }).click();
  return app.page.getByRole("region", { name: "Definition", exact: true });
}

test.beforeEach(({ app }) => app.openExample());

test("a unit's page shows what it is made of, and who supplies each part", async ({ app }) => {
  const page = await openUnit(app, "BULWARK");
  const rows = (name: string) => page.getByRole("list", { name }).getByRole("listitem");
  await expect(page.getByRole("img", { name: "Model objects3d/BULWARK.3DO" })).toBeVisible();
  await expect(page).toContainText("Health3,600");
  await expect(rows("Weapons")).toHaveText([
    /Weapon1.*SIEGE_CANNON not loaded.*STINGER .*takes weapon ID 40.*Bulwark\.ufo/,
    /ExplodeAs.*UNIT_BLAST.*damage \d+.*totala1\.hpi/,
    /SelfDestructAs/,
  ]);
  await expect(rows("Corpse")).toHaveText([/BULWARK_DEAD.*metal 546.*Bulwark\.ufo/]);
  await expect(rows("Sounds").nth(1)).toHaveText(/select1.*sounds\/ready\.wav.*totala1\.hpi/);
  await expect(rows("Built by")).toHaveText([/LUMCOM.*Warden.*Bulwark\.ufo/]);
  await app.expectAccessible({ inDarkToo: true });

  await rows("Built by").getByRole("link", { name: "LUMCOM" }).click();
  await expect(page.getByRole("heading", { name: "Warden" })).toBeVisible();
  await expect(rows("Builds").filter({ hasText: "BULWARK" })).toContainText(
    "its button shows HORNET instead",
  );
  await expect(page).toContainText("The base game has every file of this unit.");
  await expect(app.button("Put the unit in the draft")).toBeDisabled();
});

test("an FBI leads to its unit, which becomes an archive of its own", async ({ app, page }) => {
  await app.select("units/BULWARK.FBI");
  await page.getByRole("link", { name: "Unit page" }).click();
  await app.button("Put the unit in the draft").click();
  await app.button("Show the draft").click();
  const saved = await app.export();
  expect(saved.name).toMatch(/\.ufo$/);
  expect(Object.keys(await textsOf(saved)).sort()).toEqual([
    "anims/BULWARK_gadget.GAF",
    "download/BULWARK.tdf",
    "features/corpses/BULWARK_features.tdf",
    "objects3d/BULWARK.3DO",
    "scripts/BULWARK.COB",
    "unitpics/BULWARK.PCX",
    "units/BULWARK.fbi",
    "weapons/BULWARK_weapons.tdf",
  ]);
});

test("a unit that the game drops says so in the list, on its page and over its file", async ({ app }) => {
  const page = await openUnit(app, "MAYFLY");
  await expect(app.page.getByRole("row", { name: /^Choose MAYFLY / })).toContainText("not loaded");
  await expect(page.getByRole("listitem").first()).toHaveText(/^not loaded.*Copyright line/);
  await page.getByRole("link", { name: /^units\/MAYFLY/ }).click();
  await expect(app.preview).toContainText("The game does not load:MAYFLY: its Copyright line");
});

test("Used by leads from a texture to its model, and on to the unit", async ({ app, page }) => {
  const users = page.getByRole("region", { name: "Used by" });
  await app.select("textures/logos.GAF");
  await users.getByRole("link", { name: "objects3d/LUMTANK.3DO" }).click();
  await expect(users).toContainText("LUMTANK Badger");
  await users.getByRole("link", { name: "LUMTANK", exact: true }).click();
  await page.getByRole("link", { name: "LIGHT_CANNON" }).click();
  await expect(users).toContainText("LUMTANK Badger");
  await app.expectAccessible();
});

test("Check is filtered by a unit's display name, and a filter is no all-clear", async ({ app, page }) => {
  await app.view("Check");
  await page.getByLabel("Filter the findings").fill("warden");
  await expect(page.getByRole("region", { name: "Findings" })).toContainText("button of LUMCOM (Warden)");
  await expect(page.getByRole("region", { name: "Findings" })).not.toContainText("MAYFLY");
  await page.getByLabel("Filter the findings").fill("no such thing");
  await expect(page.getByText("No finding matches the filter")).toBeVisible();
  await expect(page.getByRole("main")).toContainText("4 errors");
});

test("text is found as a regular expression, as a whole word, and in chosen files", async ({ app, page }) => {
  await app.view("Find text");
  await page.getByLabel("Regular expression").check();
  await page.getByLabel("Text to find").fill("lum(tank");
  await expect(page.getByRole("alert")).toContainText("missing closing )");
  await page.getByLabel("Text to find").fill("lum(tank|com)");
  await page.getByLabel("Whole word").check();
  await page.getByLabel("Only in these files").fill("units\\lumt*");
  await expect(page.getByRole("main").getByRole("status")).toHaveText("2 lines in 1 file");
});
