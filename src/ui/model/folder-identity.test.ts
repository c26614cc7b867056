import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { encodeText } from "../../bytes/text.ts";
import { temporaryFolder } from "../../dev/testing/run-command.ts";
import { filesOf, TestPage } from "../../dev/testing/test-page.ts";
import { handleOf, MemoryStorage } from "../../dev/testing/test-platform.ts";
import { NO_DRAFT } from "../../draft/draft-history.ts";
import { crc32 } from "../../formats/hapi/kernel/checksums.ts";
import { bringDraftHere, startEmptyDraft } from "./draft-switching.ts";
import { canReopen } from "./known-folders.ts";
import { openPicked } from "./live-folders.ts";

const GAME = { "a.ufo": { "docs/a.txt": "first" }, "b.ufo": { "docs/a.txt": "second" }, "ai/own.txt": "1" };
const DRAFT = "0-my-mod.ufo";

async function pageWithDraft(handle?: FileSystemDirectoryHandle) {
  const page = new TestPage();
  await page.drop("game", GAME, handle);
  await page.edit("docs/a.txt");
  return page;
}

/** With the dates that a dropped one has. */
async function folderOnDisk() {
  const folder = join(
    await temporaryFolder(
      Object.fromEntries(Object.entries(GAME).map(([path, each]) => [`game/${path}`, each])),
    ),
    "game",
  );
  for (const path of Object.keys(GAME)) utimesSync(join(folder, path), 1000, 1000);
  return folder;
}

test("a folder that only its files tell gets its draft back, and that is called a guess", async () => {
  const page = await (await pageWithDraft()).reload();
  await page.drop("game", { ...GAME, "savegame/1.sav": "played since" });
  expect(page.draft?.name).toBe(DRAFT);
  expect(page.messages).toMatch(/got the draft 0-my-mod\.ufo back\. That is a guess/);
});

test("a wrong guess is taken back, and from then on the user is asked", async () => {
  const page = await (await pageWithDraft()).reload();
  await page.drop("game", GAME);
  await page.answer("It is another one");
  expect(await page.sourcesOf("docs/a.txt")).toEqual(["a.ufo", "b.ufo"]);
  await page.edit("docs/a.txt", "other ");

  await page.drop("game", GAME);
  expect(page.draft).toBeUndefined();
  expect(page.messages.match(/Is this the game/g)).toHaveLength(2);
  await page.answer("It is the same one");
  expect(await page.textOf("docs/a.txt")).toBe("other first");
  expect(page.messages).not.toContain("Is this");
});

test.each([
  ["another loose file", { "units/more.fbi": "" }],
  ["a loose file of another size", { "ai/own.txt": "12" }],
])("a copy with %s shares no draft, until the user says that it is the same", async (_, more) => {
  const page = await pageWithDraft();
  await page.insertDisc({ "cd.hpi": { x: "" } });
  await page.drop("game", { ...GAME, ...more });
  expect([page.draft, page.model.place.selection]).toEqual([undefined, []]);
  expect(page.messages).toMatch(/Is this the game .* has the draft 0-my-mod\.ufo, a disc and your selection/);

  await page.answer("It is the same one");
  expect(page.model.place.selection).toMatchObject([{ path: "docs/a.txt" }]);
  expect(await page.mountOrder()).toEqual(["(loose)", `${DRAFT} (draft)`, "a.ufo", "b.ufo", "cd.hpi (disc)"]);
  const next = await page.reload();
  await next.drop("game", { ...GAME, ...more });
  expect(next.draft?.name).toBe(DRAFT);
});

test("a served folder and an exact copy that is dropped are two folders, whichever came first", async () => {
  const served = await TestPage.serving(await folderOnDisk());
  await served.edit("docs/a.txt");
  await served.drop("game", GAME);
  expect(served.draft).toBeUndefined();
  expect(served.messages).toContain("Is this the game");
  expect(new Set(served.model.state.knownFolders.map(({ signature }) => signature)).size).toBe(1);
  expect((await served.reload()).draft?.name).toBe(DRAFT);

  const { storage } = await pageWithDraft();
  const second = await TestPage.serving(await folderOnDisk(), [], { storage });
  expect(second.draft).toBeUndefined();
  await second.answer("It is the same one");
  expect((await second.reload()).draft?.name).toBe(DRAFT);
});

test("a remembered folder is known by its handle, and never by its files", async () => {
  const files = await filesOf("game", GAME);
  const [handle, copy] = [handleOf("game", files), handleOf("game", files)];
  const page = await pageWithDraft(handle);
  await page.drop("game", GAME, copy);
  expect(page.draft).toBeUndefined();
  expect(page.messages).toContain("stays with the other game");

  await page.drop("game", GAME);
  expect(page.draft).toBeUndefined();
  expect(page.messages).toContain("Is this the game");

  await page.drop("game", { ...GAME, "ai/own.txt": "changed" }, handle);
  expect(page.draft?.name).toBe(DRAFT);
  expect(page.messages).not.toMatch(/guess|Is this/);
});

test("a folder that is picked to be remembered is not joined to a dropped one by its files", async () => {
  const page = await pageWithDraft();
  await openPicked(page.model, Promise.resolve(handleOf("game", await filesOf("game", GAME))));
  expect(page.draft).toBeUndefined();
  expect(page.messages).toContain("Is this the game");
});

test("a guess does not get the handle until the user agrees to it", async () => {
  const page = await (await pageWithDraft()).reload();
  await page.drop("game", GAME, handleOf("game", await filesOf("game", GAME)));
  expect(page.model.state.knownFolders.filter(canReopen)).toEqual([]);
  await page.answer("It is the same one");
  expect(page.model.state.knownFolders.filter(canReopen)).toHaveLength(1);
});

test.each([
  ["archives", { "a.ufo": "123", "ai/own.txt": "1" }, "a.ufo:3:1000"],
  ["no archive", { "ai/own.txt": "1", "readme.txt": "12" }, "ai/own.txt:1:1000,readme.txt:2:1000"],
])("a signature of format 2 still finds its folder with %s", async (_, spec, lines) => {
  const [storage, folder] = [new MemoryStorage(), { id: "old", name: "game" }];
  storage.folders.set("old", {
    ...folder,
    signature: `${lines.split(",").length}-${crc32(encodeText(lines))}`,
    opened: 1,
  });
  const draft = { name: "old.ufo", files: [] };
  storage.drafts = { drafts: [{ ...NO_DRAFT, id: "d", folder, changed: 1, draft }], mounted: { old: "d" } };
  const page = new TestPage(storage);
  await page.drop("game", spec);
  expect(page.draft).toEqual(draft);

  await page.drop("game", { ...spec, "ai/own.txt": "another copy" });
  expect(page.draft).toBeUndefined();
});

test("a dropped folder's switches and draft come back, and stay out of another of its name", async () => {
  const files = await filesOf("game", GAME);
  const [handle, other] = [handleOf("game", files), handleOf("game", files)];
  let page = await pageWithDraft(handle);
  await page.switchOff("b.ufo");
  page = await page.reload();
  await page.drop("game", GAME, other);
  expect(await page.sourcesOf("docs/a.txt")).toEqual(["a.ufo", "b.ufo"]);
  await page.drop("game", GAME, handle);
  expect(await page.sourcesOf("docs/a.txt")).toEqual([`${DRAFT} (draft)`, "a.ufo"]);
  await page.drop("game", GAME, other);
  expect(await page.sourcesOf("docs/a.txt")).toEqual(["a.ufo", "b.ufo"]);
  await page.answer("Bring it here");
  expect(await page.sourcesOf("docs/a.txt")).toEqual([`${DRAFT} (draft)`, "a.ufo", "b.ufo"]);
});

test("a draft with no folder says so in each folder where it mounts, until it has one", async () => {
  const page = new TestPage();
  await startEmptyDraft(page.model);
  expect(page.messages).toBe("");
  for (const name of ["one", "two", "three"]) {
    await page.drop(name, GAME);
    expect(page.messages.match(/is mounted in \w+, but it belongs to no folder/g)).toEqual([
      `is mounted in ${name}, but it belongs to no folder`,
    ]);
  }
  await page.answer("Unmount it here");
  expect(page.draft).toBeUndefined();
  await page.drop("two", GAME);
  await bringDraftHere(page.model, page.draftId);
  expect(page.messages).not.toContain("belongs to no folder");
  await page.drop("one", GAME);
  expect(page.draft).toBeUndefined();
});
