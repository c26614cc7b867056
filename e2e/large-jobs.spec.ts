import { utimesSync } from "node:fs";
import { archiveContents } from "../src/dev/testing/archive-contents.ts";
import { noise } from "../src/dev/testing/packable-bytes.ts";
import { sha256 } from "../src/dev/testing/samples.ts";
import { expect, test } from "./app.ts";
import { writeFolder } from "./files.ts";

test("a pool thread that dies is replaced", async ({ app, page }) => {
  test.skip((await page.evaluate(() => navigator.hardwareConcurrency)) < 2, "One core has no pool.");
  const map = noise(9_000_000);
  await app.open(await writeFolder("game", { "maps.ufo": { "maps/large.tnt": map } }));
  const threads = () => page.workers().filter((worker) => worker.url().includes("pool-thread"));

  for (let round = 0; round < 2; round++) {
    const [{ bytes }] = await archiveContents((await app.export()).bytes, "export");
    expect(sha256(bytes)).toBe(sha256(map));
    expect(threads()).not.toEqual([]);
    for (const thread of threads()) await thread.evaluate("setTimeout(close)");
    await expect.poll(threads).toEqual([]);
  }
});

test("an export outlives a pool thread that dies with a batch in hand", async ({ app, page }) => {
  test.skip((await page.evaluate(() => navigator.hardwareConcurrency)) < 2, "One core has no pool.");
  const map = noise(9_000_000);
  await app.open(await writeFolder("game", { "maps.ufo": { "maps/large.tnt": map } }));
  const threads = () => page.workers().filter((worker) => worker.url().includes("pool-thread"));
  const undisturbed = await app.export();

  const doomed = threads();
  expect(doomed).not.toEqual([]);
  // It ends just where it would have answered.
  for (const thread of doomed) await thread.evaluate("void (self.postMessage = () => close())");
  expect(sha256((await app.export()).bytes)).toBe(sha256(undisturbed.bytes));
  await expect.poll(() => doomed.every((thread) => threads().includes(thread))).toBe(false);
});

test("Smallest size makes a smaller archive, and is offered only where it can", async ({ app }) => {
  const text = Array.from({ length: 9000 }, (_, line) => `Key${line % 37}=${(line * line) % 1009};`).join(
    "\n",
  );
  await app.open(await writeFolder("game", { "mod.ufo": { "docs/a.txt": text } }));
  const usual = await app.export();

  await app.button("Export").click();
  await app.dialog.getByText("Advanced").click();
  const smallest = app.dialog.getByLabel("Smallest size");
  await smallest.check();
  await app.dialog.getByLabel("Method").selectOption("stored");
  await expect(smallest).toBeHidden();
  await app.dialog.getByLabel("Method").selectOption("lz77");
  const { bytes } = await app.download(app.button("Save", app.dialog));
  expect(bytes.length).toBeLessThan(usual.bytes.length);
  const [file] = await archiveContents(bytes, "export");
  expect(Buffer.from(file.bytes).toString()).toBe(text);
});

test("of files that are read together, the one that has changed is named", async ({ app }) => {
  const folder = await writeFolder("game", {
    "units/a.txt": "one",
    "units/b.txt": "two",
    "units/c.txt": "six",
  });
  await app.open(folder);
  await writeFolder("game", { "units/b.txt": "ten" });
  utimesSync(`${folder}/units/b.txt`, 1e9, 1e9);
  await app.button("Export").click();
  await app.button("Save", app.dialog).click();
  await expect(app.dialog).toContainText(/b\.txt.*it changed on disk/);
  await expect(app.dialog).not.toContainText(/[ac]\.txt/);
});
