import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Bytes } from "../bytes/source.ts";
import { createPool, type Pool, type Thread, type ThreadEvents } from "../engine/pool.ts";
import type { BatchRequest } from "./batch-thread.ts";

/** `program` is the built batch-thread.ts. No thread starts until one is asked for. */
export function createThreadPool(program: URL): Pool {
  const pool = createPool((events) => spawnThread(program, events), availableParallelism());
  let turn = Promise.resolve();
  // Reads block, so without a turn of the event loop the pool would not hear that a thread is free.
  const nextTurn = (): Promise<void> => (turn = turn.then(() => setImmediate()));
  return {
    ...pool,
    unpack: (batch) => nextTurn().then(() => pool.unpack(batch)),
    pack: (batch) => nextTurn().then(() => pool.pack(batch)),
  };
}

function spawnThread(program: URL, { onReady, onDeath }: ThreadEvents): Thread {
  const worker = new Worker(program);
  const waiting: { resolve(result: unknown): void; reject(error: unknown): void }[] = [
    { resolve: onReady, reject: onDeath },
  ];
  worker.on("message", (result) => {
    waiting.shift()?.resolve(result);
    if (waiting.length === 0) worker.unref();
  });
  worker.on("error", (error) => waiting.shift()?.reject(error));
  worker.on("exit", onDeath);
  worker.unref();

  function ask<R>(request: BatchRequest, input: Bytes): Promise<R> {
    return new Promise((resolve, reject) => {
      worker.postMessage(request, [input.buffer]);
      waiting.push({ resolve, reject });
      worker.ref();
    });
  }
  return {
    unpack: (batch) => ask({ unpack: batch }, batch.input),
    pack: (batch) => ask({ pack: batch }, batch.input),
    stop: () => void worker.terminate(),
  };
}
