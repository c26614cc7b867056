import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { createJob } from "../jobs/create-job.ts";
import { ResultCache } from "../jobs/result-cache.ts";
import type { Work } from "../jobs/work.ts";
import { createThreadPool } from "../node/thread-pool.ts";
import type { CommandRow } from "./command.ts";
import { clearProgress, showProgress } from "./progress-bar.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const SHORT_JOB_MS = 1500;

/**
 * While the kernels keep every core busy, V8's optimiser takes a quarter of a short job's time, to speed up
 * script that has almost finished. WebAssembly is optimised all the same.
 */
export function delayOptimising(): void {
  setFlagsFromString("--no-opt");
  setTimeout(() => setFlagsFromString("--opt"), SHORT_JOB_MS).unref();
}

/** Runs a command with the thread pool and the progress bar. One that `writes` is cancelled by a signal. */
export async function withWork<T>(
  { writes, isHeavy }: CommandRow,
  threadScript: URL,
  run: (work: Work) => Promise<T>,
): Promise<T> {
  let caught: NodeJS.Signals | undefined;
  const onSignal = (signal: NodeJS.Signals): void => void (caught = signal);
  if (writes) for (const signal of SIGNALS) process.once(signal, onSignal);

  const runner = createThreadPool(threadScript);
  if (isHeavy) runner.warmUp();
  const job = createJob({ onProgress: showProgress, isCancelled: () => !!caught, nextTask: setImmediate });
  try {
    return await run({ job, runner, cache: new ResultCache() });
  } finally {
    clearProgress();
    runner.close();
    for (const signal of SIGNALS) process.off(signal, onSignal);
    // Ending by the signal itself is what tells a shell to stop its script too.
    if (caught) process.kill(process.pid, caught);
  }
}
