import { damagedArchive, unit, weapon, withBase } from "../src/dev/testing/made-games.ts";
import { programFolder } from "../src/dev/testing/programs.ts";
import { expect, test, type App } from "./app.ts";
import { fixture, textsOf, writeFolder } from "./files.ts";

const findings = ({ page }: App) => page.getByRole("region", { name: "Findings" }).getByRole("option");
const finding = ({ page }: App) => page.getByRole("region", { name: "Finding", exact: true });
const summary = ({ page }: App) => page.getByRole("status").filter({ hasText: /^Under / });

async function check(app: App, path: string) {
  await app.open(path);
  await app.view("Check");
}

test("a finding names its culprits, and leads to the file and the line", async ({ app, page }) => {
  await check(app, fixture("conflicts"));
  await expect(summary(app)).toContainText("6 errors4 warnings");
  await expect(page.getByRole("listbox", { name: "beta.ufo" })).toContainText("NOSUCHGUN");

  await app.button("By rule").click();
  await page.getByRole("listbox", { name: "Weapon IDs" }).getByRole("option").click();
  await expect(finding(app)).toContainText("ALPHA is left without ALPHAGUN");
  await expect(finding(app)).toContainText("published analyses");
  await expect(finding(app).getByRole("link")).toHaveText([
    "alpha.ufo",
    "beta.ufo",
    "weapons/alpha.tdf:4",
    "weapons/beta.tdf:4",
  ]);
  await expect(finding(app)).toContainText("ID=200;");
  await app.expectAccessible({ inDarkToo: true });

  await page.keyboard.press("ArrowDown");
  await finding(app).getByRole("link", { name: "units/NOCOPY.fbi:6" }).click();
  await expect(app.preview).toContainText("Copyright=Copyright 2001 A Fan;");
  await app.view("Check");
  await expect(finding(app)).toContainText("The unit NOCOPY never appears");
});

test("the fix is reviewed as a diff, goes into the draft, and fixes the folder once saved", async ({
  app,
  page,
}) => {
  await check(app, fixture("conflicts"));
  await app.button("Review the fix").click();
  const review = page.getByRole("region", { name: "The fix" });
  await expect(review).toContainText(
    "4 findings gone, 3 errors and 3 warnings left. No other winner changes.",
  );
  await expect(review).toContainText(/Move these out of the game folder.*weapons\/loose\.tdf/);
  await expect(review).toContainText("All players in a match need the same fix.");
  await review.getByRole("option", { name: "weapons/alpha.tdf" }).click();
  await expect(review.locator(".cm-changedLine")).toHaveText(["ID=200;", "ID=255;"]);
  await app.expectAccessible({ inDarkToo: true });

  await app.button("Put it in the draft").click();
  await expect(summary(app)).toContainText("4 errors3 warnings");
  await expect(findings(app).filter({ hasText: "fixable" })).toHaveCount(0);
  await app.button("Save the draft…").click();
  const fix = await app.download(app.button("Save", app.dialog));
  expect(fix.name).toBe("0-fix.ufo");
  expect(await textsOf(fix)).toEqual({
    "download/ALPHA.tdf": expect.stringContaining("BUTTON=1;"),
    "units/NOCOPY.fbi": expect.stringContaining("Copyright 2001 Humongous"),
    "weapons/alpha.tdf": expect.stringContaining("ID=255;"),
    "weapons/loose.tdf": expect.stringContaining("LOOSEGUN"),
  });

  await app.view("Draft");
  await app.button("Discard").click();
  await app.view("Check");
  await expect(summary(app)).toContainText("6 errors4 warnings");
  await app.drop(fix.path);
  await expect(summary(app)).toContainText("4 errors3 warnings");
});

test("the report is saved as Markdown, grouped as on the screen", async ({ app }) => {
  await check(app, fixture("conflicts"));
  const byArchive = await app.download(app.button("Save as Markdown"));
  expect(byArchive.name).toBe("install-check.md");
  expect(String(byArchive.bytes)).toContain(
    "## alpha.ufo\n\n- **error** `missing-reference`: Missing: objects3d/NOMODEL.3do",
  );
  await app.button("By rule").click();
  expect(String((await app.download(app.button("Save as Markdown"))).bytes)).toContain("## Weapon IDs\n");
});

test("the game's own notes are collapsed, a limit offers the patch, and the full verify finds damage", async ({
  app,
  page,
}) => {
  const spec = {
    "ccdata.ccx": unit("OWN", { Weapon1: "GONE" }),
    "mod.ufo": await damagedArchive({ ...weapon("GUN", 300), "zz.txt": "text" }),
  };
  await check(app, await writeFolder("game", withBase(spec)));
  await expect(findings(app)).toContainText(["The highest weapon ID"]);
  await app.button("Dismiss").click();
  await expect(summary(app)).toHaveText("Under TA 3.1c1 note1 dismissed");
  await expect(findings(app)).toHaveCount(0);
  await page.getByRole("heading", { name: "The game's own archives" }).click();
  await expect(findings(app)).toContainText(["the weapon GONE"]);

  await app.button("Full verify").click();
  await expect(finding(app)).toContainText("mod.ufo has 1 damaged file (zz.txt)");
});

test("an archive without its trailer is repaired from its finding", async ({ app }) => {
  await app.openExample();
  await app.view("Check");
  await findings(app).filter({ hasText: "Red planet.ufo" }).click();
  const repaired = await app.download(app.button("Repair", finding(app)));
  expect(String(repaired.bytes.subarray(-36))).toMatch(/^Copyright \d{4} Cavedog Entertainment$/);
});

test("the editor underlines a misspelt key, and the export says what it would break", async ({
  app,
  page,
}) => {
  await app.open(await writeFolder("game", withBase({ "mod.ufo": unit("CART", { MaxDamge: 5 }) })));
  await app.view("Check");
  await finding(app).getByRole("link", { name: "units/CART.fbi:5" }).click();
  await app.button("Edit").click();
  await expect(page.locator(".cm-lintRange")).toHaveText(/MaxDamge/);
  await page.locator(".cm-content").getByText("Copyright", { exact: true }).hover();
  await expect(page.locator(".cm-tooltip-hover")).toContainText("the unit is dropped");

  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("Weapon");
  await expect(page.getByRole("option", { name: /^Weapon2/ })).toBeVisible();
  await page.keyboard.type("1=GONE;");
  await app.view("Check");
  await expect(page.getByText(/not the folder as it is on disk/)).toContainText("0-my-mod.ufo");
  await app.button("Save the draft…").click();
  await expect(page.getByRole("dialog")).toContainText(
    /would start, but with 1 unit affected.*Error: .*GONE/,
  );
});

test("rival tables are merged as the user chooses", async ({ app, page }) => {
  const table = (own: string) => ({
    "gamedata/sound.tdf": `[BOTH]{ok1text=${own};}[${own}]{}`,
    [`docs/${own}`]: "x",
  });
  await check(app, await writeFolder("game", withBase({ "a.ufo": table("A"), "b.ufo": table("B") })));
  await app.button("Review the fix").click();
  await expect(app.button("Put it in the draft")).toBeDisabled();
  await page.getByRole("combobox", { name: /ok1text/ }).selectOption("b.ufo");
  await expect(page.locator(".cm-changedLine").filter({ hasText: "ok1text=B;" })).toBeVisible();
  await app.button("Put it in the draft").click();
  await expect(summary(app)).toContainText("no errors or warnings");
});

test("a fix that changes gameplay is left out, until it is chosen on its finding", async ({ app, page }) => {
  await check(
    app,
    await writeFolder("game", withBase({ "mod.ufo": weapon("GUN", 1, { rnage: 5, brust: 2 }) })),
  );
  await expect(page.getByText("Fixing 2 findings would change gameplay")).toBeVisible();
  await app.button("Review the fix").click();
  const review = page.getByRole("region", { name: "The fix" });
  await review.getByRole("checkbox", { name: "brust" }).check();
  await expect(review.locator(".cm-changedLine").filter({ hasText: "burst=2" })).toBeVisible();
  await app.expectAccessible();
  await app.button("Findings").click();
  await app.button("Review the fix").click();
  await expect(review.getByRole("checkbox", { checked: false })).toHaveCount(2);
  await app.button("Put it in the draft").click();
  await expect(summary(app)).toContainText("2 warnings");
  expect(await textsOf(await app.export())).toEqual(weapon("GUN", 255, { rnage: 5, brust: 2 }));

  await findings(app).filter({ hasText: "rnage" }).click();
  await expect(finding(app)).toContainText("rnage");
  await app.button("Choose this fix…").click();
  await app.button("Put it in the draft").click();
  await expect(summary(app)).toContainText("1 warning");
  expect(await textsOf(await app.export())).toEqual(weapon("GUN", 255, { range: 5, brust: 2 }));
});

test("the verdict follows the folder's program, and a dismissed finding stays with its folder", async ({
  app,
  page,
}) => {
  const verdict = page.getByRole("region", { name: "Verdict" });
  const game = await writeFolder("game", programFolder("stock"));
  await check(app, game);
  await expect(verdict).toContainText("The game would start, but without ProTA.gp3.");
  await app.button("Dismiss").click();
  await expect(verdict).toContainText(
    "No new problem was found. This leaves out 1 problem that you dismissed.",
  );

  await app.start();
  await check(app, await writeFolder("other", programFolder("stock")));
  await expect(verdict).toContainText("without ProTA.gp3");
  await app.start();
  await check(app, game);
  await expect(summary(app)).toContainText("1 dismissed");
  await page.getByRole("heading", { name: "Dismissed" }).click();
  await findings(app).click();
  await app.expectAccessible();
  await app.button("Bring back").click();
  await expect(verdict).toContainText("without ProTA.gp3");

  await app.start();
  await app.open(await writeFolder("nova", programFolder("edited")));
  await app.button("NOVA").click();
  await expect(page.getByText("ndraw.dll and nova.ini. It has room for 900 unit types")).toBeVisible();
});
