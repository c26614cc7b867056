// A drop of so many loose files that the tree comes before their sizes do.
import type { Page } from "@playwright/test";
import { MANY_FILES } from "../src/layering/game-root.ts";
import { expect, test } from "./app.ts";
import { textsOf, writeFolder } from "./files.ts";

const FILLER = Object.fromEntries(
  Array.from({ length: MANY_FILES }, (_, index) => [`docs/${index}.txt`, ".."]),
);
/** Comparing the copies of these needs more files than are opened one by one. */
const COPIES = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`copies/${index}.txt`, ".."]));
const LOOSE = {
  ...FILLER,
  ...COPIES,
  "units/same.txt": "alike",
  "units/other.txt": "loose text",
  "units/empty.txt": "",
};
const GAME = {
  ...LOOSE,
  "mod.ufo": { ...COPIES, "units/same.txt": "alike", "units/other.txt": "packed one" },
};

// They share one folder, which takes longer to write than a test does to run.
test.describe.configure({ mode: "default" });
let game: string;
test.beforeAll(async () => {
  game = await writeFolder("game", GAME);
});

/** The browser hands over no file of `docs` until the function that this gives is called. */
async function holdBack(page: Page) {
  const release = await page.evaluateHandle(() => {
    let open = () => {};
    const opened = new Promise<void>((resolve) => (open = resolve));
    addEventListener(
      "drop",
      ({ dataTransfer }) =>
        (dataTransfer!.items[0].webkitGetAsEntry() as FileSystemDirectoryEntry).getFile(
          "mod.ufo",
          {},
          (entry) => {
            const prototype = Object.getPrototypeOf(entry) as { file: FileSystemFileEntry["file"] };
            const { file } = prototype;
            prototype.file = function (this: FileSystemFileEntry, ...callbacks) {
              if (this.fullPath.includes("/docs/")) void opened.then(() => file.apply(this, callbacks));
              else file.apply(this, callbacks);
            };
          },
        ),
      { capture: true, once: true },
    );
    return open;
  });
  return () => release.evaluate((open) => open());
}

test("it can be browsed and previewed at once, and whatever needs every file waits for them, also across the worker's death", async ({
  app,
  page,
}) => {
  const release = await holdBack(page);
  await app.open(game);
  const status = page.locator(".status-bar");
  await expect(status).toContainText("5,053 files · reading their sizes…");
  await expect(app.row(/^docs/).locator(".tree-size")).toHaveText("…");

  await app.select("units/other.txt");
  await expect(app.sources).toHaveText(["(loose)", "mod.ufo"]);
  await expect(app.preview).toContainText("loose text");
  expect((await app.download(app.button("Download"))).bytes.toString()).toBe("loose text");

  await app.search.fill("");
  await page.getByLabel("Show").selectOption("overrides");
  await expect(page.locator(".tree-box")).toContainText("Opening files");
  await page
    .workers()
    .find((worker) => worker.url().includes("engine-worker"))!
    .evaluate("setTimeout(close)");
  await expect(app.messages).toContainText("has been restarted");
  await app.button("Export").click();
  await release();
  await app.dialog.getByLabel("Everything").check();
  expect(await textsOf(await app.download(app.button("Save", app.dialog)))).toEqual(LOOSE);
  await expect(page.locator(".tree-foot")).toContainText("1 file");
  await release();
  await expect(status).toContainText("5,053 files · 9.9 KB");
  await page.getByLabel("Show").selectOption("all");
  await expect(app.row(/^docs/).locator(".tree-size")).toHaveText("9.8 KB");
});

test("another drop does not wait for it", async ({ app, page }) => {
  await holdBack(page);
  await app.open(game);
  await expect(page.locator(".status-bar")).toContainText("reading their sizes");
  await app.drop(await writeFolder("small", { "units/a.txt": "small" }));
  await expect(page.locator(".status-bar")).toContainText("1 file · 5 B");
  expect(await textsOf(await app.export())).toEqual({ "units/a.txt": "small" });
});
