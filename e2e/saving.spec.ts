import { unzipSync } from "fflate";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { archiveContents } from "../src/dev/testing/archive-contents.ts";
import { archiveOf } from "../src/dev/testing/game-folders.ts";
import { sha256 } from "../src/dev/testing/samples.ts";
import { expect, test } from "./app.ts";
import { fixture, textsOf, writeFolder } from "./files.ts";

test("the winner or a hidden copy is downloaded", async ({ app }) => {
  await app.open(fixture("gog"));
  await app.select("docs/order.txt");
  expect(String((await app.download(app.button("Download"))).bytes)).toContain("AFark.ufo");
  await app.layering.getByRole("link", { name: /_under\.ufo hidden/ }).click();
  await expect(app.preview).toContainText("hidden copy");
  expect(String((await app.download(app.button("Download"))).bytes)).toContain("_under.ufo");
});

test("a plain mod folder is packed, without its programs", async ({ app }) => {
  await app.open(await writeFolder("My mod", { "units/A.FBI": "unit", "setup.exe": "MZ" }));
  await app.button("Export").click();
  await expect(app.dialog).toContainText("1 file left out: setup.exe");
  const mod = await app.download(app.button("Save", app.dialog));
  expect(mod.name).toBe("My mod.ufo");
  expect(await textsOf(mod)).toEqual({ "units/A.FBI": "unit" });
  expect(mod.bytes.readUInt32LE(12)).toBe(0xbf);
  expect(mod.bytes.toString("latin1")).toMatch(/Copyright \d{4} Cavedog Entertainment$/);
});

test("the dialog warns of base-game files, and converts to version 2", async ({ app }) => {
  await app.open(fixture("gog/totala1.hpi"));
  await app.button("Export").click();
  await expect(app.dialog).toContainText("of the base game");
  await app.dialog.getByText("Advanced").click();
  await app.dialog.getByLabel("Format").selectOption("v2");
  await expect(app.dialog).toContainText("TA 3.1c would not mount it");
  const converted = await app.download(app.button("Save", app.dialog));
  expect(converted.bytes.readUInt32LE(4)).toBe(0x20000);
  const original = { name: "totala1.hpi", bytes: readFileSync(fixture("gog/totala1.hpi")) };
  expect(await textsOf(converted)).toEqual(await textsOf(original));
});

test("a damaged file stops an export or a zip until it is left out", async ({ app }) => {
  await app.open(fixture("broken/file-checksum.ufo"));
  await app.button("Export").click();
  await app.button("Save", app.dialog).click();
  await expect(app.dialog.getByRole("alert")).toContainText("file-checksum.ufo: bad.txt: ");
  await app.button("Leave it out").click();
  expect(Object.keys(await textsOf(await app.download(app.button("Save", app.dialog))))).toEqual([
    "good.txt",
  ]);

  await app.page.getByRole("searchbox").fill("*.txt");
  await app.button("Select all").click();
  await app.button("Download .zip").click();
  const zip = await app.download(app.button("Leave out and zip the rest"));
  expect(Object.keys(unzipSync(zip.bytes))).toEqual(["good.txt"]);
});

test("an export too large for memory can be cancelled, and then saved whole", async ({ app, page }) => {
  const noise = randomBytes(40 * 1024 * 1024);
  await app.open(await writeFolder("big", { "a.ufo": await archiveOf({ noise }, { method: "stored" }) }));
  const downloads: string[] = [];
  page.on("download", (download) => downloads.push(download.suggestedFilename()));

  await app.button("Export").click();
  await app.button("Save", app.dialog).click();
  await expect(app.dialog.getByRole("progressbar")).toBeVisible();
  await app.button("Cancel", app.dialog).click();
  await app.dialog.getByLabel("Name").fill("second.ufo");
  const saved = await app.download(app.button("Save", app.dialog));

  expect(downloads).toEqual(["second.ufo"]);
  const [file] = await archiveContents(saved.bytes, saved.name);
  expect(sha256(file.bytes)).toBe(sha256(noise));
});
