import fc from "fast-check";
import picomatch from "picomatch/posix.js";
import { expect, test } from "vitest";
import { baseName } from "../../bytes/paths.ts";
import { plainFile } from "../../formats/hapi/pack-files.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import { globMatcher } from "../../layering/glob-matcher.ts";
import { MergedFiles } from "../../layering/merged-files.ts";
import { searchMatcher, wordOfSearch } from "../../layering/path-matcher.ts";
import type { Source } from "../../layering/source.ts";
import { searchKeys } from "./key-search.ts";

const textOf = (letters: string, maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...Array.from(letters)), minLength: 1, maxLength });
const sourceOf = (id: string, paths: string[]): Source => {
  return {
    id,
    name: id,
    kind: "archive",
    files: paths.map((path) => plainFile({ path, bytes: new Uint8Array() })),
  };
};

test("a search finds what a look at each key would, also after a switch", async () => {
  const paths = (count: number) => fc.array(textOf("abB./é", 5), { minLength: count, maxLength: count });
  let found = 0;
  await fc.assert(
    fc.asyncProperty(
      paths(60),
      paths(5),
      paths(5),
      textOf('aabB.*?/\\{},[]é "', 4),
      async (kept, off, on, query) => {
        const stays = sourceOf("kept", kept);
        const base = new MergedFiles([sourceOf("off", off), stays]);
        const isMatch = await searchMatcher(query, () => false);
        for (const files of [base, new MergedFiles([sourceOf("on", on), stays], undefined, base)]) {
          const wanted = files.sorted.filter(({ key }) => isMatch(key));
          expect(searchKeys(files, wordOfSearch(query), isMatch, INLINE_WORK)).toEqual(wanted);
          if (/^[\w.]+$/.test(query))
            expect(searchKeys(files, wordOfSearch(query), undefined, INLINE_WORK)).toEqual(wanted);
          found += wanted.length;
        }
      },
    ),
    { seed: 1997, numRuns: 500 },
  );
  expect(found).toBeGreaterThan(500);
});

test("a name with stars in it matches what picomatch says", () => {
  fc.assert(
    fc.property(textOf("ab*", 6), textOf("aab/", 7), (glob, key) => {
      fc.pre(!key.endsWith("/"));
      expect(globMatcher(glob)(key)).toBe(picomatch(glob.replace(/\*+/g, "*"))(baseName(key)));
    }),
    { seed: 1997, numRuns: 3000 },
  );
});
