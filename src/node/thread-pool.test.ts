import { availableParallelism } from "node:os";
import { expect, test, vi } from "vitest";
import type { PackBatch } from "../jobs/batches.ts";
import { createThreadPool } from "./thread-pool.ts";

/** Answers with its own id, and ends without a word when it is given an empty piece. */
const PROGRAM = `
  import { parentPort, threadId } from "node:worker_threads";
  parentPort.on("message", ({ pack }) => pack.lengths[0] ? parentPort.postMessage({ threadId }) : process.exit());
  parentPort.postMessage("ready");`;

const batch = (length: number): PackBatch => ({
  input: new Uint8Array(length),
  lengths: [length],
  format: "lz77",
});

test.skipIf(availableParallelism() < 2)("a thread that ends fails its batch, and is replaced", async () => {
  const pool = createThreadPool(new URL(`data:text/javascript,${encodeURIComponent(PROGRAM)}`));
  const idOfThread = () =>
    vi.waitUntil(async () => ((await pool.pack(batch(1))) as { threadId?: number }).threadId, 60_000);
  const first = await idOfThread();
  await expect(pool.pack(batch(0))).rejects.toThrow("a worker thread stopped");
  expect(await idOfThread()).not.toBe(first);
  pool.close();
});
