import { expect, test } from "vitest";
import { decodeText, encodeText } from "../../bytes/text.ts";
import { setTdfField } from "./edit-tdf.ts";

const set = (text: string, key: string, value: string) =>
  decodeText(setTdfField(encodeText(text), ["a"], key, value));

test.each([
  ["[A]{ x = 1 ; // one\r\n}", "X", "[A]{ x = 9 ; // one\r\n}"],
  ["[A]{x=1;\nx=2;}[A]{x=3;}", "x", "[A]{x=1;\nx=9;}[A]{x=3;}"],
  ["[A]{x=;}", "x", "[A]{x=9;}"],
  ["[A]\r\n\t{\r\n\tx=1; // é\r\n\t}", "y", "[A]\r\n\t{\r\n\tx=1; // é\r\n\ty=9;\r\n\t}"],
  ["[A]\n{\n  x = 1;\n  [B]{y=1;}\n}", "y", "[A]\n{\n  x = 1;\n  y = 9;\n  [B]{y=1;}\n}"],
  ["[A]\r{\r}", "y", "[A]\r{\r\ty=9;\r}"],
  ["[A]{x=1;}", "y", "[A]{x=1; y=9;}"],
  ["ï»¿[A]{x=1;/* y=2; */}", "y", "ï»¿[A]{x=1; y=9;/* y=2; */}"],
])("in %j, setting %s changes nothing else", (text, key, wanted) => {
  expect(set(text, key, "9")).toBe(wanted);
});

test.each([
  ["[A]{x=1;}", "x", "1;y=2", /cannot hold ";"/],
  ["[A]{x=1;}", "x", "http://a", /cannot hold "\/\/"/],
  ["[A]{x=1;}", "x", "a\nb", /cannot hold/],
  ["[A]{x=1;}", "x", "Ж", /has no "Ж"/],
  ["[A]{x=1;}", "a=b", "1", /cannot be a key/],
  ["[B]{x=1;}", "x", "1", /no section \[a\]/],
  ["[A]{\nx=1\ny=2;}", "x", "9", /line 2 must be corrected first/],
])("in %j, %s=%j is refused", (text, key, value, cause) => {
  expect(() => set(text, key, value)).toThrow(cause);
});
