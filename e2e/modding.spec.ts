import { expect, test } from "./app.ts";
import { fixture, writeFolder } from "./files.ts";

test("switching an archive off or renaming it changes winners, until the reset", async ({ app, page }) => {
  await app.open(fixture("gog"));
  await app.select("docs/order.txt");
  await app.view("Archives");
  await page.getByRole("switch", { name: "AFark.ufo on" }).click();
  await page.getByRole("link", { name: "_under.ufo", exact: true }).first().click();
  await page.getByLabel("Try another name").fill("0.ufo");
  await page.keyboard.press("Enter");

  await app.button("Show changes").click();
  const bar = page.getByRole("region", { name: "What-if" });
  await expect(bar.getByRole("row", { name: "docs/order.txt AFark.ufo 0.ufo" })).toBeVisible();
  await expect(bar.getByRole("row", { name: "unit ARMFARK AFark.ufo gone" })).toBeVisible();
  await app.view("Files");
  await expect(app.sources).toHaveText(["0.ufo", "zeta.ufo"]);
  await app.button("Reset").click();
  await expect(app.sources).toHaveText(["AFark.ufo", "zeta.ufo", "_under.ufo"]);
});

test("a definition shows its winner, and why the others are ignored", async ({ app, page }) => {
  await app.open(fixture("gog"));
  await app.view("Definitions");
  await page.getByRole("button", { name: "Weapons" }).click();
  await page.getByRole("searchbox").fill("laser");
  await page.getByRole("link", { name: "LASER", exact: true }).click();
  const copies = page.getByRole("region", { name: "Definition", exact: true }).getByRole("listitem");
  await expect(copies.first()).toHaveText(/^winsweapons\/fark\.tdf:\d+ in AFark\.ufo$/);
  await expect(copies.nth(1)).toContainText("ignored");
});

test("two archives are compared, and all are verified", async ({ app, page }) => {
  await app.open(
    await writeFolder("game", {
      "a.ufo": { same: "1", edit: "1", new: "" },
      "b.ufo": { same: "1", edit: "2" },
    }),
  );
  await app.drop(fixture("broken/file-checksum.ufo"));
  await app.view("Archives");
  await expect(page.getByRole("row", { name: "b.ufo" })).toContainText("fully hidden");
  await page.getByLabel("Compare with").selectOption({ label: "b.ufo" });
  await expect(page.getByRole("list", { name: "Files" }).getByRole("listitem")).toHaveText([
    "editchanged",
    "newadded",
  ]);
  await page.goBack();

  await app.button("Verify all").click();
  await page.getByRole("row", { name: "file-checksum.ufo 1 damaged" }).click();
  await expect(page.getByRole("region", { name: "Archive details" })).toContainText(/bad\.txt: .*checksum/);
});

test("the profile and the disc change what mounts, and the settings outlast a reload", async ({
  app,
  page,
}) => {
  await app.open(fixture("gog"));
  await app.button("TA 3.1c").click();
  const chooser = page.waitForEvent("filechooser");
  await app.button("Choose a disc folder…").click();
  await (await chooser).setFiles(await writeFolder("disc", { "cd.hpi": { x: "" } }));
  await expect(app.mountOrder.filter({ hasText: "cd.hpi (disc)" })).toBeVisible();

  await page.getByText("Edit names and limits").click();
  await page.getByLabel(".gp3 name").fill("rev30");
  await page.getByLabel("Scan the disc").uncheck();
  await expect(app.layering).toContainText("worlds.hpimount-limit");

  await app.start();
  await app.open(fixture("gog"));
  await expect(app.mountOrder.nth(1)).toHaveText("rev30.gp3");
  await expect(app.layering).toContainText("worlds.hpimount-limit");
});

test("a limit can be typed as it is shown, and a disc can be ejected from Kingdoms", async ({
  app,
  page,
}) => {
  await app.open(fixture("gog"));
  await app.button("TA 3.1c").click();
  await page.getByText("Edit names and limits").click();
  await page.getByLabel("Unit types").fill("16,000");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Unit types")).toHaveValue("16000");

  const chooser = page.waitForEvent("filechooser");
  await app.button("Choose a disc folder…").click();
  await (await chooser).setFiles(await writeFolder("cd", { "cd.hpi": { x: "" } }));
  await page.getByLabel("Profile", { exact: true }).selectOption("TA: Kingdoms");
  await expect(app.layering).toContainText("cd.hpi (disc)");
  await page.getByLabel("The later name wins").check();
  await app.button("Eject").click();
  await expect(app.layering).not.toContainText("cd.hpi");
});

test("among very many archives, the menus fill when used and one that is off stays in sight", async ({
  app,
  page,
}) => {
  const archives = Array.from(
    { length: 160 },
    (_, index) => [`m${100 + index}.ufo`, { [`docs/${index}.txt`]: "x" }] as const,
  );
  await app.open(await writeFolder("game", Object.fromEntries(archives)));
  const source = page.getByRole("combobox", { name: "Source" });
  await source.focus();
  await source.selectOption({ label: "m259.ufo" });
  await app.row(/^docs/).click();
  await expect(app.row("159.txt")).toBeVisible();
  await expect(source).toHaveValue("game:m259.ufo");
  await app.row("159.txt").click();
  await page.getByTitle("Add to draft").click();

  await app.view("Archives");
  await page.getByLabel("m100.ufo on").uncheck();
  await page.getByLabel("Compare with").focus();
  await expect(page.getByRole("option", { name: "m101.ufo" })).toBeAttached();
  await expect(page.getByRole("option", { name: "m100.ufo" })).not.toBeAttached();
  await app.view("Draft");
  await expect(app.button("1 file and 0 definitions get a different winner")).toBeVisible();
  await expect(page.getByRole("region", { name: "What-if" })).toContainText("2 files");
  await app.view("Archives");
  await expect(page.getByLabel("m100.ufo on")).toBeInViewport();
});
