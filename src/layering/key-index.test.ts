import fc from "fast-check";
import { expect, test } from "vitest";
import { KeyIndex } from "./key-index.ts";

test("it holds what a Map does, when it is full or empty too", () => {
  const keys = fc.array(fc.string({ unit: fc.constantFrom("a", "b", "/", "€"), maxLength: 4 }), {
    size: "large",
  });
  fc.assert(
    fc.property(keys, keys, (added, asked) => {
      const index = new KeyIndex<{ key: string; order: number }>(new Set(added).size);
      const map = new Map<string, object>();
      for (const [order, key] of added.entries()) {
        expect(index.add({ key, order })).toEqual(map.get(key));
        if (!map.has(key)) map.set(key, { key, order });
      }
      expect([index.size, index.values()]).toEqual([map.size, [...map.values()]]);
      for (const key of asked) expect([index.has(key), index.get(key)]).toEqual([map.has(key), map.get(key)]);
    }),
  );
});

test("it tells apart 300,000 keys, enough for some to share a hash", () => {
  const items = Array.from({ length: 300_000 }, (_, number) => ({ key: `units/${number ** 2}.fbi` }));
  const index = new KeyIndex(items.length);
  expect(items.filter((item) => index.add(item))).toEqual([]);
  expect(items.filter((item) => index.get(item.key) !== item)).toEqual([]);
});
