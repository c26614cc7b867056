import { expect, test } from "vitest";
import { filesOf, TestPage } from "../../dev/testing/test-page.ts";
import {
  addFromDisk,
  addToDraft,
  changeDraft,
  discardDraft,
  renameDraftFile,
  startDraftFrom,
  undoDraft,
} from "./draft-edits.ts";
import {
  deleteDraft,
  duplicateDraft,
  renameDraft,
  restoreDraft,
  startEmptyDraft,
  switchToDraft,
} from "./draft-switching.ts";
import { saveExport } from "./saving.ts";
import { draftTitleOf } from "./state.ts";

const GAME = { "a.ufo": { "docs/a.txt": "A", "docs/b.txt": "B" }, "b.ufo": { "docs/a.txt": "second" } };
const DRAFT = "0-my-mod.ufo";

async function pageWithDraft() {
  const page = await TestPage.with(GAME);
  await page.edit("docs/a.txt", "mine ");
  return page;
}

const pathsOf = ({ draft }: TestPage) => draft?.files.map(({ path }) => path);

test.each([
  ["New draft", ({ model }: TestPage) => startEmptyDraft(model), `${DRAFT} 2`],
  ["Duplicate", ({ model, draftId }: TestPage) => duplicateDraft(model, draftId), `${DRAFT} copy`],
  ["Start a draft", ({ model }: TestPage) => startDraftFrom(model, "game:b.ufo"), "b.ufo"],
])("%s, given twice at once, makes one draft", async (_, command, title) => {
  const page = await pageWithDraft();
  await Promise.all([command(page), command(page)]);
  expect(page.draftTitles).toEqual([DRAFT, title]);
});

test("Delete and Restore, given twice at once, touch nothing else", async () => {
  const page = await pageWithDraft();
  const { model, draftId: first } = page;
  await duplicateDraft(model, first);
  await Promise.all([deleteDraft(model, page.draftId), deleteDraft(model, page.draftId)]);
  expect(page.draftTitles).toEqual([DRAFT]);

  await switchToDraft(model, first);
  await discardDraft(model);
  await Promise.all([restoreDraft(model, first), restoreDraft(model, first)]);
  expect(pathsOf(page)).toEqual(["docs/a.txt"]);
});

test("a draft that holds files is kept when another is started", async () => {
  const page = await pageWithDraft();
  await startDraftFrom(page.model, "game:a.ufo");
  expect(page.messages).toContain(`The last one, ${DRAFT}, is kept in the list.`);
  expect([page.draft?.name, page.model.place.view]).toEqual(["a.ufo", "draft"]);
  expect((await page.copies("docs/b.txt")).at(-1)).toMatchObject({ why: "replaced by the draft" });
});

test("where a new draft cannot be started, the last one stays mounted", async () => {
  const page = await pageWithDraft();
  await startDraftFrom(page.model, "game:gone.ufo");
  expect(page.messages).toContain("no longer open");
  expect(await page.textOf("docs/a.txt")).toBe("mine A");
});

test("a draft that was switched off comes back on when it changes", async () => {
  const page = await pageWithDraft();
  await page.switchOff(`${DRAFT} (draft)`);
  expect(await page.sourcesOf("docs/a.txt")).toEqual(["a.ufo", "b.ufo"]);
  await page.edit("docs/a.txt", "more ");
  expect(await page.sourcesOf("docs/a.txt")).toEqual([`${DRAFT} (draft)`, "a.ufo", "b.ufo"]);
  expect(await page.textOf("docs/a.txt")).toBe("more mine A");
});

test("a second draft gets a title of its own, which messages use", async () => {
  const page = await pageWithDraft();
  await startEmptyDraft(page.model);
  expect(draftTitleOf(page.model.state)).toBe(`${DRAFT} 2`);
  await renameDraft(page.model, page.draftId, "Planes");
  await addFromDisk(page.model, await filesOf("", { "b.txt": "B" }), {});
  expect(page.messages).toContain("Put 1 file in the draft Planes.");
  await page.idle();
  expect(page.model.state.draftStorage).toBe("saved");
  expect(draftTitleOf((await page.reload()).model.state)).toBe("Planes");
});

test("each draft keeps its own undo steps, and its editor does not go on in the next", async () => {
  const page = await pageWithDraft();
  const { model, draftId: first } = page;
  await startEmptyDraft(model);
  expect(model.place.focus).toBeUndefined();
  await page.edit("docs/b.txt");
  await switchToDraft(model, first);
  await undoDraft(model, "undo");
  expect(await page.textOf("docs/a.txt")).toBe("A");
  await undoDraft(model, "redo");
  expect(pathsOf(page)).toEqual(["docs/a.txt"]);
});

test("a discarded draft is restored after another has been shown", async () => {
  const page = await pageWithDraft();
  const { model, draftId: first } = page;
  await discardDraft(model);
  const release = page.worker.hold("undoDraft");
  const commands = [restoreDraft(model, first), startEmptyDraft(model)];
  release();
  await Promise.all(commands);
  expect([pathsOf(page), page.draftTitles.length]).toEqual([[], 2]);

  const second = page.draftId;
  await discardDraft(model);
  await switchToDraft(model, first);
  expect(pathsOf(page)).toEqual(["docs/a.txt"]);
  await discardDraft(model);
  await restoreDraft(model, second);
  expect(pathsOf(page)).toEqual([]);
  await restoreDraft(model, first);
  expect(pathsOf(page)).toEqual(["docs/a.txt"]);
});

test("a discarded draft is restored after the next edit has started another", async () => {
  const page = await pageWithDraft();
  const { model, draftId: first } = page;
  await discardDraft(model);
  await page.edit("docs/b.txt");
  const second = page.draftId;
  await restoreDraft(model, first);
  expect(pathsOf(page)).toEqual(["docs/a.txt"]);
  await switchToDraft(model, second);
  expect(pathsOf(page)).toEqual(["docs/b.txt"]);
});

test("an editor follows its file to a new name, also where Back leads to it, and closes with its file", async () => {
  const page = await pageWithDraft();
  const { model } = page;
  await page.idle();
  model.go({ view: "draft" });
  await renameDraftFile(model, page.draft!.files[0], "ai/new.txt");
  const editing = {
    focus: { kind: "edit", copy: { path: "ai/new.txt" } },
    selection: [{ path: "ai/new.txt" }],
  };
  expect(model.place).toMatchObject({ ...editing, view: "draft" });
  await page.history.back();
  expect(model.place).toMatchObject({ ...editing, view: "files" });
  await page.edit("ai/new.txt", "//");
  expect(await page.exportedTexts()).toEqual({ "ai/new.txt": "//mine A" });

  await changeDraft(model, [{ kind: "remove", ids: [page.draft!.files[0].id] }]);
  expect(model.place.focus).toBeUndefined();
});

test("Add to draft asks before it replaces an edit", async () => {
  const page = await pageWithDraft();
  await addToDraft(page.model, "copyToDraft", { scope: { kind: "sources", ids: ["game:b.ufo"] } });
  expect(page.messages).toContain("The draft has its own version of docs/a.txt");
  expect(await page.textOf("docs/a.txt")).toBe("mine A");
  await page.answer("Replace the draft's");
  expect(page.messages).toContain("replacing 1 file");
  expect(await page.textOf("docs/a.txt")).toBe("second");
});

test("an export waits for the edits that were made before it", async () => {
  const page = await pageWithDraft();
  const request = await page.exportRequest();
  const release = page.worker.hold("changeDraft");
  const work = [
    renameDraftFile(page.model, page.draft!.files[0], "docs/new.txt"),
    saveExport(page.model, request),
  ];
  setImmediate(release);
  await Promise.all(work);
  expect(await (await page.lastDownload()).texts()).toEqual({ "docs/new.txt": "mine A" });
});

test("a change that is given while the stored drafts load waits for them", async () => {
  const { storage } = await (await pageWithDraft()).reload();
  const page = new TestPage(storage);
  await changeDraft(page.model, [{ kind: "setName", name: "early.ufo" }]);
  expect([page.draftTitles, pathsOf(page)]).toEqual([["early.ufo"], ["docs/a.txt"]]);
});

test("a change that a dying worker left unanswered is made once", async () => {
  const page = await pageWithDraft();
  await page.edit("docs/b.txt");
  const release = page.worker.hold("undoDraft");
  const undoing = undoDraft(page.model, "undo");
  await expect.poll(() => page.worker.callsUnderWay).toBe(1);
  page.worker.kill();
  release();
  await undoing;
  expect(await page.exportedTexts({ includes: "draft" })).toEqual({ "docs/a.txt": "mine A" });
});
