import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workspaceOf, type FolderSpec } from "../../dev/testing/game-folders.ts";
import { FIXTURES } from "../../dev/testing/samples.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import { searchText, type SearchStep, type SearchRequest } from "./text-search.ts";
import { lineMatcher } from "./line-matcher.ts";

async function search(spec: FolderSpec, text: string, more: Partial<SearchRequest> = {}) {
  const workspace = await workspaceOf(spec);
  const steps: SearchStep[] = [];
  do steps.push(await searchText(workspace, { text, ...more, start: steps.at(-1)?.next ?? 0 }, INLINE_WORK));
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

test.each<[string, Partial<SearchRequest>, string[]]>([
  ["a.m", {}, ["a.m"]],
  ["ARM", { wholeWord: true }, ["arm", "arm"]],
  ["arm", { wholeWord: true, globs: ["Units\\*.FBI"] }, ["arm"]],
  ["^x=\\d{2,}$", { regex: true }, ["X=12"]],
  ["arm|é", { regex: true, wholeWord: true }, ["arm", "arm"]],
])("%s with %j finds %j", async (text, more, wanted) => {
  const { matches } = await search(
    { "units/a.fbi": "armcom arm\r\nX=12\r\na.m armé", "b.txt": "x=1\n(arm)" },
    text,
    more,
  );
  expect(matches.map(({ match }) => match)).toEqual(wanted);
});

test("a regular expression never backtracks, and what it cannot search is named", async () => {
  const { matches, steps } = await search(
    { "a.txt": `${"a".repeat(5000)}\n${"a".repeat(20_000)}b` },
    "(a*)*b",
    { regex: true },
  );
  expect([matches, steps[0].skipped[0].reason]).toEqual([[], "line 2 is too long for a regular expression"]);
  for (const text of ["(a", "(a)\\1", "a(?=b)", "a{900}b{900}c{900}"])
    await expect(search({}, text, { regex: true })).rejects.toMatchObject({ code: "bad-option" });
});

test("a whole word may end in punctuation", async () => {
  const matcher = await lineMatcher({ text: "ID=", wholeWord: true });
  expect(["ID=77;", "VALID=1;"].map((line) => matcher(line))).toEqual([[0, 3], undefined]);
});

test.each([
  ["units", 2],
  [".FBI", 1],
  ["*.fbi", 1],
  ["C:\\TA\\units\\a.fbi", 1],
  ["nowhere", 0],
])("the file filter %s keeps what the search in Files does", async (fileQuery, total) => {
  const workspace = await workspaceOf({ "a.ufo": { "units/a.fbi": "x", "units/b.txt": "x", "c.txt": "x" } });
  expect(await searchText(workspace, { text: "x", fileQuery, start: 0 }, INLINE_WORK)).toMatchObject({
    total,
  });
});
