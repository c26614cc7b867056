import { expect, test } from "vitest";
import { unit, weapon, withBase } from "../../dev/testing/made-games.ts";
import { filesOf, TestPage, zipOf } from "../../dev/testing/test-page.ts";
import { MemoryStorage } from "../../dev/testing/test-platform.ts";
import { acceptFix } from "./checking.ts";
import { addToDraft, changeDraft, discardDraft, startDraftFrom, undoDraft } from "./draft-edits.ts";
import { deleteDraft, startEmptyDraft, switchToDraft } from "./draft-switching.ts";
import { openPicked } from "./live-folders.ts";
import { openFiles } from "./opening.ts";
import { hasUnstoredWork } from "./state.ts";
import { applyTableEdits } from "./table.ts";

const GAME = withBase({
  "a.ufo": weapon("A", 9),
  "b.ufo": { ...weapon("B", 9), ...unit("CAT", { Weapon1: "B" }) },
});
const copyToDraft = ({ model }: TestPage) =>
  addToDraft(model, "copyToDraft", { scope: { kind: "sources", ids: ["game:a.ufo"] } });

const DRAFT_NEWS = {
  "Put 1 file in the draft": copyToDraft,
  "The fix is in the draft": async ({ model }: TestPage) => {
    const request = { choices: {}, chosen: [] };
    await acceptFix(model, await model.call("previewFix", request), request);
  },
  "Changed 1 value": ({ model }: TestPage) =>
    applyTableEdits(model, {
      by: "typing",
      kind: "unit",
      cells: [{ name: "CAT", column: "MaxDamage", value: "5" }],
    }),
  "The draft has its own version": async (page: TestPage) => {
    await page.edit("weapons/A.tdf");
    await copyToDraft(page);
  },
  "This is a new draft": async (page: TestPage) => {
    await page.edit("weapons/A.tdf");
    await startDraftFrom(page.model, "game:b.ufo");
  },
};
const DRAFT_ENDS = {
  "an undo": ({ model }: TestPage) => undoDraft(model, "undo"),
  Discard: ({ model }: TestPage) => discardDraft(model),
  Delete: ({ model, draftId }: TestPage) => deleteDraft(model, draftId),
  Unmount: ({ model }: TestPage) => switchToDraft(model, null),
  "another folder": (page: TestPage) => page.drop("other", { "c.ufo": { c: "" } }),
};

for (const [text, cause] of Object.entries(DRAFT_NEWS))
  test.each(Object.entries(DRAFT_ENDS))(`"${text}" goes with %s`, async (_, end) => {
    const page = await TestPage.with(GAME);
    await cause(page);
    expect(page.messages).toContain(text);
    await end(page);
    expect(page.messages).not.toContain(text);
  });

test("the offer of a draft goes when that draft is deleted", async () => {
  const page = await TestPage.with(GAME);
  await copyToDraft(page);
  const { draftId } = page;
  await page.drop("other", { "c.ufo": { c: "" } });
  expect(page.messages).toContain("[Bring it here]");
  await deleteDraft(page.model, draftId);
  expect(page.messages).not.toContain("[Bring it here]");
});

test("the news of a discarded draft goes when it is restored, although another is still discarded", async () => {
  const page = await TestPage.with(GAME);
  for (let count = 0; count < 2; count++) {
    await startEmptyDraft(page.model);
    await discardDraft(page.model);
  }
  expect(page.messages).toContain("is discarded");
  await undoDraft(page.model, "undo");
  expect(page.messages).toBe("");
});

test("a refusal goes when the other tab has closed", async () => {
  const storage = Object.assign(new MemoryStorage(), { lock: "other-tab" });
  const page = new TestPage(storage);
  expect(await changeDraft(page.model, [])).toBe(false);
  expect(page.messages).toContain("open in another tab");
  storage.onLockChange("held");
  expect(await changeDraft(page.model, [])).toBe(true);
  expect(page.messages).toBe("");
});

test("a draft that could not be stored is warned of in any folder, until it is deleted", async () => {
  const page = await TestPage.with(GAME);
  page.storage.failure = new DOMException("", "QuotaExceededError");
  await copyToDraft(page);
  const { draftId } = page;
  await page.drop("other", { "c.ufo": { c: "" } });
  expect(page.messages).toContain("could not store the draft (its storage is full)");
  expect(hasUnstoredWork(page.model.state)).toBe(true);
  await deleteDraft(page.model, draftId);
  await page.idle();
  expect(page.messages).not.toContain("could not store");
  expect(hasUnstoredWork(page.model.state)).toBe(false);
});

test("a folder's news does not follow into the next", async () => {
  const page = new TestPage();
  await openPicked(page.model, Promise.reject(new Error("cancelled")));
  expect(page.messages).toContain("No folder was chosen");
  await page.drop("game", GAME);
  expect(page.messages).toBe("");
  await page.export();
  expect(page.messages).toContain("Saved game.ufo");
  await openFiles(page.model, await filesOf("other", { "c.ufo": { c: "" } }), "replace");
  expect(page.messages).toBe("");
});

test("every bad zip is named, until it is dropped again or another folder opens", async () => {
  const zips = (...numbers: number[]) =>
    Object.fromEntries(numbers.map((number) => [`bad${number}.zip`, "PK junk"]));
  const page = new TestPage();
  const named = () =>
    page.model.state.messages.filter(({ tone }) => tone === "error").map(({ text }) => text.slice(0, 4));
  await page.drop("", zips(1, 2));
  expect(named()).toEqual(["bad1", "bad2"]);
  await page.drop("game", GAME);
  expect(named()).toEqual([]);

  await page.drop("", zips(1, 2, 3, 4, 5));
  await page.drop("", zips(6));
  expect(named()).toHaveLength(6);
  expect(page.messages).not.toContain("Added");
  await page.drop("", { "bad3.zip": await zipOf({ "new.ufo": { "docs/a.txt": "" } }) });
  expect(named()).toEqual(["bad1", "bad2", "bad4", "bad5", "bad6"]);
});
