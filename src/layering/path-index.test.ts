import fc from "fast-check";
import { expect, test } from "vitest";
import { foldCase } from "../bytes/letter-case.ts";
import { hashOf, PathIndex } from "./path-index.ts";

test("it holds what a Map of folded paths does, when it is full or empty too", () => {
  const unit = fc.constantFrom("a", "A", "z", "Z", "@", "`", "[", "{", "é", "É", "/", "€");
  const paths = fc.array(fc.string({ unit, maxLength: 3 }), { size: "large" });
  fc.assert(
    fc.property(paths, paths, (added, asked) => {
      const keys = added.map(foldCase);
      const index = new PathIndex(new Set(keys).size, (number) => keys[number]);
      const map = new Map<string, number>();
      for (const [number, key] of keys.entries()) {
        expect(index.add(number, hashOf(added[number]))).toBe(map.get(key) ?? -1);
        if (!map.has(key)) map.set(key, number);
      }
      for (const key of [...asked, ...added]) expect(index.find(key)).toBe(map.get(key) ?? -1);
    }),
  );
});

test("it tells apart 300,000 paths, enough for some to share a hash", () => {
  const keys = Array.from({ length: 300_000 }, (_, number) => `units/${number ** 2}.fbi`);
  const index = new PathIndex(keys.length, (number) => keys[number]);
  expect(keys.filter((key, number) => index.add(number, hashOf(key)) >= 0)).toEqual([]);
  expect(keys.filter((key, number) => index.find(key) !== number)).toEqual([]);
});
