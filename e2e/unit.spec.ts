import { expect, test, type App } from "./app.ts";
import { textsOf } from "./files.ts";

async function openUnit(app: App, name: string) {
  await app.view("Definitions");
  await app.page.getByRole("table").getByRole("link", { name, exact: true }).click();
  return app.page.getByRole("region", { name: "Definition", exact: true });
}

test.beforeEach(({ app }) => app.openExample());

test("a unit's page shows what it is made of, and who supplies each part", async ({ app }) => {
  const page = await openUnit(app, "BULWARK");
  const rows = (name: string) => page.getByRole("list", { name }).getByRole("listitem");
  await expect(page.getByRole("img", { name: "Model objects3d/BULWARK.3DO" })).toBeVisible();
  await expect(page).toContainText("Health3,600");
  await expect(rows("Weapons")).toHaveText([
    /Weapon1.*SIEGE_CANNON.*damage 310.*Bulwark\.ufo/,
    /ExplodeAs.*UNIT_BLAST.*totala1\.hpi/,
    /SelfDestructAs/,
  ]);
  await expect(rows("Corpse")).toHaveText([/BULWARK_DEAD.*metal 546.*Bulwark\.ufo/]);
  await expect(rows("Sounds").nth(1)).toHaveText(/select1.*sounds\/ready\.wav.*totala1\.hpi/);
  await expect(rows("Built by")).toHaveText([/LUMCOM.*Warden.*Bulwark\.ufo/]);
  for (const colorScheme of ["light", "dark"] as const) {
    await app.page.emulateMedia({ colorScheme });
    await app.expectAccessible();
  }

  await rows("Built by").getByRole("link", { name: "LUMCOM" }).click();
  await expect(page.getByRole("heading", { name: "Warden" })).toBeVisible();
  await expect(page).toContainText("The base game has all of this unit.");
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
    "download/BULWARK.TDF",
    "features/corpses/BULWARK_dead.TDF",
    "objects3d/BULWARK.3DO",
    "scripts/BULWARK.COB",
    "unitpics/BULWARK.PCX",
    "units/BULWARK.FBI",
    "weapons/bulwark.TDF",
  ]);
});
