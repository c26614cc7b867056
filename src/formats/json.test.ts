import { expect, test } from "vitest";
import * as z from "zod/mini";
import { memorySource } from "../bytes/source.ts";
import { readFingerprint } from "../compare/fingerprint.ts";
import { requireShape, wholeNumber } from "./json.ts";

test.each([["text"], [[-1]], [[0.5]], [[10]], [[1e300]], [[1, 2]], [[]]])(
  "nothing is looked at after the wrong item %j",
  (wrong) => {
    const items = Object.defineProperty([[1], wrong, [1]], 2, { get: () => expect.unreachable() });
    const shape = z.object({ items: z.array(z.tuple([wholeNumber(0, 9)])) });
    expect(() => requireShape(shape, { items }, (cause) => new Error(cause))).toThrow(/^items\.1.* is wrong/);
  },
);

test.each([
  ["0,", 10_000_000, "the limit is 8,000,000"],
  ["{},", 3_000_000, "the limit is 2,500,000"],
  ["[0,0,0],", 1_000_000, "files.0.0 is wrong or missing"],
])("a fingerprint whose files are %j, %i times, is refused", async (item, count, cause) => {
  const head = '"format":"hpi-explorer-fingerprint","version":1,"game":"ta","sources":[]';
  const bytes = new TextEncoder().encode(`{${head},"files":[${item.repeat(count)}0]}`);
  await expect(readFingerprint("a.json", memorySource(bytes))).rejects.toMatchObject({
    path: "a.json",
    reason: expect.stringContaining(cause) as string,
  });
});
