import fc from "fast-check";
import { expect, test } from "vitest";
import { compareText, foldCase } from "../bytes/letter-case.ts";
import { distinct } from "../collections/collections.ts";
import { listFolder } from "../engine/files/folder-listing.ts";
import { plainFile } from "../formats/hapi/pack-files.ts";
import type { KingdomsRule } from "./kingdoms-rules.ts";
import { MergedFiles } from "./merged-files.ts";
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

const mounts = fc
  .array(fc.array(file, { maxLength: 12 }), { maxLength: 5 })
  .map((all) => all.map((files, index) => sourceOf(files, String(index))));
const rules = fc.constantFrom<KingdomsRule | undefined>(undefined, "name", "date");

test("a merge, its tally and its top folder are what going through every file gives", () => {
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
      expect(files.byKey.size).toBe(expected.size);
      expect(files.sorted.map(({ key, copies }) => [key, copies])).toEqual(
        [...expected].sort(([a], [b]) => compareText(a, b)),
      );
      const holders = Array.from(expected.values(), (copies) => distinct(copies.map(({ source }) => source)));
      for (const source of sources)
        expect(files.tally.scores.get(source)).toMatchObject({
          won: holders.filter((all) => all.length > 1 && all[0] === source).length,
          lost: holders.filter((all) => all.indexOf(source) > 0).length,
          unique: holders.filter((all) => all.length === 1 && all[0] === source).length,
        });
      const top = listFolder(files.sorted, "");
      expect([...top.folders, ...top.files].map(({ key }) => key).sort()).toEqual(
        distinct(Array.from(expected.keys(), (key) => key.replace(/\/.*/, "/"))).sort(),
      );
    }),
    { seed: 1997, numRuns: 500 },
  );
});

test("filesystems share their copies, and a merge leaves each source's own as it was", () => {
  fc.assert(
    fc.property(mounts, rules, (sources, rule) => {
      const own = sources.map((source) => new MergedFiles([source]));
      const copiesOf = ({ sorted }: MergedFiles) => sorted.flatMap(({ copies }) => copies);
      const before = own.flatMap(copiesOf);
      const merged = copiesOf(new MergedFiles(sources, rule));
      expect(own.flatMap(copiesOf)).toEqual(before);
      expect([merged.length, merged.every((copy) => before.includes(copy))]).toEqual([before.length, true]);
    }),
    { seed: 1997, numRuns: 200 },
  );
});

test("a filesystem that is made from another is the same as one that is merged anew", () => {
  const steps = mounts.chain((all) =>
    fc.array(fc.oneof(fc.subarray(all), fc.shuffledSubarray(all)), { minLength: 2, maxLength: 4 }),
  );
  const factsOf = ({ sorted, byKey, contested, tally }: MergedFiles) => ({
    paths: sorted.map(({ key, copies, rivalWinner }) => ({
      key,
      copies: copies.map(({ source, file, twin }) => `${source.id} ${source.files.indexOf(file)} ${twin}`),
      rival: rivalWinner?.source.id,
    })),
    isFound: byKey.size === sorted.length && sorted.every((merged) => byKey.get(merged.key) === merged),
    contested: contested.map(({ key }) => key).sort(),
    ...tally,
  });
  fc.assert(
    fc.property(steps, rules, ([first, ...others], rule) => {
      let last = new MergedFiles(first, rule);
      for (const sources of others) {
        const [before, base] = [factsOf(last), last];
        last = new MergedFiles(sources, rule, base);
        expect(factsOf(last)).toEqual({ ...factsOf(new MergedFiles(sources, rule)), isFound: true });
        expect(factsOf(base)).toEqual(before);
      }
    }),
    { seed: 1997, numRuns: 300 },
  );
});
