import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { inOrder, mapConcurrently } from "./concurrency.ts";

const DELAYS = [9, 1, 5, 0, 3, 2];

test("both keep the order and the width", async () => {
  let [running, max] = [0, 0];
  async function wait(delay: number) {
    max = Math.max(max, ++running);
    await setTimeout(delay);
    running--;
    return delay;
  }
  expect([await mapConcurrently(DELAYS, 2, wait), max]).toEqual([DELAYS, 2]);
  const results = [];
  for await (const result of inOrder(
    DELAYS.map((delay) => () => wait(delay)),
    3,
  ))
    results.push(result);
  expect([results, max]).toEqual([DELAYS, 3]);
});

test("starts nothing after a failure", async () => {
  const started: number[] = [];
  const mapping = mapConcurrently([0, 1, 2, 3], 2, (item) => {
    started.push(item);
    return item === 0 ? Promise.reject(new Error("first")) : setTimeout(1);
  });
  await expect(mapping).rejects.toThrow("first");
  await setTimeout(10);
  expect(started).toEqual([0, 1]);
});
