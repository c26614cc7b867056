import { expect, test } from "vitest";
import { archiveOf } from "../../dev/testing/game-folders.ts";
import { TestPage } from "../../dev/testing/test-page.ts";
import { chosenSides, compareSides, sideOptions } from "./comparing.ts";
import { lookInside } from "./opening.ts";
import { changeSettings } from "./settings.ts";

const OLD = { same: "kept", edited: "abc", gone: "" };
const NEW = { SAME: "kept", edited: "abd", fresh: "" };
const CHANGES = { edited: "changed", fresh: "added", gone: "removed" };

async function changesBetween(page: TestPage, ...names: string[]) {
  const { model } = page;
  const [before, after] = await Promise.all(
    names.map(async (name) => `source:${(await page.source(name)).id}`),
  );
  compareSides(model, { before, after });
  const { request } = chosenSides(model.folder, sideOptions(model.folder, await page.overview(), [], false));
  const { files } = await model.call("compare", { ...request!, query: "", count: 10 });
  return Object.fromEntries(files.items.map(({ path, change }) => [path, change]));
}

test.each([
  ["another archive", "v1.ufo", "v1.ufo", undefined],
  ["one that lacks its trailer", "v1.ufo", "v1.ufo", -36],
  ["one in a subfolder", "old/v1.ufo", "old/v1.ufo", undefined],
  ["one that is off on disk", "_hpi-explorer/off/v1.ufo", "v1.ufo", undefined],
])("an archive is compared with %s, whatever their letter case and method", async (_, path, name, end) => {
  const page = await TestPage.with({
    "totala1.hpi": { x: "" },
    [path]: (await archiveOf(OLD)).subarray(0, end),
    "v2.ufo": await archiveOf(NEW, { method: "zlib" }),
  });
  expect(await changesBetween(page, name, "v2.ufo")).toEqual(CHANGES);
  expect(page.model.place.view).toBe("compare");
});

test("an archive of the disc is compared with one inside another, even where the disc is not scanned", async () => {
  const page = await TestPage.with({ "a.ufo": { "v2.ufo": await archiveOf(NEW) }, "b.ufo": {} });
  await page.insertDisc({ "cd.hpi": OLD });
  changeSettings(page.model, { discScan: false });
  await lookInside(page.model, (await page.copies("v2.ufo"))[0]);
  expect(await changesBetween(page, "cd.hpi (disc)", "a.ufo/v2.ufo")).toEqual(CHANGES);
});

test("the loose files are compared with an archive", async () => {
  const page = await TestPage.with({ "ai/a.txt": "loose", "v2.ufo": { "ai/a.txt": "packed" } });
  expect(await changesBetween(page, "(loose)", "v2.ufo")).toEqual({ "ai/a.txt": "changed" });
});
