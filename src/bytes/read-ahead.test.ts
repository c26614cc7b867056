import fc from "fast-check";
import { expect, test } from "vitest";
import { sparseSource } from "../dev/testing/made-archives.ts";
import { noise } from "../dev/testing/packable-bytes.ts";
import { MAX_READ_AHEAD_BYTES, readAhead } from "./read-ahead.ts";
import { failingSource, memorySource, sourceChanged } from "./source.ts";

const BYTES = noise(2 * MAX_READ_AHEAD_BYTES + 5);

test("reads of any place and length, side by side, give their own bytes", async () => {
  const range = fc.tuple(fc.nat(BYTES.length), fc.oneof(fc.nat(100), fc.nat(2_000_000)));
  await fc.assert(
    fc.asyncProperty(fc.array(range, { minLength: 20, maxLength: 40 }), async (ranges) => {
      const source = readAhead(memorySource(BYTES), 1024 * 1024);
      const wanted = ranges.map(([offset, length]) => BYTES.subarray(offset, offset + length));
      const read = await Promise.all(
        wanted.map(({ length }, index) => source.read(ranges[index][0], length)),
      );
      expect(read.findIndex((bytes, index) => Buffer.compare(bytes, wanted[index]) !== 0)).toBe(-1);
    }),
    { seed: 1997, numRuns: 20 },
  );
});

test("neighbours share a read, and old blocks are let go", async () => {
  const counted = sparseSource(BYTES.length, { 0: BYTES });
  const source = readAhead(counted, 65_536);
  await Promise.all([0, 100, 65_530, 70_000].map((offset) => source.read(offset, 10)));
  expect(counted.reads).toBe(2);
  for (let offset = 0; offset <= MAX_READ_AHEAD_BYTES; offset += 65_536) await source.read(offset, 1);
  counted.reads = 0;
  await source.read(0, 1);
  expect(counted.reads).toBe(1);
});

test("a failure reaches its reader, even of nothing, and does not stop the next", async () => {
  await expect(readAhead(failingSource(sourceChanged())).read(0, 0)).rejects.toThrow("changed on disk");
  let calls = 0;
  const source = readAhead({
    size: 3,
    read: () => (calls++ === 0 ? Promise.reject(sourceChanged()) : Promise.resolve(Uint8Array.of(1, 2, 3))),
  });
  await expect(source.read(0, 1)).rejects.toThrow("changed on disk");
  expect(await source.read(1, 2)).toEqual(Uint8Array.of(2, 3));
});
