import { expect, it } from "vitest";
import { encodeText } from "../../bytes/text.ts";
import type { TdfSection } from "./tdf-document.ts";
import { parseTdf } from "./tdf.ts";

const sectionsOf = (text: string) => parseTdf(encodeText(text)).sections;
const pairsOf = ({ fields }: TdfSection) => fields.toArray().map(({ key, value }) => `${key}=${value}`);

it.each(["}}", "}", ""])("keeps each section's fields apart, where the text ends in %j", (end) => {
  const [outer] = sectionsOf(`[A]{a=1;[B]{b=2;a=3;}c=4;[C]{d=5;${end}`);
  expect([outer, ...outer.sections].map(pairsOf)).toEqual([["a=1", "c=4"], ["b=2", "a=3"], ["d=5"]]);
});

it("goes on after a section of 20,000 fields, and after another file", () => {
  const many = Array.from({ length: 20_000 }, (_, index) => `k${index}=${index};`).join("");
  const [outer] = sectionsOf(`[A]{a=1;[B]{${many}}c=4;}`);
  sectionsOf("[X]{x=7;y=8;}");
  expect(pairsOf(outer)).toEqual(["a=1", "c=4"]);
  expect(pairsOf(outer.sections[0]).join(";")).toBe(many.slice(0, -1));
});

it("knows which of a repeated key counts, in an inner section too", () => {
  const [outer] = sectionsOf("[A]{x=0;[B]{a=1;b=2;A=3;a =4;}X=5;}");
  const counting = ({ fields }: TdfSection) => fields.toArray().map((_, index) => fields.isLastOfKey(index));
  expect([outer, outer.sections[0]].map(counting)).toEqual([
    [false, true],
    [false, true, false, true],
  ]);
  expect(["A", "B", "x"].map((key) => outer.sections[0].fields.indexOf(key))).toEqual([3, 1, -1]);
});

it.each([
  ["a=0;", 0],
  ["a=065536;", 65_536],
  ...["a=;", "a=-1;", "a=1.5;", "a=1,000;", "a=1e3;", "a=1 b=2;", "a=1:;"].map(
    (text) => [text, NaN] as const,
  ),
])("reads the digits of %s as %d", (text, number) => {
  expect(sectionsOf(`[A]{${text}}`)[0].fields.digitsAt(0)).toBe(number);
});

it("does not take a key for a longer one that it expected", () => {
  sectionsOf("[A]{first=1;range=2;}");
  expect(pairsOf(sectionsOf("[A]{first=1;range2=3;}")[0])).toEqual(["first=1", "range2=3"]);
  expect(pairsOf(sectionsOf("[A]{first=1;range=2;}")[0])).toEqual(["first=1", "range=2"]);
});
