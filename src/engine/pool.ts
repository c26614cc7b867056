import { INLINE_RUNNER, type Runner } from "../hapi/runner.ts";

const MOST_THREADS = 7;
/** One batch to work on and one waiting, so that a thread never idles between them. */
const QUEUE_LENGTH = 2;

/** Another thread. A batch's input is transferred to it, and comes back with the result. */
export interface Thread extends Pick<Runner, "unpack" | "pack"> {
  stop(): void;
}

export interface Pool extends Runner {
  /** Stops the threads. They start again when they are needed. */
  close(): void;
}

/** Spreads batches over the other cores, and works on the calling thread while they all have enough. */
export function createPool(spawn: () => Thread, cores: number): Pool {
  const size = Math.min(cores - 1, MOST_THREADS);
  const queued = new Map<Thread, number>();

  function freeThread(): Thread | undefined {
    const idlest = [...queued].sort((a, b) => a[1] - b[1]).at(0);
    if (idlest?.[1] !== 0 && queued.size < size) return spawn();
    return idlest && idlest[1] < QUEUE_LENGTH ? idlest[0] : undefined;
  }

  async function run<R>(task: (on: Pick<Runner, "unpack" | "pack">) => Promise<R>): Promise<R> {
    const thread = freeThread();
    if (!thread) return task(INLINE_RUNNER);
    queued.set(thread, (queued.get(thread) ?? 0) + 1);
    try {
      return await task(thread);
    } catch (error) {
      // Damage comes back as data, so a thread that throws is past trusting.
      if (queued.delete(thread)) thread.stop();
      throw error;
    } finally {
      const count = queued.get(thread);
      if (count) queued.set(thread, count - 1);
    }
  }

  return {
    width: (size + 1) * (QUEUE_LENGTH + 1),
    unpack: (batch) => run((on) => on.unpack(batch)),
    pack: (batch) => run((on) => on.pack(batch)),
    close() {
      for (const thread of queued.keys()) thread.stop();
      queued.clear();
    },
  };
}
