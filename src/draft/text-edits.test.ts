import { Text } from "@codemirror/state";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText, encodeText } from "../bytes/text.ts";
import { applyTextEdits } from "./text-edits.ts";

const edited = (text: string, from: number, to: number, insert: string) =>
  decodeText(applyTextEdits(encodeText(text), [{ from, to, insert }]));

test("an edit keeps mixed line ends", () => {
  expect(edited("a\r\nb\nc=1;\rd\r\n", 6, 7, "25")).toBe("a\r\nb\nc=25;\rd\r\n");
});

test("every byte that was not edited stays, those that the code page leaves unnamed too", () => {
  const original = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  expect([...applyTextEdits(original, [{ from: 0, to: 1, insert: "€" }])]).toEqual([
    0x80,
    ...original.slice(1),
  ]);
});

test.each([
  ["a\nb\nc\r\n", "\na\nb\nc\r\n"],
  ["a\r\nb\r\nc\n", "\r\na\r\nb\r\nc\n"],
  ["a", "\r\na"],
])("a new line in %j ends as most of its lines do", (text, result) => {
  expect(edited(text, 0, 0, "\n")).toBe(result);
});

test("the bytes always read as the editor shows them", () => {
  const asShown = (text: string) => Text.of(text.split(/\r\n?|\n/));
  const textOf = (...parts: string[]) => fc.string({ unit: fc.constantFrom(...parts), maxLength: 12 });
  fc.assert(
    fc.property(textOf("a", "é", "\r", "\n"), fc.nat(), fc.nat(), textOf("b", "\n"), (text, a, b, insert) => {
      const shown = asShown(text);
      const [from, to] = [a, b].map((at) => at % (shown.length + 1)).sort((x, y) => x - y);
      const wanted = shown.replace(from, to, asShown(insert)).toString();
      expect(asShown(edited(text, from, to, insert)).toString()).toBe(wanted);
    }),
    { seed: 1997, numRuns: 2000 },
  );
});
