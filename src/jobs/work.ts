import type { Runner } from "./batches.ts";
import type { Job } from "./job.ts";
import { ResultCache } from "./result-cache.ts";

/** What long work is handed: whom to tell, where to run, and where to keep results. */
export interface Work {
  job: Job;
  runner: Runner;
  cache: ResultCache;
  /** Hears of bytes that were read although their checksum is wrong. Whoever hands bytes over listens. */
  onChecksumWarning?: (message: string, file: object) => void;
}

/** The same work, for a step whose own progress would only confuse. */
export function withoutProgress(work: Work): Work {
  return { ...work, job: { report: () => undefined, pause: () => work.job.pause() } };
}

/** The same work, with one report for each file whose checksum is wrong, however many of its chunks have one. */
export function reportingChecksums(work: Work, report: (message: string) => void): Work {
  const seen = new Set<object>();
  return {
    ...work,
    onChecksumWarning(message, file) {
      if (!seen.has(file)) report(message);
      seen.add(file);
    },
  };
}
