import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { archiveOf } from "../src/dev/testing/game-folders.ts";
import { expect, test, type App } from "./app.ts";
import { fixture, writeFile, writeFolder, writeZip } from "./files.ts";

const MOD = { "units/a.txt": "A" };

function scratchFiles({ page }: App) {
  return page.evaluate(async () => {
    const names: string[] = [];
    for await (const folder of (await navigator.storage.getDirectory()).values())
      for await (const name of (folder as FileSystemDirectoryHandle).keys()) names.push(name);
    return names.length;
  });
}

test("a mod's archives mount wherever they lie in it", async ({ app }) => {
  await app.open(await writeZip("cool.zip", { "Cool/Cool.ufo": MOD, "Screenshots/a.png": "" }));
  await expect(app.soleArchive).toContainText("Cool.ufo");
  await app.drop(await writeZip("tank.zip", { "Units/Tank.ufo": MOD }));
  await expect(app.mountOrder).toHaveText(["Cool.ufo", "Tank.ufo"]);
  await expect(app.messages).toContainText(
    "Mounted 1 archive from the subfolders of tank.zip: Units/Tank.ufo",
  );
  await app.drop(await writeFolder("Maps", { "isle.ufo": MOD, "dune.ufo": MOD }));
  await expect(app.mountOrder).toHaveText(["dune.ufo", "isle.ufo"]);
});

test("of alternatives one mounts, and a click takes another", async ({ app }) => {
  await app.open(
    await writeZip("ai.zip", {
      "Easy/ai.ufo": { "ai/a.txt": "easy" },
      "Hard/ai.ufo": { "ai/a.txt": "hard" },
    }),
  );
  await app.select("ai/a.txt");
  await expect(app.preview).toContainText("easy");
  await app.button("Use Hard instead", app.messages).click();
  await expect(app.preview).toContainText("hard");
  await app.button("Use this one instead", app.layering).click();
  await expect(app.preview).toContainText("easy");
});

test("what cannot be opened is named, with what to do", async ({ app }) => {
  await app.open(fixture("gog/zeta.ufo"));
  const inner = readFileSync(await writeZip("inner.zip", { "a.ufo": MOD }));
  for (const [name, contents, message] of [
    ["mod.rar", "Rar!", /mod\.rar is a RAR archive.*7-Zip/],
    ["mod.7z", "7z", /mod\.7z is a 7z archive.*7-Zip/],
    ["renamed.zip", "Rar!\x1a\x07", /renamed\.zip: it is a RAR archive, not a zip/],
    ["junk.ufo", "<html>Not found, sorry</html>", /junk\.ufo is not mounted: .*Download it again/],
  ] as const) {
    await app.drop(await writeFile(name, contents));
    await expect(app.messages).toContainText(message);
  }
  await app.drop(await writeZip("outer.zip", { "inner.zip": inner }));
  await expect(app.messages).toContainText(
    /outer\.zip\/inner\.zip is a zip file, and nothing inside it is mounted/,
  );
});

test("a zip is added to the example, as the overlay says", async ({ app }) => {
  await app.openExample();
  await app.drop(await writeZip("mod.zip", { "mine.ufo": MOD }));
  await expect(app.mountOrder).toContainText(["mine.ufo", "totala1.hpi"]);
});

test("Add instead keeps what was added since", async ({ app }) => {
  await app.open(await writeFolder("first", { "a.ufo": MOD }));
  await app.drop(await writeFolder("second", { "b.ufo": MOD }));
  await app.button("Open").click();
  await app.pick(app.button("Add archives…"), await writeFile("c.ufo", MOD));
  await expect(app.mountOrder).toHaveText(["b.ufo", "c.ufo"]);
  await app.button("Add instead").click();
  await expect(app.mountOrder).toHaveText(["a.ufo", "b.ufo", "c.ufo"]);
});

test("a reload that is cancelled halfway loses no mod", async ({ app, page }) => {
  const files = Array.from({ length: 400 }, (_, index) => [`docs/${index}.txt`, "x"]);
  await app.open(await writeFolder("game", { "a.ufo": MOD }));
  await app.drop(await writeZip("mod.zip", { "b.ufo": MOD, ...(Object.fromEntries(files) as object) }));
  await expect(app.mountOrder).toHaveText(["(loose)", "a.ufo", "b.ufo"]);
  // At the first sign that the folder is done and the zip has begun.
  const cancelled = page.evaluate(
    () =>
      new Promise<void>((resolve) =>
        new MutationObserver((_, observer) => {
          if (!document.querySelector(".job")?.textContent.includes("Unzipping")) return;
          document.querySelector<HTMLElement>(".job button")!.click();
          observer.disconnect();
          resolve();
        }).observe(document.body, { subtree: true, childList: true, characterData: true }),
      ),
  );
  await app.button("Reload from disk").click();
  await cancelled;
  await expect(app.button("Cancel")).toHaveCount(0);
  await app.select("units/a.txt");
  await expect(app.sources).toHaveText(["a.ufo", "b.ufo"]);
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
