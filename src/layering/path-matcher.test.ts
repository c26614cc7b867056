import { expect, test } from "vitest";
import { globMatcher } from "./glob-matcher.ts";
import { searchMatcher } from "./path-matcher.ts";

const KEYS = ["units/armcom.fbi", "units/old/armcom.fbi", "maps/dune (2).ota", "a\\b.txt", ".hidden"];

test.each([
  ["*.FBI", [0, 1]],
  ["units/*.fbi", [0]],
  ["Units\\**\\*.fbi", [0, 1]],
  ["armcom.fbi", [0, 1]],
  ["dune (2).*", [2]],
  ["*.{ota,txt}", [2, 3]],
  ["[!A]*.*", [2]],
  ["[a]*.fbi", [0, 1]],
  ["arm{com,stump}.fbi", [0, 1]],
  ["armco[lmn].fb?", [0, 1]],
  ["**/old/**", [1]],
  ["*", [0, 1, 2, 3, 4]],
])("the glob %s", (glob, places) => {
  expect(KEYS.filter(globMatcher(glob))).toEqual(places.map((place) => KEYS[place]));
});

test.each([
  ["ARMC", [0, 1]],
  ["units\\ARMCOM.FBI", [0]],
  ['"C:\\Games\\TA\\units\\ARMCOM.FBI"', [0]],
  ["(2)", [2]],
  ["a\\b", [3]],
  ["arm???.fbi", [0, 1]],
])("the search %s", async (query, places) => {
  expect(KEYS.filter(await searchMatcher(query))).toEqual(places.map((place) => KEYS[place]));
});

test("a pattern that could take for ever is refused", () => {
  expect(() => globMatcher("*a".repeat(20))).toThrow(/at most 6/);
});
