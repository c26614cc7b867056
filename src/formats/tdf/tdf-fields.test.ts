import { expect, it } from "vitest";
import { encodeText } from "../../bytes/text.ts";
import { fieldValue, winningFields, type TdfSection } from "./tdf-document.ts";
import { parseTdf } from "./tdf.ts";

const sectionsOf = (text: string) => parseTdf(encodeText(text)).sections;
const pairsOf = ({ fields }: TdfSection) => fields.map(({ key, value }) => `${key}=${value}`);

it.each(["}}", "}", ""])("keeps each section's fields apart, where the text ends in %j", (end) => {
  const [outer] = sectionsOf(`[A]{a=1;[B]{b=2;a=3;}c=4;[C]{d=5;${end}`);
  expect([outer, ...outer.sections].map(pairsOf)).toEqual([["a=1", "c=4"], ["b=2", "a=3"], ["d=5"]]);
});

it("goes on after a section of 20,000 fields", () => {
  const many = Array.from({ length: 20_000 }, (_, index) => `k${index}=${index};`).join("");
  const [outer] = sectionsOf(`[A]{a=1;[B]{${many}}c=4;}`);
  expect(pairsOf(outer)).toEqual(["a=1", "c=4"]);
  expect(pairsOf(outer.sections[0]).join(";")).toBe(many.slice(0, -1));
});

it("knows which of a repeated key counts, in an inner section too", () => {
  const [outer] = sectionsOf("[A]{x=0;[B]{a=1;b=2;A=3;a =4;}X=5;}");
  const winners = (section: TdfSection) =>
    Array.from(winningFields(section), ([key, { value }]) => key + value);
  expect([outer, outer.sections[0]].map(winners)).toEqual([["x5"], ["b2", "a4"]]);
  expect(["A", "B", "x"].map((key) => fieldValue(outer.sections[0], key))).toEqual(["4", "2", undefined]);
});
