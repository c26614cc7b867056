import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { gatherReads } from "./gathered-reads.ts";

test("reads that are asked for one after another are gathered while the first are under way", async () => {
  let open!: () => void;
  const gate = new Promise<void>((resolve) => (open = resolve));
  const groups: number[] = [];
  async function readAll(parts: { size: number; value: number }[]) {
    groups.push(parts.length);
    await gate;
    return Uint8Array.from(parts, ({ value }) => value);
  }
  const read = gatherReads((part) => readAll([part]), readAll);
  const reads: Promise<Uint8Array>[] = [];
  for (let value = 0; value < 10; value++) {
    reads.push(read({ size: 1, value }));
    await setImmediate();
  }
  open();
  expect((await Promise.all(reads)).map(([value]) => value)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  expect(groups).toEqual([1, 1, 1, 7]);
});
