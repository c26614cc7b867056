import { transfer, wrap } from "comlink";
import type { Spawn, Thread } from "../engine/pool.ts";
import { watchLock, type holdLock } from "./locks.ts";

type ThreadApi = Omit<Thread, "stop"> & { holdLock: typeof holdLock };

export const spawnThread: Spawn = ({ onReady, onDeath }) => {
  const worker = new Worker(new URL("./pool-thread.ts", import.meta.url), { type: "module" });
  const remote = wrap<ThreadApi>(worker);
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    onDeath();
  });
  void watchLock(remote.holdLock, onDeath).then(onReady);
  return {
    unpack: (batch) => remote.unpack(transfer(batch, [batch.input.buffer])),
    pack: (batch) => remote.pack(transfer(batch, [batch.input.buffer])),
    stop: () => worker.terminate(),
  };
};
