import { cancelled, type Job, type Progress } from "./job.ts";

const SLICE_MS = 12;
const REPORT_EVERY_MS = 120;

export interface JobHooks {
  onProgress?: (progress: Progress) => void;
  isCancelled?: () => boolean;
  /** Settles in a later task of the event loop, so that messages can arrive in between. */
  nextTask: () => Promise<void>;
}

/** A job that gives way after each slice of time, and reports no faster than an eye can follow. */
export function createJob({ onProgress, isCancelled, nextTask }: JobHooks): Job {
  let sliceStart = performance.now();
  let reportedAt = -Infinity;
  /** Shared, so that work which runs side by side also goes on together, and its reads can be gathered. */
  let resting: Promise<void> | undefined;
  const goOn = (): Promise<void> => (isCancelled?.() ? Promise.reject(cancelled()) : Promise.resolve());
  return {
    report(progress) {
      const now = performance.now();
      if (now - reportedAt < REPORT_EVERY_MS) return;
      reportedAt = now;
      onProgress?.(progress);
    },
    pause() {
      if (performance.now() - sliceStart <= SLICE_MS) return goOn();
      resting ??= nextTask().then(() => {
        sliceStart = performance.now();
        resting = undefined;
      });
      return resting.then(goOn);
    },
  };
}
