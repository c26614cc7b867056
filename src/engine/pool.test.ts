import { expect, test, vi } from "vitest";
import { memorySink, memorySource } from "../bytes/source.ts";
import { noise } from "../dev/testing/packable-bytes.ts";
import { sha256 } from "../dev/testing/samples.ts";
import type { PackBatch } from "../jobs/batches.ts";
import { packBatch } from "../formats/hapi/kernel/pack.ts";
import { unpackBatch } from "../formats/hapi/kernel/unpack.ts";
import { openArchive } from "../formats/hapi/open-archive.ts";
import { packFiles } from "../formats/hapi/pack-files.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { writeArchive } from "../formats/hapi/write-archive.ts";
import { createPool, type ThreadEvents } from "./pool.ts";

const batch = (seed = 0): PackBatch => ({ input: noise(100, seed), lengths: [100], format: "lz77" });

/** A pool whose threads answer only when they are told to. */
function poolOf(cores: number, isFilled = true) {
  const threads: ReturnType<typeof spawn>[] = [];
  function spawn({ onReady: start, onDeath: die }: ThreadEvents) {
    const calls: { answer(): void; fail(error: Error): void }[] = [];
    const pack = (asked: PackBatch) =>
      new Promise<ReturnType<typeof packBatch>>((resolve, fail) =>
        calls.push({ answer: () => resolve(packBatch(asked)), fail }),
      );
    return { calls, start, die, pack, unpack: vi.fn(), stop: vi.fn() };
  }
  const pool = createPool((events) => threads[threads.push(spawn(events)) - 1], cores);
  function fill() {
    for (let core = 0; core < cores; core++) pool.warmUp();
    for (const thread of threads) thread.start();
  }
  if (isFilled) fill();
  return { pool, threads, fill, loads: () => threads.map(({ calls }) => calls.length) };
}

test("one core does the work itself", async () => {
  const { pool, threads } = poolOf(1);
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

test("threads start as they are needed, and the caller works until they are ready", async () => {
  const { pool, threads, loads } = poolOf(64, false);
  expect(await pool.pack(batch())).toEqual(packBatch(batch()));
  threads[0].start();
  void pool.pack(batch());
  expect(loads()).toEqual([1]);
  for (let more = 0; more < 30; more++) void pool.pack(batch());
  expect(loads()).toEqual([2, 0, 0, 0, 0, 0, 0]);
});

test("a thread that dies fails its own batches, and another takes its place", async () => {
  const { pool, threads, fill, loads } = poolOf(3);
  const [lost, kept] = [pool.pack(batch(0)), pool.pack(batch(1))];
  threads[0].die();
  await expect(lost).rejects.toThrow("a worker thread stopped");
  fill();
  void pool.pack(batch());
  expect(loads()).toEqual([1, 1, 1]);
  threads[1].calls[0].answer();
  expect(await kept).toEqual(packBatch(batch(1)));
});

test("a thread that dies while idle costs no batch", async () => {
  const { pool, threads, loads } = poolOf(2);
  threads[0].die();
  expect(await pool.pack(batch())).toEqual(packBatch(batch()));
  expect(loads()).toEqual([0, 0]);
});

test("where no thread can start, the caller does it all", async () => {
  const { pool, threads } = poolOf(2, false);
  pool.warmUp();
  threads[0].die();
  expect(await pool.pack(batch())).toEqual(packBatch(batch()));
  expect(threads).toHaveLength(1);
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

test.each(["pack", "unpack"])(
  "an archive is the same when every thread dies in its first %s",
  async (fatal) => {
    const files = [{ path: "large.tnt", bytes: noise(12_000_000) }];
    const { entries } = await openArchive(memorySource(await packFiles(files)), "in.ufo");
    let deaths = 0;
    const runner = createPool(({ onReady, onDeath }) => {
      queueMicrotask(onReady);
      const task =
        <B extends { input: Uint8Array<ArrayBuffer> }, R>(name: string, run: (batch: B) => R) =>
        (batch: B) => {
          const taken = structuredClone(batch, { transfer: [batch.input.buffer] });
          if (name !== fatal) return Promise.resolve(run(taken));
          deaths++;
          setTimeout(onDeath);
          return new Promise<R>(() => undefined);
        };
      return { pack: task("pack", packBatch), unpack: task("unpack", unpackBatch), stop: vi.fn() };
    }, 2);

    const packed = await writeArchive(
      { files: entries },
      memorySink(),
      { method: "zlib" },
      { ...INLINE_WORK, runner },
    );
    expect(deaths).toBeGreaterThan(0);
    expect(sha256(await packed.read(0, packed.size))).toBe(
      sha256(await packFiles(files, { method: "zlib" })),
    );
  },
);
