import { HpiError } from "../bytes/error.ts";
import { INLINE_RUNNER } from "../engine/library-operations.ts";
import { createJob } from "../jobs/create-job.ts";
import { SILENT_JOB } from "../jobs/job.ts";
import { ResultCache } from "../jobs/result-cache.ts";
import type { Work } from "../jobs/work.ts";
import type { JobOptions } from "./types.ts";

/** Runs on the calling thread. It gives way now and then only where someone could abort or watch it. */
export async function runJob<T>(
  { signal, onProgress }: JobOptions,
  task: (work: Work) => Promise<T>,
  cache = new ResultCache(),
): Promise<T> {
  signal?.throwIfAborted();
  const job =
    (signal ?? onProgress)
      ? createJob({
          onProgress,
          isCancelled: () => signal?.aborted ?? false,
          nextTask: () => new Promise((resolve) => setTimeout(resolve)),
        })
      : SILENT_JOB;
  try {
    return await task({ job, runner: INLINE_RUNNER, cache });
  } catch (error) {
    if (error instanceof HpiError && error.code === "cancelled") signal?.throwIfAborted();
    throw error;
  }
}
