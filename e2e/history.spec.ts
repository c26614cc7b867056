import { expect, test } from "./app.ts";
import { fixture } from "./files.ts";

test("Back and Forward retrace views, files and definitions, each with a title", async ({ app, page }) => {
  await app.openExample();
  await app.select("units/LUMCOM.FBI");
  await page.getByRole("link", { name: "Unit page" }).click();
  await app.view("Check");
  const titles = ["Files", "units/LUMCOM.FBI – Files", "LUMCOM – Definitions", "Check"].map(
    (place) => `${place} – Example game – HPI Explorer`,
  );
  await expect(page).toHaveTitle(titles[3]);
  for (const title of titles.slice(0, -1).reverse()) {
    await page.goBack();
    await expect(page).toHaveTitle(title);
  }
  await page.goBack();
  await expect(app.tree).toBeVisible();
  for (let step = 0; step < 2; step++) await page.goForward();
  await expect(app.preview).toContainText("UnitName=LUMCOM");
  await page.goForward();
  await expect(page.getByRole("region", { name: "Definition", exact: true })).toContainText("LUMCOM");
});

test("arrow keys add no entries, and Back never leads into a folder that was closed", async ({
  app,
  page,
}) => {
  await app.openExample();
  await app.view("Archives");
  await app.view("Files");
  await app.search.fill("units/");
  await page.keyboard.press("Enter");
  await expect(app.row("units/")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(app.preview).toBeVisible();
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowDown");
  for (let step = 0; step < 2; step++) await page.goBack();
  await expect(page).toHaveTitle(/^Archives/);

  await app.drop(fixture("gog"));
  await expect(page).toHaveTitle(/gog/);
  for (let step = 0; step < 2; step++) await page.goBack();
  await expect(page).toHaveTitle("Files – gog – HPI Explorer");
  await expect(app.search).toHaveValue("");
});

test("selecting a file scrolls Layering to its explanation", async ({ app }) => {
  await app.open(fixture("gog"));
  await app.layering.getByRole("link", { name: /not mounted/ }).click();
  await app.select("docs/order.txt");
  await expect(app.layering.getByText(/AFark\.ufo wins/)).toBeInViewport();
});

for (const width of [900, 1280]) {
  test(`at ${width} px, names of an ordinary length are shown whole`, async ({ app, page }) => {
    await page.setViewportSize({ width, height: 800 });
    const cutNames = () =>
      page
        .locator("main :is(.clip, td)")
        .evaluateAll((all) =>
          all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent),
        );
    await app.openExample();
    await app.search.fill("units/LUM");
    await app.row("LUMTANK").click();
    await expect(app.preview).toContainText("[UNITINFO]");
    expect(await cutNames()).toEqual([]);
    await app.view("Archives");
    await expect(page.getByRole("region", { name: "Archive details" })).toBeVisible();
    expect(await cutNames()).toEqual([]);
  });
}
