import { SILENT_JOB, type Job } from "../../jobs/job.ts";
import { ResultCache } from "../../jobs/result-cache.ts";
import type { PackBatch, PackedBatch, UnpackBatch, UnpackedBatch } from "./kernel/batches.ts";
import { packBatch } from "./kernel/pack.ts";
import { unpackBatch } from "./kernel/unpack.ts";
import type { Remark } from "./remarks.ts";

/** Where batches are worked off. A batch's input belongs to the runner until it comes back. */
export interface Runner {
  /** How many batches it is worth having under way. */
  readonly width: number;
  unpack(batch: UnpackBatch): Promise<UnpackedBatch>;
  pack(batch: PackBatch): Promise<PackedBatch>;
}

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

/** What long work is handed: whom to tell, where to run, and where to keep results. */
export interface Work {
  job: Job;
  runner: Runner;
  cache: ResultCache;
  /** Hears of bytes that were read although their Adler-32 is wrong. Whoever hands bytes over listens. */
  onChecksumWarning?: (checksumWarning: Remark) => void;
}

export const INLINE_WORK: Work = { job: SILENT_JOB, runner: INLINE_RUNNER, cache: new ResultCache() };

/** The same work, for a step whose own progress would only confuse. */
export function withoutProgress(work: Work): Work {
  return { ...work, job: { report: () => undefined, pause: () => work.job.pause() } };
}
