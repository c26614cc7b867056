import { randomBytes } from "node:crypto";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { encodeText } from "../src/bytes/text.ts";
import { archiveContents } from "../src/dev/testing/archive-contents.ts";
import { archiveOf } from "../src/dev/testing/game-folders.ts";
import { fbi } from "../src/dev/testing/made-games.ts";
import { sha256 } from "../src/dev/testing/samples.ts";
import { crc32 } from "../src/formats/hapi/kernel/checksums.ts";
import { expect, OWN_PAGE, test } from "./app.ts";
import { fixture, textsOf, writeFolder } from "./files.ts";

const FILES = ["kept", "lost"].map((name, index) => ({
  id: String(index + 1),
  path: `${name}.txt`,
  date: 0,
}));

test("a stored draft that has lost a file says so at once, and the rest can be kept", async ({ app }) => {
  await app.store(1, { draft: { name: "old.ufo", files: FILES } });
  await app.start();
  await expect(app.messages).toContainText(/1 file of a stored draft cannot be read.*lost\.txt/);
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
  [{ name: "old.ufo", files: 5 }, 1, "A stored draft cannot be read: its list of files is damaged"],
  [{ name: "new.ufo", files: [] }, 99, "A later release of HPI Explorer stored the draft"],
] as const) {
  test(`it is said at once that: ${cause}`, async ({ app }) => {
    await app.store(version, { draft: record });
    await app.start();
    await expect(app.messages).toContainText(cause);
  });
}

test(
  "persistent storage is asked for once there is a draft, and not before",
  OWN_PAGE,
  async ({ app, page }) => {
    await page.addInitScript(
      "window.asked = 0; StorageManager.prototype.persist = async () => ++window.asked > 0",
    );
    await app.start();
    await app.open(await writeFolder("game", { "a.txt": "" }));
    await app.view("Draft");
    expect(await page.evaluate("asked")).toBe(0);
    await app.button("Start an empty draft").click();
    await expect.poll(() => page.evaluate("asked")).toBe(1);
  },
);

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
  const noise = randomBytes(33 * 1024 * 1024);
  await app.open(await writeFolder("game", { "a.ufo": await archiveOf({ noise }, { method: "stored" }) }));
  await app.select("noise");
  await app.button("Add to draft").click();
  await expect(app.messages).toContainText("its storage is full). Export it");
  await app.view("Draft");
  const { bytes, name } = await app.export();
  expect(sha256((await archiveContents(bytes, name))[0].bytes)).toBe(sha256(noise));
});

const OWN_FOLDERS = {
  units: "myunits",
  weapons: "w",
  gamedata: "g",
  download: "d",
  guis: "u",
  unitpics: "p",
};
const LIMITS = { unitLimit: 600, weaponLimit: 300, checksUnitVersion: false };
const SETTINGS = {
  profile: { id: "ta", name: "My own", game: "ta", revision: "mine", folders: OWN_FOLDERS, ...LIMITS },
  discScan: false,
  rule: "date",
};

test("what format 1 stored opens whole, and mounts in any folder until it is given one", async ({
  app,
  page,
}) => {
  await app.store(1, { draft: { name: "old.ufo", files: [FILES[0]] }, settings: SETTINGS });
  await app.start();
  const mod = await app.export();
  expect([mod.name, await textsOf(mod)]).toEqual(["old.ufo", { "kept.txt": "kept" }]);

  const [one, two] = [await writeFolder("one", { "a.txt": "" }), await writeFolder("two", { "b.txt": "" })];
  for (const folder of [one, two]) {
    await app.start();
    await app.open(folder);
    await expect(app.row("kept.txt")).toBeVisible();
    await expect(app.messages).toContainText("but it belongs to no folder");
  }
  await app.view("Draft");
  await page.getByRole("button", { name: "Drafts" }).click();
  await app.button("Keep it here").click();
  await app.view("Files");
  await app.drop(one);
  await expect(app.row("a.txt")).toBeVisible();
  await expect(app.row("kept.txt")).toBeHidden();
  await app.button("My own").click();
  await expect(page.getByLabel("Scan the disc")).not.toBeChecked();
});

test("what format 2 stored opens whole", async ({ app, page }) => {
  const folder = { id: "example", name: "example" };
  const drafts = [
    { id: "a", title: "Mine", folder, changed: 1, name: "old.ufo", files: [FILES[0]] },
    { id: "b", folder: { id: "x", name: "Elsewhere" }, changed: 2, name: "other.ufo", files: [FILES[0]] },
  ];
  const whatIfs = { off: ["draft"], on: [], names: {} };
  await app.store(2, { drafts: { drafts, mounted: { example: "a" } } }, [
    { ...folder, signature: "", opened: 1, settings: SETTINGS, whatIfs },
  ]);
  await app.start();
  await app.openExample();
  await expect(app.button("My own")).toBeVisible();
  await app.view("Archives");
  await expect(page.getByRole("switch", { name: "old.ufo" })).not.toBeChecked();
  await app.view("Draft");
  await page.getByRole("button", { name: "Drafts" }).click();
  await expect(page.getByRole("listitem", { name: "other.ufo" })).toContainText("1 file · for Elsewhere");
  expect(await textsOf(await app.export())).toEqual({ "kept.txt": "kept" });
});

test("a folder that format 2 knew by its signature gets its draft and the table's filter back", async ({
  app,
  page,
}) => {
  const game = await writeFolder("game", { "a.ufo": "no archive", "units/ANT.fbi": fbi("ANT") });
  utimesSync(join(game, "a.ufo"), 1000, 1000);
  const folder = { id: "x", name: "game" };
  const drafts = [{ id: "a", folder, changed: 1, name: "old.ufo", files: [FILES[0]] }];
  const records = { drafts: { drafts, mounted: { x: "a" } }, table: { "ta:unit": { filter: "ant" } } };
  await app.store(2, records, [
    { ...folder, signature: `1-${crc32(encodeText("a.ufo:10:1000"))}`, opened: 1 },
  ]);
  await app.start();
  await app.open(game);
  await expect(app.row("kept.txt")).toBeVisible();
  await expect(app.messages).toContainText("That is a guess");
  await app.view("Definitions");
  await expect(page.getByLabel("Search definitions")).toHaveValue("ant");
});

for (const [version, rule] of [
  [2, "The newest date wins"],
  [3, "The later name wins"],
] as const) {
  test(`with the rule "name" stored in format ${version}: ${rule}`, async ({ app, page }) => {
    await app.store(version, { settings: { discScan: true, rule: "name" } });
    await app.start();
    await app.open(fixture("kingdoms"));
    await app.button("TA: Kingdoms").click();
    await expect(page.getByLabel(rule)).toBeChecked();
  });
}

test("a profile that format 2 stored gets today's fields, and a preset today's name and limits", async ({
  app,
  page,
}) => {
  const folder = { id: "example", name: "example", signature: "", opened: 1 };
  const folders = { ...OWN_FOLDERS, units: "units" };
  const preset = {
    ...SETTINGS.profile,
    id: "patch",
    name: "Patch 3.9.02",
    revision: "rev31",
    folders,
    weaponLimit: 16_000,
  };
  for (const [profile, name, limits] of [
    [preset, "Patched TA", "16,000 unit types and 256 weapon IDs"],
    [SETTINGS.profile, "My own", "600 unit types and 300 weapon IDs"],
  ] as const) {
    await app.store(2, {}, [{ ...folder, settings: { ...SETTINGS, profile } }]);
    await app.start();
    await app.openExample();
    await app.button(name).click();
    await expect(page.getByText(limits)).toBeVisible();
    await page.getByText("Edit names and limits").click();
    await expect(page.getByLabel("ai folder")).toHaveValue("ai");
  }
});
