import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { archiveOf } from "../src/dev/testing/game-folders.ts";
import { damagedArchive } from "../src/dev/testing/made-games.ts";
import { expect, test } from "./app.ts";
import { fixture, writeFile, writeFolder } from "./files.ts";

const CONTENTS = { "docs/a.txt": "some text" };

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

test("messages cover nothing", async ({ app, page }) => {
  await app.open(fixture("gog"));
  await app.drop(
    ...(await Promise.all([1, 2, 3, 4, 5, 6].map((number) => writeFile(`bad${number}.zip`, "PK junk")))),
  );
  await expect(app.messages.getByRole("alert")).toHaveCount(6);
  const [main, messages] = [
    (await page.getByRole("main").boundingBox())!,
    (await app.messages.boundingBox())!,
  ];
  expect(messages.y).toBeGreaterThanOrEqual(main.y + main.height);
  await app.expectAccessible();
});

for (const path of ["index.html", "dist/index.html"]) {
  test(`${path}, opened as a file, says how to start the app`, async ({ page }) => {
    await page.goto(pathToFileURL(join(import.meta.dirname, "..", path)).href);
    await expect(page.getByText("npm start")).toBeVisible();
  });
}
