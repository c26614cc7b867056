import { HpiError } from "../bytes/error.ts";

export interface Progress {
  /** What is going on, as in "Packing". */
  label: string;
  done: number;
  total: number;
}

/** How long work tells its progress and hears of cancellation. */
export interface Job {
  report(progress: Progress): void;
  /** Call between steps: lets other work run now and then, and throws once the job is cancelled. */
  pause(): Promise<void>;
}

/** For callers that want neither progress nor cancellation. */
export const SILENT_JOB: Job = { report: () => undefined, pause: () => Promise.resolve() };

export function cancelled(): HpiError {
  return new HpiError("cancelled", "cancelled");
}
