import { randomBytes } from "node:crypto";
import { archiveContents } from "../src/dev/testing/archive-contents.ts";
import { archiveOf } from "../src/dev/testing/game-folders.ts";
import { sha256 } from "../src/dev/testing/samples.ts";
import { expect, test, type App } from "./app.ts";
import { textsOf, writeFolder } from "./files.ts";

/** Stores a draft's record, with the bytes of only the file "1". */
function store({ page }: App, record: unknown, version = 1) {
  return page.evaluate(
    async ([record, version]) => {
      const request = indexedDB.open("hpi-explorer", version as number);
      await new Promise((resolve) => (request.onsuccess = resolve));
      const transaction = request.result.transaction(["records", "contents"], "readwrite");
      transaction.objectStore("records").put(record, "draft");
      transaction.objectStore("contents").put(new Blob(["kept"]), "1");
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    },
    [record, version],
  );
}

const FILES = ["kept", "lost"].map((name, index) => ({
  id: String(index + 1),
  path: `${name}.txt`,
  date: 0,
}));

test("a stored draft that has lost a file says so at once, and the rest can be kept", async ({ app }) => {
  await store(app, { name: "old.ufo", files: FILES });
  await app.start();
  await expect(app.messages).toContainText(/1 file of the stored draft cannot be read.*lost\.txt/);
  await app.open(await writeFolder("game", { "a.txt": "" }));
  await app.view("Draft");
  await expect(app.page.getByText("Stored draft not readable")).toBeVisible();
  await app.button("Give up what cannot be read").click();
  await expect(app.page.getByText("Draft stored in this browser")).toBeVisible();

  await app.start();
  expect(await textsOf(await app.export())).toEqual({ "kept.txt": "kept" });
  await expect(app.messages).not.toContainText("cannot be read");
});

for (const [record, version, cause] of [
  [{ name: "old.ufo", files: 5 }, 1, "The stored draft cannot be read: its list of files is damaged"],
  [{ name: "new.ufo", files: [] }, 99, "A later release of HPI Explorer stored the draft"],
] as const) {
  test(`it is said at once that: ${cause}`, async ({ app }) => {
    await store(app, record, version);
    await app.start();
    await expect(app.messages).toContainText(cause);
  });
}

test("persistent storage is asked for once there is a draft, and not before", async ({ app, page }) => {
  await page.addInitScript(
    "window.asked = 0; StorageManager.prototype.persist = async () => ++window.asked > 0",
  );
  await app.start();
  await app.open(await writeFolder("game", { "a.txt": "" }));
  await app.view("Draft");
  expect(await page.evaluate("asked")).toBe(0);
  await app.button("Start an empty draft").click();
  await expect.poll(() => page.evaluate("asked")).toBe(1);
});

test("a large draft that storage has no room for is exported all the same", async ({
  app,
  page,
  context,
}) => {
  const session = await context.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", {
    origin: new URL(page.url()).origin,
    quotaSize: 5_000_000,
  });
  await app.start();
  const noise = randomBytes(40 * 1024 * 1024);
  await app.open(await writeFolder("game", { "a.ufo": await archiveOf({ noise }, { method: "stored" }) }));
  await app.select("noise");
  await app.button("Add to draft").click();
  await expect(app.messages).toContainText("its storage is full). Export it");
  await app.view("Draft");
  const { bytes, name } = await app.export();
  expect(sha256((await archiveContents(bytes, name))[0].bytes)).toBe(sha256(noise));
});
