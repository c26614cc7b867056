import { expect, test } from "./app.ts";
import { fixture } from "./files.ts";

test("axe finds no violation, in the light scheme or the dark", async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await app.expectAccessible({ inDarkToo: true });

  await app.openExample();
  // Enough rows for the tree to scroll.
  await app.tree.getByRole("treeitem", { name: "scripts" }).click();
  await expect(app.tree.getByRole("treeitem", { name: "BULWARK.COB" })).toBeVisible();
  await app.expectAccessible({ inDarkToo: true });

  await app.open(fixture("gog"));
  await expect(app.layering).toContainText("zeta.ufo");
  await app.expectAccessible({ inDarkToo: true });

  await app.select("units/ARMCOM.FBI");
  await app.button("Compare", app.layering).first().click();
  await expect(page.getByRole("textbox")).toHaveCount(2);
  await app.expectAccessible({ inDarkToo: true });

  await app.button("Close").click();
  await app.button("Edit").click();
  await page.getByRole("region", { name: "Editor" }).getByRole("textbox").pressSequentially("//");
  await app.expectAccessible({ inDarkToo: true });

  await app.view("Draft");
  await expect(page.getByRole("table")).toBeVisible();
  await app.button("TA 3.1c").click();
  await app.expectAccessible({ inDarkToo: true });

  await app.view("Archives");
  await page.getByRole("switch", { name: "zeta.ufo on" }).click();
  await app.button("Verify all").click();
  await app.button("Show changes").click();
  await expect(app.messages).toContainText("Verified");
  await app.expectAccessible({ inDarkToo: true });

  await app.view("Definitions");
  await page.getByRole("button", { name: "Weapons" }).click();
  await app.search.fill("laser");
  await page.getByRole("link", { name: "LASER", exact: true }).click();
  await app.expectAccessible({ inDarkToo: true });

  await app.view("Find text");
  await page.getByRole("searchbox").fill("name");
  await expect(page.locator("mark").first()).toBeVisible();
  await app.expectAccessible({ inDarkToo: true });

  await app.drop(fixture("broken"));
  await app.button("Export").click();
  await app.button("Save", app.dialog).click();
  await expect(app.dialog.getByRole("alert")).toBeVisible();
  await app.expectAccessible({ inDarkToo: true });
});
