import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workspaceOf, type FolderSpec } from "../../dev/testing/game-folders.ts";
import { FIXTURES } from "../../dev/testing/samples.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import { searchText, type SearchStep } from "./text-search.ts";

async function search(spec: FolderSpec, text: string) {
  const workspace = await workspaceOf(spec);
  const steps: SearchStep[] = [];
  do steps.push(await searchText(workspace, { text, start: steps.at(-1)?.next ?? 0 }, INLINE_WORK));
  while (steps.at(-1)!.next < steps[0].total);
  return { steps, matches: steps.flatMap((step) => step.matches) };
}

test.each(["\r\n", "\n", "\r"])("lines ending in %j are counted alike, and case is ignored", async (end) => {
  const { matches } = await search({ "units/a.fbi": ["one", "", "\tName=Café €5;"].join(end) }, "CAFÉ €");
  expect(matches).toMatchObject([{ line: 3, before: "Name=", match: "Café €", after: "5;" }]);
});

test("only winning text files are searched", async () => {
  const { matches } = await search(
    { "a.ufo": { "x.tdf": "new", "y.gaf": "old" }, "b.ufo": { "x.tdf": "old", "z.tdf": "old" } },
    "old",
  );
  expect(matches.map(({ copy }) => copy.path)).toEqual(["z.tdf"]);
});

test("results come in steps, and miss no file", async () => {
  const files = Array.from({ length: 1200 }, (_, index) => [`${index}.txt`, "needle"] as const);
  const { steps, matches } = await search(Object.fromEntries(files), "needle");
  expect(steps.length).toBeGreaterThan(1);
  expect(matches.map(({ copy }) => copy.path).sort()).toEqual(files.map(([path]) => path).sort());
});

test("a damaged file and one with too many matches are named", async () => {
  const damaged = readFileSync(join(FIXTURES, "broken/file-checksum.ufo"));
  const { steps } = await search({ "a.ufo": damaged, "many.txt": "zzz\n".repeat(101) }, "zzz");
  expect(steps[0].skipped.map(({ copy }) => copy.path)).toEqual(["many.txt", "bad.txt"]);
});
