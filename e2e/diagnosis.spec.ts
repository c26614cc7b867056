import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { archiveOf } from "../src/dev/testing/game-folders.ts";
import { damagedArchive } from "../src/dev/testing/made-games.ts";
import { hasSamples, SAMPLES } from "../src/dev/testing/samples.ts";
import { expect, test } from "./app.ts";
import { fixture, writeFile, writeFolder, writeZip } from "./files.ts";

const CONTENTS = { "docs/a.txt": "some text" };

test("Verify all names the archives that it cannot open", async ({ app }) => {
  await app.open(fixture("broken"));
  await app.view("Archives");
  await app.button("Verify all").click();
  await expect(app.messages).toContainText(
    /4 archives could not be opened.*5 damaged.*directory-loop\.ufo: /,
  );
});

test("an archive that is cut short is told as that, and only a whole one is offered a repair", async ({
  app,
  page,
}) => {
  const whole = await archiveOf(CONTENTS, { format: "v2" });
  const folder = await writeFolder("game", { "cut.hpi": whole.subarray(0, -60), "good.hpi": whole });
  await app.open(folder);
  for (const view of ["Files", "Check", "Archives"]) {
    await app.view(view);
    if (view === "Archives") await page.getByRole("link", { name: "cut.hpi" }).click();
    await expect(page.getByRole("main", { name: view })).toContainText(/cut short.*Download it again/);
    await expect(page.getByRole("main")).not.toContainText("Repair");
  }
  await app.button("Verify all").click();
  await expect(app.messages).toContainText(/cut\.hpi: .*cut short: download it again/);
  await expect(app.messages).not.toContainText("none is damaged");

  await app.drop(
    await writeFolder("other", {
      "damaged.ufo": (await damagedArchive(CONTENTS)).subarray(0, -36),
      "whole.ufo": (await archiveOf(CONTENTS)).subarray(0, -36),
    }),
  );
  await app.view("Files");
  await expect(app.layering).toContainText("1 damaged file. Download it again");
  await expect(app.button("Repair")).toHaveCount(1);
});

test("a zip's own fault is blamed on the zip", async ({ app }) => {
  await app.open(fixture("gog/zeta.ufo"));
  const zip = readFileSync(await writeZip("mod.zip", { "mod.ufo": CONTENTS }));
  zip[zip.indexOf("HAPI") + 30] ^= 1;
  await app.drop(await writeFile("mod.zip", zip), fixture("zips/bzip2.zip"));
  await expect(app.messages).toContainText(
    /mod\.zip is damaged.*mod\.ufo: its bytes do not match the zip's CRC/,
  );
  await expect(app.messages).toContainText(/bzip2\.zip: it is packed with bzip2.*7-Zip/);
  await expect(app.layering).toContainText("could not be unzipped from mod.zip");
  await expect(app.layering).not.toContainText(/trailer|copyright/);

  await app.drop(await writeZip("mod.zip", { "mod.ufo": CONTENTS }));
  await expect(app.mountOrder).toHaveText(["mod.ufo", "zeta.ufo"]);
  await expect(app.messages).not.toContainText("is damaged");
});

test("a zip that 7-Zip packed with Deflate64 is unpacked", async ({ app }) => {
  await app.open(fixture("zips/deflate64.zip"));
  await app.select("docs/far.txt");
  expect(String((await app.download(app.button("Download"))).bytes)).toMatch(
    /^([ab]{2000})-{40000}\1\nthe end\n$/,
  );
});

test("the damaged copy is the one that is marked, winner or not", async ({ app }) => {
  const damaged = await damagedArchive(CONTENTS);
  await app.open(await writeFolder("game", { "a.ufo": damaged, "b.ufo": CONTENTS, "c.ufo": damaged }));
  await app.select("docs/a.txt");
  const copies = app.layering.getByRole("list", { name: "Sources of this path" }).getByRole("link");
  await expect(copies).toHaveText([
    /a\.ufowins damaged.*checksum/,
    /b\.ufohidden\s+9 B$/,
    /c\.ufohidden damaged/,
  ]);
});

test("every bad zip is named, and the messages cover nothing and go with their cause", async ({
  app,
  page,
}) => {
  const zips = await Promise.all(
    [1, 2, 3, 4, 5, 6].map((number) => writeFile(`bad${number}.zip`, "PK junk")),
  );
  await app.drop(zips[0], zips[1]);
  await expect(app.messages.getByRole("alert")).toHaveText([/bad1/, /bad2/]);
  await app.open(fixture("gog"));
  await expect(app.messages.getByRole("alert")).toHaveCount(0);

  await app.drop(...zips.slice(0, 5));
  await app.drop(zips[5]);
  await expect(app.messages.getByRole("alert")).toHaveCount(6);
  await expect(app.messages).not.toContainText("Added");
  const [main, messages] = [
    (await page.getByRole("main").boundingBox())!,
    (await app.messages.boundingBox())!,
  ];
  expect(messages.y).toBeGreaterThanOrEqual(main.y + main.height);
  await app.expectAccessible();

  await app.drop(await writeZip("bad3.zip", { "new.ufo": CONTENTS }));
  await expect(app.messages.getByRole("alert")).toHaveText([/bad1/, /bad2/, /bad4/, /bad5/, /bad6/]);
});

test("a reload takes away the message that asked for it", async ({ app }) => {
  const folder = await writeFolder("game", { "loose.txt": "before", "a.ufo": CONTENTS });
  await app.open(folder);
  await app.select("loose.txt");
  await writeFolder("game", { "loose.txt": "after the change" });
  await app.button("Download").click();
  await expect(app.messages).toContainText("changed on disk");
  await app.button("Reload from disk").click();
  await expect(app.messages).toBeEmpty();
});

test("a wrong Adler-32 is told wherever the bytes are handed over, and in a full check", async ({
  app,
  page,
}) => {
  await app.open(fixture("odd/wrong-adler.ufo"));
  await app.select("docs/a.txt");
  await expect(app.layering).toContainText("Adler-32");
  await app.download(app.button("Download"));
  await expect(app.messages).toContainText("Saved a.txt, but 1 file had a wrong Adler-32");
  await app.export();
  await expect(app.messages).toContainText("Saved selection.ufo, but 1 file");
  await app.button("Add to draft").click();
  await expect(app.messages).toContainText("Copied to the draft, but 1 file");
  await app.view("Check");
  await app.button("Full verify").click();
  await expect(page.getByRole("main")).toContainText("1 file with a wrong Adler-32 checksum (b.bin)");
});

test("a real Kingdoms mod's units are listed, and its menu page is no mistake", async ({ app, page }) => {
  test.skip(!hasSamples, "The real samples are not here.");
  await app.open(join(SAMPLES, "kingdoms"));
  await app.search.fill("guis/*.gui");
  await app.row("battlemenumulti.gui").click();
  await expect(app.preview).toContainText("BattleMenu");
  await app.view("Definitions");
  await page.getByRole("link", { name: "ARABOW (Crusades)" }).click();
  await expect(page.getByRole("region", { name: "Definition", exact: true })).toContainText(
    /wins\s*unitscb\/arabow\.fbi/i,
  );
});

for (const path of ["index.html", "dist/index.html"]) {
  test(`${path}, opened as a file, says how to start the app`, async ({ page }) => {
    await page.goto(pathToFileURL(join(import.meta.dirname, "..", path)).href);
    await expect(page.getByText("npm start")).toBeVisible();
  });
}
