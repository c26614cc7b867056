import { INLINE_RUNNER, LostBatchError } from "../formats/hapi/runner.ts";
import type { Runner } from "../jobs/batches.ts";

const MAX_THREADS = 7;
/** One batch to work on and one waiting, so that a thread never idles between them. */
const QUEUE_LENGTH = 2;

type Tasks = Pick<Runner, "unpack" | "pack">;

/** Another thread. A batch's input is transferred to it, and comes back with the result. */
export interface Thread extends Tasks {
  stop(): void;
}

export interface ThreadEvents {
  onReady: () => void;
  /** It has ended, or could not start. Its calls need not settle then. */
  onDeath: () => void;
}

export type Spawn = (events: ThreadEvents) => Thread;

export interface Pool extends Runner {
  /** Starts a thread ahead of need, so that it is ready when a large job begins. */
  warmUp(): void;
  /** Stops the threads. They start again when they are needed. */
  close(): void;
}

interface Member {
  thread: Thread;
  /** Until then it gets no batch, because every later result would wait for that one. */
  isReady: boolean;
  /** How to fail each batch that it has. */
  batches: Set<(error: Error) => void>;
}

/** Spreads batches over the other cores, and works on the calling thread while they all have enough. */
export function createPool(spawn: Spawn, cores: number): Pool {
  const size = Math.min(cores - 1, MAX_THREADS);
  const members = new Set<Member>();
  /** Threads that could not start are not tried again and again. */
  let failedStarts = 0;

  function enrol(): void {
    function onDeath(): void {
      if (members.has(member) && !member.isReady) failedStarts++;
      dismiss(member);
    }
    const thread = spawn({ onReady: () => (member.isReady = true), onDeath });
    const member: Member = { thread, isReady: false, batches: new Set() };
    members.add(member);
  }

  /** Its batches are lost with it, because their input was transferred. */
  function dismiss(member: Member): void {
    if (!members.delete(member)) return;
    member.thread.stop();
    for (const fail of member.batches) fail(new LostBatchError());
  }

  function freeMember(): Member | undefined {
    const ready = [...members].filter(({ isReady }) => isReady);
    const idlest = ready.sort((a, b) => a.batches.size - b.batches.size).at(0);
    if (idlest?.batches.size !== 0 && members.size + failedStarts < size) enrol();
    return idlest && idlest.batches.size < QUEUE_LENGTH ? idlest : undefined;
  }

  async function run<R>(task: (on: Tasks) => Promise<R>): Promise<R> {
    const member = freeMember();
    if (!member) return task(INLINE_RUNNER);
    let fail: (error: Error) => void = () => undefined;
    const lost = new Promise<never>((_, reject) => member.batches.add((fail = reject)));
    try {
      return await Promise.race([task(member.thread), lost]);
    } catch (error) {
      // Damage comes back as data, so a thread that throws is past trusting.
      dismiss(member);
      throw error;
    } finally {
      member.batches.delete(fail);
    }
  }

  return {
    width: (size + 1) * (QUEUE_LENGTH + 1),
    unpack: (batch) => run((on) => on.unpack(batch)),
    pack: (batch) => run((on) => on.pack(batch)),
    warmUp: () => void freeMember(),
    close: () => members.forEach(dismiss),
  };
}
