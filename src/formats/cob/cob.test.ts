import { expect, it } from "vitest";
import { layOut, paddedText, patched, u32 } from "../../dev/testing/asset-files.ts";
import { parseCob } from "./cob.ts";

const COB = layOut({
  0: [u32(6, 2, 1, 10, 3, 0, 100, 108, 116, 52, 130, 120, 1)],
  100: [u32(7, 0), u32(130, 140), u32(150), u32(160)],
  130: ["Create", "Killed", "base", "roar"].map((name) => paddedText(name, 10)),
});

it("reads scripts, pieces and counts, and sounds from version 6 only", () => {
  const scripts = [
    { name: "Create", start: 7 },
    { name: "Killed", start: 0 },
  ];
  expect(parseCob(COB)).toEqual({
    version: 6,
    scripts,
    pieces: ["base"],
    sounds: ["roar"],
    staticCount: 3,
    code: new Int32Array(12),
    understatedBy: 2,
  });
  expect(parseCob(patched(COB, 0, u32(4))).sounds).toEqual([]);
});

it.each([
  ["scripts; the limit is 4,096", patched(COB, 4, u32(-1))],
  ["the code (400 bytes", patched(COB, 12, u32(100))],
  ['"Create" starts past the end', patched(COB, 100, u32(1000))],
])("refuses a COB: %s", (cause, bytes) => {
  expect(() => parseCob(bytes)).toThrow(cause);
});
