import { transfer, wrap } from "comlink";
import type { Spawn, Thread } from "../engine/pool.ts";
import { watchLock, type holdLock } from "./locks.ts";

export const spawnThread: Spawn = (onDeath) => {
  const worker = new Worker(new URL("./pool-thread.ts", import.meta.url), { type: "module" });
  const remote = wrap<Omit<Thread, "stop"> & { holdLock: typeof holdLock }>(worker);
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    onDeath();
  });
  watchLock(remote.holdLock, onDeath);
  return {
    unpack: (batch) => remote.unpack(transfer(batch, [batch.input.buffer])),
    pack: (batch) => remote.pack(transfer(batch, [batch.input.buffer])),
    stop: () => worker.terminate(),
  };
};
