import { zipSync } from "fflate";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { archiveOf, readJson } from "../src/dev/testing/game-folders.ts";
import { expect, test } from "./app.ts";
import { fixture, writeFolder } from "./files.ts";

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

test("a second drop adds or replaces, and one click does the other", async ({ app }) => {
  await app.open(fixture("gog/zeta.ufo"), fixture("gog/totala1.hpi"));
  await app.drop(fixture("gog/AFark.ufo"));
  await expect(app.mountOrder).toHaveText(["AFark.ufo", "zeta.ufo", "totala1.hpi"]);
  await app.button("Replace instead").click();
  await expect(app.soleArchive).toContainText("AFark.ufo");

  await app.drop(await writeFolder("other", { "b.ufo": { x: "" } }));
  await expect(app.soleArchive).toContainText("b.ufo");
  await app.button("Add instead").click();
  await expect(app.mountOrder).toHaveText(["AFark.ufo", "b.ufo"]);
});

test("a lone archive opens whatever its name, and a saved game is named as such", async ({ app }) => {
  const folder = await writeFolder("lone", { "mod.bak": readFileSync(fixture("gog/AFark.ufo")) });
  await app.open(join(folder, "mod.bak"));
  await expect(app.layering).toContainText("TA 3.1c would not mount it");
  await app.select("units/ARMFARK.FBI");
  await expect(app.preview).toContainText("[UNITINFO]");

  await app.start();
  await app.open(fixture("gog/saved.ufo"));
  await expect(app.layering).toContainText("saved game");
});

test("a wrapping folder gives way to its only subfolder, and a units folder keeps its name", async ({
  app,
}) => {
  await app.open(await writeFolder("unzipped", { "My mod/a.ufo": { x: "" } }));
  await expect(app.soleArchive).toContainText("a.ufo");
  await expect(app.messages).toContainText("My mod");

  await app.start();
  await app.open(await writeFolder("units", { "TANK.FBI": "[UNITINFO]{UnitName=TANK;}" }));
  await app.select("units/TANK.FBI");
  await expect(app.layering).toContainText(/stock game ignores/);
});

test("a zipped mod opens as a folder, and an archive inside it opens in place", async ({ app }) => {
  const inner = await archiveOf({ "maps/isle.txt": "deep inside" });
  const zip = zipSync({ "mod/mod.ufo": await archiveOf({ "maps/isle.kmp": inner }) });
  await app.open(join(await writeFolder("zipped", { "mod.zip": zip }), "mod.zip"));
  await expect(app.soleArchive).toContainText("mod.ufo");
  await app.select("maps/isle.kmp");
  await app.button("Look inside").click();
  await expect(app.page.getByRole("searchbox")).toHaveValue("");
  await app.select("maps/isle.txt");
  await expect(app.preview).toContainText("deep inside");
});

test("a zip that is cut short, or holds a damaged file, says so", async ({ app }) => {
  const zip = zipSync({ "docs/a.txt": [new TextEncoder().encode("some text"), { level: 0 }] });
  const altered = zip.with(Buffer.from(zip).indexOf("some text"), 0);
  const folder = await writeFolder("zips", { "cut.zip": zip.subarray(0, 50), "altered.zip": altered });
  await app.drop(join(folder, "cut.zip"));
  await expect(app.messages).toContainText("cut.zip: it is not a zip that can be read");

  await app.open(join(folder, "altered.zip"));
  await app.select("docs/a.txt");
  await expect(app.preview).toContainText("could not be unzipped");
});

test("bad archives stop no others, and each is named", async ({ app }) => {
  await app.open(fixture("broken"));
  for (const name of readdirSync(fixture("broken")).filter((each) => each.startsWith("directory-"))) {
    await expect(app.layering).toContainText(`${name}bad-directory`);
  }
  await app.select("good.txt");
  await expect(app.sources).toHaveCount(4);
  await app.select("bad.txt");
  await app.button("Download").click();
  await expect(app.messages).toContainText(/file-checksum\.ufo: bad\.txt: .*checksum/);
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
