import { expose } from "comlink";
import { HpiError, messageOf } from "../bytes/error.ts";
import { releaseThrough } from "../bytes/release.ts";
import type { Operation } from "../engine/operation-table.ts";
import { createPool } from "../engine/pool.ts";
import { Workspace } from "../engine/workspace.ts";
import { createJob } from "../jobs/create-job.ts";
import type { Progress } from "../jobs/job.ts";
import { ResultCache } from "../jobs/result-cache.ts";
import { openingAsNeeded } from "../layering/lazy-files.ts";
import { inForeground, untilIdle } from "./background.ts";
import { createOutput } from "./browser-output.ts";
import { onFilesWanted } from "./lazy-drop.ts";
import { holdLock } from "./locks.ts";
import type { EngineApi, Failure } from "./protocol.ts";
import { spawnThread } from "./spawn-thread.ts";
import { WORKER_OPERATIONS } from "./worker-operations.ts";

// A worker that is ended before it starts never runs its script, and drops whatever it is sent.
const drain = new Worker(location.href, { type: "module" });
drain.terminate();
releaseThrough(drain);

const workspace = new Workspace(createOutput);
const runner = createPool(spawnThread, navigator.hardwareConcurrency);
const cache = new ResultCache();
const running = new Set<number>();
let progressListener: ((jobId: number, progress: Progress) => void) | undefined;

const { port1: taskPort, port2: taskPoster } = new MessageChannel();
const nextTasks: (() => void)[] = [];
taskPort.onmessage = () => nextTasks.shift()?.();

/** A timer would do, but browsers stretch repeated ones to 4 ms, and more in a hidden tab. */
function nextTask(): Promise<void> {
  taskPoster.postMessage(null);
  return new Promise((resolve) => nextTasks.push(resolve));
}

function failureOf(error: unknown): Failure {
  if (error instanceof HpiError)
    return { code: error.code, reason: error.reason, source: error.source, path: error.path };
  console.error(error);
  return { reason: messageOf(error) };
}

expose({
  holdLock,
  async call(name, params, jobId) {
    running.add(jobId);
    const isBackground =
      name === "verifyCopies" || (name === "compareCopies" && !("key" in (params as object)));
    const job = createJob({
      onProgress: (progress) => progressListener?.(jobId, progress),
      isCancelled: () => !running.has(jobId),
      nextTask: isBackground ? () => nextTask().then(untilIdle) : nextTask,
    });
    try {
      const operation: Operation = WORKER_OPERATIONS[name];
      const run = (): Promise<unknown> =>
        openingAsNeeded(async () => {
          // Or an export could miss the edit that was sent just before it.
          while (workspace.drafts.pending) await workspace.drafts.pending;
          return operation(workspace, params as never, { job, runner, cache });
        }, job);
      const value = await (isBackground ? untilIdle().then(run) : inForeground(run));
      return { value, draftEvents: workspace.drafts.takeEvents() };
    } catch (error) {
      return { failure: failureOf(error), draftEvents: workspace.drafts.takeEvents() };
    } finally {
      running.delete(jobId);
    }
  },
  onFilesWanted,
  cancel: (jobId) => void running.delete(jobId),
  onProgress: (listener) => void (progressListener = listener),
} satisfies EngineApi);
