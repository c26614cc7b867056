import { expect, test } from "vitest";
import { cobOf } from "../../dev/testing/asset-files.ts";
import { TestPage } from "../../dev/testing/test-page.ts";
import { undoDraft } from "./draft-edits.ts";
import { deleteDraft, startEmptyDraft, switchToDraft } from "./draft-switching.ts";
import { reveal } from "./navigation.ts";
import { draftRef } from "./selection.ts";
import { hasUnstoredWork } from "./state.ts";
import { compileScript, sourceOfCob, uncompiledPaths } from "./typed-scripts.ts";

const PATH = "scripts/sign.cob";
const create = (body: string) => `Create()\n{\n\t${body}\n}\n`;
const GAME = { "a.ufo": { [PATH]: cobOf(create("")) }, "b.ufo": { x: "" } };

/** Gives the text that the editor starts with. */
async function openEditor(page: TestPage) {
  const [copy] = await page.copies(PATH);
  reveal(page.model, PATH, { kind: "edit", copy });
  return sourceOfCob(page.model, copy);
}

async function type(page: TestPage, body: string) {
  await compileScript(page.model, (await page.copies(PATH))[0], create(body), "group");
}

test("what is typed for a COB stays with its draft", async () => {
  const page = await TestPage.with(GAME);
  await openEditor(page);
  await type(page, "sleep 1; // mine");
  expect(await page.sourcesOf(PATH)).toEqual(["0-my-mod.ufo (draft)", "a.ufo"]);
  await type(page, "sleep 1; // mine\nsleep x");
  expect([uncompiledPaths(page.model.state), page.messages]).toEqual([[PATH], ""]);

  await startEmptyDraft(page.model);
  const second = page.draftId;
  expect(await openEditor(page)).not.toContain("// mine");
  await type(page, "sleep 2; // other");
  expect(uncompiledPaths(page.model.state)).toEqual([]);

  expect(page.messages).toContain("edit that file in the draft 0-my-mod.ufo.");
  await page.answer("Show the file");
  expect((await page.model.call("scriptSource", { ref: draftRef(PATH) })).text).toContain("sleep 1;");
  expect(await openEditor(page)).toMatch(/sleep 1; \/\/ mine\s*sleep x/);
  await switchToDraft(page.model, second);
  expect(await openEditor(page)).toContain("sleep 2; // other");
});

test("text that has never compiled stays with its folder", async () => {
  const page = await TestPage.with(GAME);
  await openEditor(page);
  await type(page, "sleep x");
  await page.drop("other", GAME);
  expect(page.messages).toMatch(/Your text of scripts\/sign\.cob does not compile.* of game\./);
  expect(await openEditor(page)).not.toContain("sleep x");
  await page.drop("game", GAME);
  await page.answer("Show the file");
  expect(await openEditor(page)).toContain("sleep x");
  expect(page.messages).not.toContain("Your text");
});

test("the text of a COB that is undone is not offered again", async () => {
  const page = await TestPage.with(GAME);
  await type(page, "sleep 1; // mine");
  await undoDraft(page.model, "undo");
  expect(await openEditor(page)).not.toContain("sleep 1");
});

test("a deleted draft takes its text and its warning with it", async () => {
  const page = await TestPage.with(GAME);
  for (const body of ["sleep 1;", "sleep x"]) await type(page, body);
  expect(page.messages).toContain("does not compile");
  await deleteDraft(page.model, page.draftId);
  await page.idle();
  expect([page.messages, hasUnstoredWork(page.model.state)]).toEqual(["", false]);
});
