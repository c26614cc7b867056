import { expect, test } from "vitest";
import { escapeMarkdown, showControls } from "./escape.ts";
import { countOf, formatExcess, formatSize, listOf } from "./format.ts";

test("counts", () => {
  expect([0, 1, 999, 1_234_567].map((count) => countOf(count, "file"))).toEqual([
    "0 files",
    "1 file",
    "999 files",
    "1,234,567 files",
  ]);
  expect(countOf(2, "copy", "copies")).toBe("2 copies");
});

test("gives sizes in steps of 1,024", () => {
  expect([0, 1023, 1024, 150 * 1024, 2 ** 32].map(formatSize)).toEqual([
    "0 B",
    "1023 B",
    "1.0 KB",
    "150 KB",
    "4.0 GB",
  ]);
});

test('lists names, and never ends on "1 more"', () => {
  const lists = ["", "a", "ab", "abcd", "abcde"].map((letters) => listOf(Array.from(letters)));
  expect(lists).toEqual(["", "a", "a and b", "a, b, c and d", "a, b, c and 2 more"]);
});

test("keeps names as text in a terminal and in Markdown", () => {
  expect(showControls("é\x1b[2J\n\x9b\u202e")).toBe("é\\x1b[2J\\x0a\\x9b\\u202e");
  expect(escapeMarkdown("a|<b>[c]\n")).toBe("a\\|\\<b\\>\\[c\\]\\\\x0a");
});

test("a size just over a limit is given exactly, and so is the limit", () => {
  expect(formatExcess(2 ** 28 + 1, 2 ** 28)).toEqual(["268,435,457 bytes", "268,435,456 bytes"]);
  expect(formatExcess(2 ** 29, 2 ** 28)).toEqual(["512 MB", "256 MB"]);
});
