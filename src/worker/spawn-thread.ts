import { transfer, wrap } from "comlink";
import type { Thread } from "../engine/pool.ts";

export function spawnThread(): Thread {
  const worker = new Worker(new URL("./pool-thread.ts", import.meta.url), { type: "module" });
  const remote = wrap<Omit<Thread, "stop">>(worker);
  const waiting = new Set<(error: Error) => void>();

  // Calls to a worker that has ended never settle by themselves.
  function stop(): void {
    worker.terminate();
    for (const reject of waiting) reject(new Error("a worker thread stopped"));
  }
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    stop();
  });

  function watched<R>(call: Promise<R>): Promise<R> {
    return new Promise((resolve, reject) => {
      waiting.add(reject);
      void call.then(resolve, reject).finally(() => waiting.delete(reject));
    });
  }

  return {
    unpack: (batch) => watched(remote.unpack(transfer(batch, [batch.input.buffer]))),
    pack: (batch) => watched(remote.pack(transfer(batch, [batch.input.buffer]))),
    stop,
  };
}
