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

test.each(["joined", "alone"])("each read keeps its own range of its part, read %s", async (way) => {
  const parts = [
    [1, 2, 3],
    [4, 5, 6, 7],
    [8, 9],
  ].map((values) => ({ size: values.length, values }));
  const read = gatherReads<(typeof parts)[number]>(
    ({ values }) => Promise.resolve(Uint8Array.from(values)),
    (all) =>
      way === "joined"
        ? Promise.resolve(Uint8Array.from(all.flatMap(({ values }) => values)))
        : Promise.reject(new Error("one has gone")),
  );
  const reads = await Promise.all([read(parts[0], 0, 1), read(parts[1], 1, 3), read(parts[2])]);
  expect(reads.map((bytes) => [...bytes])).toEqual([[1], [5, 6], [8, 9]]);
});
