import { randomBytes } from "node:crypto";
import { archiveOf } from "../src/dev/testing/game-folders.ts";
import { expect, test, type App } from "./app.ts";
import { fixture, writeZip } from "./files.ts";

const MOD = { "units/a.txt": "A" };

function scratchFiles({ page }: App) {
  return page.evaluate(async () => {
    const names: string[] = [];
    for await (const folder of (await navigator.storage.getDirectory()).values())
      for await (const name of (folder as FileSystemDirectoryHandle).keys()) names.push(name);
    return names.length;
  });
}

test("of alternatives one mounts, and a click takes another", async ({ app }) => {
  await app.open(
    await writeZip("ai.zip", {
      "Easy/ai.ufo": { "ai/a.txt": "easy" },
      "Hard/ai.ufo": { "ai/a.txt": "hard" },
    }),
  );
  await app.select("ai/a.txt");
  await expect(app.preview).toContainText("easy");
  await app.button("Use Hard/ai.ufo instead", app.messages).click();
  await expect(app.preview).toContainText("hard");
  await app.button("Use this one instead", app.layering).click();
  await expect(app.preview).toContainText("easy");
});

test("a zip is added to the example, as the overlay says", async ({ app }) => {
  await app.openExample();
  await app.drop(await writeZip("mod.zip", { "mine.ufo": MOD }));
  await expect(app.mountOrder).toContainText(["mine.ufo", "totala1.hpi"]);
});

test("a zip that is replaced leaves scratch storage, be it a disc's or a mod's", async ({ app, page }) => {
  const large = await archiveOf({ noise: randomBytes(33 * 1024 * 1024) }, { method: "stored" });
  const zip = await writeZip("cd.zip", { "cd.hpi": large });
  await app.open(fixture("gog/zeta.ufo"));
  for (let round = 0; round < 2; round++) await app.drop(zip);
  await expect(app.messages).toContainText("took the place");
  await expect.poll(() => scratchFiles(app)).toBe(1);

  await app.button("TA 3.1c").click();
  // A folder chooser can be made to give a single file.
  const input = page.locator("#game-settings input[type=file]");
  await input.evaluate((element) => element.removeAttribute("webkitdirectory"));
  await input.setInputFiles(zip);
  await expect(app.mountOrder).toContainText(["cd.hpi (disc)"]);
  expect(await scratchFiles(app)).toBe(2);
  await app.button("Eject").click();
  await expect.poll(() => scratchFiles(app)).toBe(1);
});
