// Calls the worker, and starts another when it dies.
import { HpiError } from "../../bytes/error.ts";
import type { DraftEvent } from "../../draft/draft-history.ts";
import { cancelled, type Progress } from "../../jobs/job.ts";
import type { Failure, OperationName, ParamsOf, ResultOf } from "../../worker/protocol.ts";
import type { StartWorker } from "./platform.ts";

const MAX_QUICK_RESTARTS = 3;
const QUICK_MS = 20_000;

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Calls start in the order that they are made. A cancelled one fails with the code "cancelled". */
export type Call = <N extends OperationName>(
  name: N,
  params: ParamsOf<N>,
  options?: CallOptions,
) => Promise<ResultOf<N>>;

export interface WorkerListeners {
  /** It hears of each change to the draft before the call that made it returns. */
  onDraftEvents(events: DraftEvent[]): void;
  /** Brings a new worker to where the old one was. Other calls wait for it. */
  restore(call: Call): Promise<void>;
  giveUp(): void;
}

export class WorkerStopped extends Error {
  override readonly message = "The background worker stopped before it had finished.";
}

function errorOf({ code, reason, ...place }: Failure): Error {
  return code
    ? new HpiError(code, reason, place)
    : new Error(`Something went wrong in HPI Explorer itself: ${reason}`);
}

export function isCancellation(error: unknown): boolean {
  return error instanceof HpiError && error.code === "cancelled";
}

export function connect(startWorker: StartWorker, listeners: WorkerListeners): Call {
  let deaths: number[] = [];
  let ready = Promise.resolve(start());

  function restart(): void {
    deaths = [...deaths.filter((time) => Date.now() - time < QUICK_MS), Date.now()];
    if (deaths.length > MAX_QUICK_RESTARTS) return listeners.giveUp();
    const call = start();
    ready = listeners.restore(call).then(() => call);
  }

  function start(): Call {
    const pending = new Map<number, { reject: (error: Error) => void } & CallOptions>();
    let [lastJobId, isDead] = [0, false];
    const worker = startWorker({
      onProgress: (jobId, progress) => pending.get(jobId)?.onProgress?.(progress),
      onDeath() {
        if (isDead) return;
        isDead = true;
        for (const { reject } of pending.values()) reject(new WorkerStopped());
        restart();
      },
    });
    return (name, params, options = {}) =>
      new Promise((resolve, reject) => {
        if (isDead) return reject(new WorkerStopped());
        if (options.signal?.aborted) return reject(cancelled());
        const jobId = ++lastJobId;
        const cancel = (): void => worker.cancel(jobId);
        pending.set(jobId, { reject, ...options });
        options.signal?.addEventListener("abort", cancel);
        worker
          .call(name, params, jobId)
          .then(({ draftEvents, failure, value }) => {
            if (isDead) return;
            if (draftEvents.length > 0) listeners.onDraftEvents(draftEvents);
            if (failure) throw errorOf(failure);
            resolve(value as never);
          })
          .catch(reject)
          .finally(() => {
            pending.delete(jobId);
            options.signal?.removeEventListener("abort", cancel);
          });
      });
  }

  return (name, params, options) => ready.then((call) => call(name, params, options));
}
