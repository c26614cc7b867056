import { expect, test, vi } from "vitest";
import type { PackBatch } from "../hapi/kernel/batches.ts";
import { packBatch } from "../hapi/kernel/pack.ts";
import { noise } from "../testing/packable-bytes.ts";
import { createPool } from "./pool.ts";

const batch = (seed = 0): PackBatch => ({ input: noise(100, seed), lengths: [100], format: "lz77" });

/** A pool whose threads answer only when they are told to. */
function poolOf(cores: number) {
  const threads: ReturnType<typeof spawn>[] = [];
  function spawn(die: () => void) {
    const calls: { answer(): void; fail(error: Error): void }[] = [];
    const pack = (asked: PackBatch) =>
      new Promise<ReturnType<typeof packBatch>>((resolve, fail) =>
        calls.push({ answer: () => resolve(packBatch(asked)), fail }),
      );
    return { calls, die, pack, unpack: vi.fn(), stop: vi.fn() };
  }
  const pool = createPool((die) => threads[threads.push(spawn(die)) - 1], cores);
  return { pool, threads, loads: () => threads.map(({ calls }) => calls.length) };
}

test("one core does the work itself", async () => {
  const { pool, threads } = poolOf(1);
  pool.warmUp();
  expect(await pool.pack(batch())).toEqual(packBatch(batch()));
  expect(threads).toEqual([]);
});

test("each thread gets two batches, and the caller does the next", async () => {
  const { pool, threads, loads } = poolOf(3);
  const results = [0, 1, 2, 3, 4].map((seed) => pool.pack(batch(seed)));
  expect(await results[4]).toEqual(packBatch(batch(4)));
  expect(loads()).toEqual([2, 2]);
  for (const { calls } of threads.toReversed()) for (const call of calls) call.answer();
  expect(await Promise.all(results)).toEqual([0, 1, 2, 3, 4].map((seed) => packBatch(batch(seed))));
});

test("no thread starts while another is idle, and never more than seven", async () => {
  const { pool, threads, loads } = poolOf(64);
  pool.warmUp();
  const first = pool.pack(batch());
  threads[0].calls.pop()!.answer();
  await first;
  void pool.pack(batch());
  expect(loads()).toEqual([1]);
  for (let more = 0; more < 30; more++) void pool.pack(batch());
  expect(loads()).toEqual([2, 2, 2, 2, 2, 2, 2]);
});

test("a thread that dies fails its own batches, and another takes its place", async () => {
  const { pool, threads, loads } = poolOf(3);
  const [lost, kept] = [pool.pack(batch(0)), pool.pack(batch(1))];
  threads[0].die();
  await expect(lost).rejects.toThrow("a worker thread stopped");
  threads[1].calls[0].answer();
  expect(await kept).toEqual(packBatch(batch(1)));
  void pool.pack(batch());
  void pool.pack(batch());
  expect(loads()).toEqual([1, 2, 1]);
});

test("a thread that dies while idle costs no batch", async () => {
  const { pool, threads } = poolOf(2);
  pool.warmUp();
  threads[0].die();
  const result = pool.pack(batch());
  threads[1].calls[0].answer();
  expect(await result).toEqual(packBatch(batch()));
});

test("a thread that throws is stopped, and its error is passed on", async () => {
  const { pool, threads } = poolOf(2);
  const results = Promise.allSettled([pool.pack(batch()), pool.pack(batch())]);
  threads[0].calls[0].fail(new Error("out of memory"));
  expect(await results).toMatchObject([{ reason: { message: "out of memory" } }, { status: "rejected" }]);
  expect(threads[0].stop).toHaveBeenCalledOnce();
});

test("closing stops every thread and leaves no call waiting", async () => {
  const { pool, threads } = poolOf(3);
  const results = Promise.allSettled([pool.pack(batch()), pool.pack(batch())]);
  pool.close();
  expect(await results).toMatchObject([{ status: "rejected" }, { status: "rejected" }]);
  for (const { stop } of threads) expect(stop).toHaveBeenCalledOnce();
});
