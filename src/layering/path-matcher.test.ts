import fc from "fast-check";
import picomatch from "picomatch/posix.js";
import { expect, test } from "vitest";
import { baseName } from "../bytes/paths.ts";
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
  ["***arm.om*", []],
  ["***armcom***", [0, 1]],
  ["{units/**,maps/*}", [0, 1, 2]],
  ["dune ({1..3}).ota", [2]],
  ["arm{com", []],
  ["arm{com}.fbi", []],
  ["[z-a]*", []],
  ["[!z-a]*.ota", [2]],
  ["[]^-]*", []],
])("the glob %s", (glob, places) => {
  expect(KEYS.filter(globMatcher(glob))).toEqual(places.map((place) => KEYS[place]));
});

test.each([
  ["ARMC", [0, 1]],
  ["units\\ARMCOM.FBI", [0]],
  ['"C:\\Games\\TA\\units\\ARMCOM.FBI"', [0]],
  ["C:\\TA\\units\\", [0, 1]],
  ["C:\\TA\\units", [0, 1]],
  ["D:\\Maps\\TA\\units\\armc*.fbi", [0]],
  ["/home/me/ta/units/old/", [1]],
  ["C:\\TA\\*den", [4]],
  ["C:\\TA\\*.fbi", []],
  ["C:\\TA\\nowhere\\", []],
  ["weapons/armcom", []],
  ["units/{armcom,corcom}.fbi", [0]],
  ["units/arm[bc]om.fbi", [0]],
  ["(2)", [2]],
  ["a\\b", [3]],
  ["arm???.fbi", [0, 1]],
])("the search %s", async (query, places) => {
  expect(
    KEYS.filter(await searchMatcher(query, (folder) => KEYS.some((key) => key.startsWith(folder)))),
  ).toEqual(places.map((place) => KEYS[place]));
});

test.each([
  ["*a*a*a*a*a*[b]", "a".repeat(120), false],
  [`${"{a,a}".repeat(30)}[b]`, "a".repeat(31), false],
  ["{a,a}".repeat(30), "a".repeat(30), true],
  [`${"*a".repeat(40)}[a]`, "a".repeat(1000), true],
  [`${"**/".repeat(30)}[b]`, "a/".repeat(60) + "a", false],
])("%s ends at once", (glob, key, matches) => {
  expect(globMatcher(glob)(key)).toBe(matches);
});

test("a pattern that is too deep or too complex is refused", () => {
  expect(() => globMatcher("{".repeat(5000))).toThrow(
    "the depth of a pattern's braces is over the limit of 32",
  );
  expect(() => globMatcher(`*a${"?".repeat(500)}[b]`)).toThrow("too complex");
});

test("agrees with picomatch", () => {
  const name = fc.array(
    fc.constantFrom("a", "b", "x.y", "?", "a*", "*b", "[ab]", "[^a]", "[a-c]", "{a,bb}"),
    { minLength: 1, maxLength: 3 },
  );
  const glob = fc.array(
    fc.oneof(
      fc.constant("**"),
      name.map((parts) => parts.join("").replace(/\*+/g, "*")),
    ),
    { minLength: 1, maxLength: 3 },
  );
  const path = fc.array(fc.stringMatching(/^(a|b|c|x\.y){1,3}$/), { minLength: 1, maxLength: 4 });
  let matched = 0;
  fc.assert(
    fc.property(glob, path, (names, steps) => {
      // With a file's name last: picomatch has "a/**" match a file named "a".
      const [pattern, key] = [["top", ...names, "f"].join("/"), ["top", ...steps, "f"].join("/")];
      const expected = picomatch(pattern, { dot: true })(key);
      matched += Number(expected);
      expect(globMatcher(pattern)(key), `${pattern} on ${key}`).toBe(expected);
    }),
    { seed: 1997, numRuns: 5000 },
  );
  expect(matched).toBeGreaterThan(500);
});

test("a name with stars in it matches what picomatch says", () => {
  const textOf = (letters: string, maxLength: number) =>
    fc.string({ unit: fc.constantFrom(...Array.from(letters)), minLength: 1, maxLength });
  fc.assert(
    fc.property(textOf("ab*", 6), textOf("aab/", 7), (glob, key) => {
      fc.pre(!key.endsWith("/"));
      expect(globMatcher(glob)(key)).toBe(picomatch(glob.replace(/\*+/g, "*"))(baseName(key)));
    }),
    { seed: 1997, numRuns: 3000 },
  );
});
