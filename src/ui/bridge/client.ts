// The one module that talks to the worker.
import { proxy, wrap, type Remote } from "comlink";
import { HpiError } from "../../bytes/error.ts";
import type { DraftEvent } from "../../draft/draft-history.ts";
import { cancelled, type Progress } from "../../jobs/job.ts";
import type { EngineApi, Failure, OperationName, ParamsOf, ResultOf } from "../../worker/protocol.ts";
import { fetchFiles } from "./file-tickets.ts";

const MAX_QUICK_RESTARTS = 3;
const QUICK_MS = 20_000;

export interface CallOptions {
  signal?: AbortSignal;
  /** No later call overtakes it while its code is loading. */
  keepsItsTurn?: boolean;
  onProgress?: (progress: Progress) => void;
}

export type Call = <N extends OperationName>(
  name: N,
  params: ParamsOf<N>,
  options?: CallOptions,
) => Promise<ResultOf<N>>;

export interface Recovery {
  /** Brings a new worker to where the old one was. Other calls wait for it. */
  restore(call: Call): Promise<void>;
  giveUp(): void;
}

export class WorkerStopped extends Error {
  override readonly message = "The background worker stopped before it had finished.";
}

class Connection {
  private readonly worker = new Worker(new URL("../../worker/engine-worker.ts", import.meta.url), {
    type: "module",
  });
  private readonly api: Remote<EngineApi> = wrap(this.worker);
  private readonly pending = new Map<number, { reject: (error: Error) => void } & CallOptions>();
  private lastJobId = 0;
  private isDead = false;

  constructor(private readonly onDeath: () => void) {
    this.worker.addEventListener("error", () => this.die());
    void this.api.onProgress(proxy((jobId, progress) => this.pending.get(jobId)?.onProgress?.(progress)));
    void this.api.onFilesWanted(proxy(fetchFiles));
    // A worker that is killed raises no event, but its lock comes free. Pages on plain http have no locks.
    const lock = `engine-${Math.random()}`;
    this.api.holdLock(lock).then(
      () => navigator.locks.request(lock, () => this.die()),
      () => undefined,
    );
  }

  readonly call: Call = (name, params, options = {}) =>
    new Promise((resolve, reject) => {
      if (this.isDead) return reject(new WorkerStopped());
      if (options.signal?.aborted) return reject(cancelled());
      const jobId = ++this.lastJobId;
      const cancel = (): void => void this.api.cancel(jobId);
      this.pending.set(jobId, { reject, ...options });
      options.signal?.addEventListener("abort", cancel);
      this.api
        .call(name, params, jobId, options.keepsItsTurn)
        .then((outcome) => {
          if (this.isDead) return;
          if (outcome.draftEvents.length > 0) draftListener?.(outcome.draftEvents);
          if (outcome.failure) throw errorOf(outcome.failure);
          resolve(outcome.value as never);
        })
        .catch(reject)
        .finally(() => {
          this.pending.delete(jobId);
          options.signal?.removeEventListener("abort", cancel);
        });
    });

  private die(): void {
    if (this.isDead) return;
    this.isDead = true;
    this.worker.terminate();
    for (const { reject } of this.pending.values()) reject(new WorkerStopped());
    this.onDeath();
  }
}

function errorOf({ code, reason, ...place }: Failure): Error {
  return code
    ? new HpiError(code, reason, place)
    : new Error(`Something went wrong in HPI Explorer itself: ${reason}`);
}

let recovery: Recovery | undefined;
let draftListener: ((events: DraftEvent[]) => void) | undefined;
let deaths: number[] = [];
let ready = Promise.resolve(new Connection(restart));

function restart(): void {
  deaths = [...deaths.filter((time) => Date.now() - time < QUICK_MS), Date.now()];
  if (deaths.length > MAX_QUICK_RESTARTS) return recovery?.giveUp();
  const connection = new Connection(restart);
  ready = Promise.resolve(recovery?.restore(connection.call)).then(() => connection);
}

export function onWorkerDeath(newRecovery: Recovery): void {
  recovery = newRecovery;
}

/** It hears of each change to the draft before the call that made it returns. */
export function onDraftEvents(listener: typeof draftListener): void {
  draftListener = listener;
}

/** Calls run in the order that they are made. A cancelled one fails with the code "cancelled". */
export const call: Call = (name, params, options) =>
  ready.then((connection) => connection.call(name, params, options));

export function isCancellation(error: unknown): boolean {
  return error instanceof HpiError && error.code === "cancelled";
}
