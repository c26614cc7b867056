import { SILENT_JOB } from "../../jobs/job.ts";
import { ResultCache } from "../../jobs/result-cache.ts";
import type { Runner } from "../../jobs/batches.ts";
import type { Work } from "../../jobs/work.ts";
import { packBatch } from "./kernel/pack.ts";
import { unpackBatch } from "./kernel/unpack.ts";

/** On the calling thread. Its width of two lets the next read overlap the work. */
export const INLINE_RUNNER: Runner = {
  width: 2,
  unpack: (batch) => Promise.resolve(unpackBatch(batch)),
  pack: (batch) => Promise.resolve(packBatch(batch)),
};

/** A batch's thread died, and took the batch's input with it. */
export class LostBatchError extends Error {
  constructor() {
    super("a worker thread stopped");
  }
}

/** For a batch's `catch`. The second try is on the calling thread, which cannot be lost apart from the job. */
export function redoIfLost<R>(redo: (runner: Runner) => Promise<R>): (error: unknown) => Promise<R> {
  return (error) => {
    if (error instanceof LostBatchError) return redo(INLINE_RUNNER);
    throw error;
  };
}

export const INLINE_WORK: Work = { job: SILENT_JOB, runner: INLINE_RUNNER, cache: new ResultCache() };
