import fc from "fast-check";
import { expect, test } from "vitest";
import { compareText, foldCase } from "../bytes/letter-case.ts";
import { listFolder } from "../engine/files/folder-listing.ts";
import { listTopUnsorted } from "../engine/files/top-listing.ts";
import { plainFile } from "../formats/hapi/pack-files.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { changedPaths } from "../game/changes.ts";
import type { KingdomsRule } from "./kingdoms-rules.ts";
import { MergedFiles } from "./merged-files.ts";
import { tallyOf } from "./source-scores.ts";
import type { Copy, Source } from "./source.ts";

const FOLDERS = ["", "a/", "a/b/", "a.b/", "a0/", "é/"];
const file = fc
  .tuple(
    fc.constantFrom(...FOLDERS, "A/"),
    fc.constantFrom("x", "X", "y", "a", "b.txt"),
    fc.nat(9),
    fc.nat(3),
  )
  .map(([folder, name, size, date]) => ({
    ...plainFile({ path: folder + name, bytes: new Uint8Array(size) }),
    date,
  }));
const sourceOf = (files: Source["files"], name: string): Source => ({
  id: name,
  name,
  kind: "archive",
  files,
});
/** So large that the others are a small part of the whole. */
const FILLER = sourceOf(
  Array.from({ length: 200 }, (_, index) => plainFile({ path: `a/${index}`, bytes: new Uint8Array(1) })),
  "filler",
);

function factsOf(files: MergedFiles) {
  const named = (counts: Map<Source, number>) =>
    Object.fromEntries([...counts].map(([{ id }, count]) => [id, count]));
  return {
    size: files.byKey.size,
    paths: files.sorted.map(({ key, copies, rivalWinner }) => ({
      key,
      isFound: files.byKey.get(key)?.copies[0] === copies[0],
      copies: copies.map(({ source, file, twin }) => `${source.id} ${source.files.indexOf(file)} ${twin}`),
      rival: rivalWinner?.source.id,
    })),
    ...files.tally,
    scores: [...files.tally.scores].map(([{ id }, score]) => ({
      id,
      ...score,
      overrides: named(score.overrides),
      overriddenBy: named(score.overriddenBy),
    })),
    folders: FOLDERS.map((key) => listFolder({ files, matches: files.sorted }, key, INLINE_WORK)).map(
      (listing) => ({ ...listing, files: listing.files.map(({ key, copies }) => ({ key, copies })) }),
    ),
  };
}

test("a filesystem that is made from another is the same as one that is merged anew", () => {
  let shared = 0;
  const mounts = fc
    .array(fc.array(file, { maxLength: 8 }), { minLength: 5, maxLength: 5 })
    .map((all) => all.map((files, index) => sourceOf(files, String(index))))
    .chain((all) =>
      fc.array(fc.oneof(fc.subarray(all), fc.shuffledSubarray(all)), { minLength: 2, maxLength: 4 }),
    );
  fc.assert(
    fc.property(
      mounts,
      fc.constantFrom<KingdomsRule | undefined>(undefined, "name", "date"),
      (steps, rule) => {
        const first = new MergedFiles([...steps[0], FILLER], rule);
        let last = first;
        for (const step of steps.slice(1)) {
          const [before, base] = [factsOf(last), last];
          last = new MergedFiles([...step, FILLER], rule, base);
          const anew = new MergedFiles(last.sources, rule);
          expect(factsOf(last)).toEqual(factsOf(anew));
          expect(factsOf(base)).toEqual(before);
          const pathsTo = (files: MergedFiles) => changedPaths(first, files).map(({ path }) => path);
          expect(pathsTo(last)).toEqual(pathsTo(anew));
          if (last.origin) shared++;
        }
      },
    ),
    { seed: 1997, numRuns: 200 },
  );
  expect(shared).toBeGreaterThan(100);
}, 60_000);

test("a merge, its tally and its top folder are what going through every file gives", () => {
  const mounts = fc
    .array(fc.array(file, { maxLength: 12 }), { maxLength: 5 })
    .map((all) => all.map((files, index) => sourceOf(files, String(index))));
  fc.assert(
    fc.property(mounts, (sources) => {
      const expected = new Map<string, Copy[]>();
      for (const source of sources)
        for (const file of source.files.toReversed()) {
          const above = expected.get(foldCase(file.path)) ?? [];
          const twin = above.filter((copy) => copy.source === source).length;
          expected.set(foldCase(file.path), [...above, { source, file, twin }]);
        }

      const files = new MergedFiles(sources);
      const top = listTopUnsorted(files, INLINE_WORK);
      expect(files.byKey.size).toBe(expected.size);
      expect(files.tally).toEqual(
        tallyOf(
          sources,
          Array.from(expected.values(), (copies) => ({ copies })),
        ),
      );
      expect(files.sorted.map(({ key, copies }) => [key, copies])).toMatchObject(
        [...expected].sort(([a], [b]) => compareText(a, b)),
      );
      expect(top).toEqual(listFolder({ files, matches: files.sorted }, "", INLINE_WORK));
    }),
    { numRuns: 500 },
  );
});
