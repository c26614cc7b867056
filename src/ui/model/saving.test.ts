import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { specOfFolder } from "../../dev/testing/game-folders.ts";
import { FIXTURES, hasSamples, SAMPLES } from "../../dev/testing/samples.ts";
import { TestPage } from "../../dev/testing/test-page.ts";
import { DRAFT_ID } from "../../layering/source.ts";
import { folderId, ROOT_ID } from "../../layering/tree-ids.ts";
import { followOverview } from "./background.ts";
import { verifyInFull } from "./checking.ts";
import { addToDraft, changeDraft, discardDraft } from "./draft-edits.ts";
import { NO_FILTER } from "./folder.ts";
import { repairArchive } from "./managing.ts";
import { browseSource, changeFilter, revealCopy, showDialog } from "./navigation.ts";
import { download, saveExport } from "./saving.ts";
import { select } from "./selection.ts";

const GOG = specOfFolder(join(FIXTURES, "gog"));
const GAME = {
  "a.ufo": { "docs/a.txt": "A", "docs/b.txt": "B", "units/c.txt": "C", "units/d.txt": "D" },
  "empty.ufo": {},
};
const dropFixture = (path: string) =>
  TestPage.with({ [basename(path)]: readFileSync(join(FIXTURES, path)) }, "");

test.skipIf(!hasSamples)(
  "a folder stays selected through a search, and files that are found are added to it",
  async () => {
    const page = await TestPage.with(specOfFolder(join(SAMPLES, "ta")));
    page.select("weapons/");
    expect(await page.model.call("selectionSummary", { steps: page.model.place.selection })).toMatchObject({
      files: 77,
    });
    changeFilter(page.model, { query: "armcom" });
    for (const path of ["units/armcom.fbi", "scripts/armcom.cob"]) page.select(path, true);
    expect(Object.keys(await (await page.zipSelection()).texts())).toHaveLength(79);
    expect(Object.keys(await page.exportedTexts())).toHaveLength(79);
  },
);

test("all that a filter keeps stays the selection when the filter is cleared", async () => {
  const page = await TestPage.with(GAME);
  changeFilter(page.model, { query: "docs/" });
  select(page.model, [ROOT_ID]);
  changeFilter(page.model, NO_FILTER);
  const { selection: steps, filter } = page.model.place;
  expect(await page.model.call("selectedRows", { steps, filter, open: [], offsets: {} })).toEqual([
    folderId("docs/"),
  ]);
  expect(await page.exportedTexts()).toEqual({ "docs/a.txt": "A", "docs/b.txt": "B" });
});

test("copies that were picked in one source stay that source's", async () => {
  const page = await TestPage.with(GOG);
  changeFilter(page.model, { source: "game:zeta.ufo", query: "docs/" });
  expect(
    await page.model.call("tree", { filter: page.model.place.filter, open: [], offsets: {} }),
  ).toMatchObject({ files: 2 });
  page.select("docs/everywhere.txt");
  page.select("docs/order.txt", true);
  changeFilter(page.model, NO_FILTER);
  const hidden = { sourceName: "zeta.ufo", isWinner: false };
  expect(
    (await page.model.call("selectionSummary", { steps: page.model.place.selection })).copies,
  ).toMatchObject([hidden, hidden]);
  expect(Object.values(await (await page.zipSelection()).texts())).toEqual([
    expect.stringContaining("zeta.ufo"),
    expect.stringContaining("zeta.ufo"),
  ]);
});

test("the hidden copy on screen is what is exported, alone or with more", async () => {
  const page = await TestPage.with(GOG);
  revealCopy(
    page.model,
    (await page.copies("docs/order.txt")).find(({ sourceName }) => sourceName === "_under.ufo")!,
  );
  const hidden = { "docs/order.txt": expect.stringContaining("_under.ufo") as unknown };
  expect(await page.exportedTexts()).toEqual(hidden);
  page.select("docs/late.txt", true);
  expect(await (await page.zipSelection()).texts()).toMatchObject(hidden);
});

test("a selected folder is saved as it is listed, after a switch, a new mod and Back", async () => {
  const page = await TestPage.with({ "a.ufo": { "docs/x.txt": "A" }, "b.ufo": { "docs/x.txt": "B" } });
  const saved = async () => (await page.zipSelection()).texts();
  page.select("docs/");
  expect(await saved()).toEqual({ "docs/x.txt": "A" });
  await page.switchOff("a.ufo");
  expect(await saved()).toEqual({ "docs/x.txt": "B" });
  await page.drop("", { "0.ufo": { "docs/x.txt": "0", "docs/y.txt": "0" } });
  expect(await saved()).toEqual({ "docs/x.txt": "0", "docs/y.txt": "0" });
  page.select("docs/y.txt");
  await page.history.back();
  expect(await saved()).toEqual({ "docs/x.txt": "0", "docs/y.txt": "0" });
});

test("a selection whose files are gone is not what Export starts with", async () => {
  const page = await TestPage.with(GAME);
  await changeDraft(page.model, [{ kind: "put", files: [{ path: "new.txt", contents: new Blob([]) }] }]);
  page.select("new.txt");
  await discardDraft(page.model);
  expect((await page.exportRequest()).scope).toEqual({ kind: "everything" });
});

test("a filter on a source that has gone is cleared", async () => {
  const page = await TestPage.with(GAME);
  await page.edit("docs/a.txt");
  browseSource(page.model, DRAFT_ID);
  await discardDraft(page.model);
  followOverview(page.model, await page.overview())();
  expect(page.model.place.filter).toEqual(NO_FILTER);
});

test("a path or a pattern pasted from the disk is found", async () => {
  const { model } = await TestPage.with(GAME);
  for (const query of ["C:\\TA\\units\\", "C:\\TA\\units\\?.t*", "units/{c,d}.txt"]) {
    const { rows } = await model.call("tree", { filter: { ...NO_FILTER, query }, open: [], offsets: {} });
    expect(rows).toMatchObject([{ name: "units/c.txt" }, { name: "units/d.txt" }]);
  }
});

test("an export's name follows its format", async () => {
  const page = await TestPage.with(GAME);
  const [typed, zip] = [{ name: "mymod.hpi" }, { destination: "folder" } as const];
  expect((await page.exportRequest(typed, zip)).name).toBe("mymod.zip");
  expect((await page.exportRequest(typed, zip, { destination: "v1" })).name).toBe("mymod.hpi");
  expect((await page.export(zip, { name: "other.UFO" })).name).toBe("other.zip");
});

test("an export is named after the folder, or as merged where several archives were dropped", async () => {
  const archives = { "a.ufo": { "units/a.txt": "A" }, "b.ufo": { "units/b.txt": "B" } };
  expect((await (await TestPage.with(archives, "My mod")).export()).name).toBe("My mod.ufo");
  expect((await (await TestPage.with(archives, "")).export()).name).toBe("merged.ufo");
});

test("what was left out is forgotten with the scope", async () => {
  const page = await dropFixture("broken/file-checksum.ufo");
  page.select("good.txt");
  const damaged = await saveExport(page.model, await page.exportRequest({ includes: "everything" }));
  const changes = [{ includes: "everything" as const }, { leaveOut: damaged!.map(({ copy }) => copy.ref) }];
  expect((await page.exportRequest(...changes)).leaveOut).toHaveLength(1);
  expect((await page.exportRequest(...changes, { includes: "selection" })).leaveOut).toEqual([]);
});

test("with a file of the draft selected, Export takes the draft", async () => {
  const page = await TestPage.with(GAME);
  page.select("docs/a.txt");
  await addToDraft(page.model, "copyToDraft", {
    scope: { kind: "selection", steps: page.model.place.selection },
  });
  expect(await page.sourcesOf("docs/a.txt")).toEqual(["0-my-mod.ufo (draft)", "a.ufo"]);
  expect((await page.export()).name).toBe("0-my-mod.ufo");
});

test("a folder is downloaded as a zip, which opens again", async () => {
  const page = await TestPage.with(GOG);
  page.select("units/");
  const { name, bytes, texts } = await page.zipSelection();
  expect(Object.keys(await texts()).sort()).toEqual([
    "Units/ARMCOM.FBI",
    "Units/ARMFARK.FBI",
    "Units/old/ARMOLD.FBI",
  ]);
  expect(await (await TestPage.with({ [name]: bytes }, "")).textOf("units/ARMFARK.FBI")).toContain(
    "UnitName=ARMFARK",
  );
});

test("one click repairs an archive with no trailer, which then mounts", async () => {
  const page = await TestPage.with(
    { "notrailer.hpi": GOG["notrailer.hpi"], "zeta.ufo": GOG["zeta.ufo"] },
    "",
  );
  await repairArchive(page.model, await page.source("notrailer.hpi"));
  const { name, bytes } = await page.lastDownload();
  expect(bytes.subarray(0, -36)).toEqual(GOG["notrailer.hpi"]);
  await page.drop("", { [name]: bytes });
  expect(await page.mountOrder()).toEqual(["zeta.ufo", "notrailer.hpi"]);
});

test("merging keeps a definition's winner, and flattening says that it cannot", async () => {
  const [first, second] = ["[GUN]{ID=1;}", "[GUN]{ID=2;}"];
  const page = await TestPage.with({
    "a.ufo": { "weapons/z.tdf": first },
    "b.ufo": { "weapons/a.tdf": second },
  });
  const { model } = page;
  showDialog(model, { kind: "export", scope: { kind: "sources", ids: ["game:a.ufo", "game:b.ufo"] } });
  expect(Object.values(await page.exportedTexts())).toEqual([first, second]);

  showDialog(model, { kind: "export", scope: { kind: "everything" }, destination: "folder" });
  const { definitionChanges } = await model.call("previewExport", await page.exportRequest());
  expect(definitionChanges.items).toEqual([expect.stringContaining("GUN")]);
  expect(Object.keys(await page.exportedTexts()).sort()).toEqual(["weapons/a.tdf", "weapons/z.tdf"]);

  await download(model, "Report", "saveReport", { format: "md" });
  expect(String((await page.lastDownload()).bytes)).toContain("| a.ufo | ufo | 1 |");
  await download(model, "Report", "saveReport", { format: "json" });
  expect(JSON.parse(String((await page.lastDownload()).bytes))).toMatchObject({ files: 2 });
});

test("a wrong Adler-32 is told wherever the bytes are handed over, and in a full check", async () => {
  const page = await dropFixture("odd/wrong-adler.ufo");
  const { model } = page;
  const [{ ref }] = await page.copies("docs/a.txt");
  page.select("docs/a.txt");
  expect((await model.call("verifyCopies", { refs: [ref] }))[0].checksumWarning).toContain("Adler-32");
  await download(model, "Saving", "saveCopy", { ref });
  expect(page.messages).toContain("Saved a.txt, but 1 file had a wrong Adler-32");
  await page.export();
  expect(page.messages).toContain("Saved selection.ufo, but 1 file");
  await addToDraft(model, "copyToDraft", { scope: { kind: "copies", refs: [ref] } });
  expect(page.messages).toContain("Copied to the draft, but 1 file");
  await verifyInFull(model);
  expect(JSON.stringify(await page.check())).toContain("1 file with a wrong Adler-32 checksum (b.bin)");
});
