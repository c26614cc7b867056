import type { ErrorCode } from "../bytes/error.ts";
import type { DraftEvent } from "../draft/draft-history.ts";
import type { Progress } from "../jobs/job.ts";
import type { FetchFiles } from "./dropped-file.ts";
import type { WORKER_OPERATIONS } from "./worker-operations.ts";

type Operations = typeof WORKER_OPERATIONS;

export type OperationName = keyof Operations;
export type ParamsOf<N extends OperationName> =
  Parameters<Operations[N]> extends [unknown, infer P, ...unknown[]] ? P : object;
export type ResultOf<N extends OperationName> = Awaited<ReturnType<Operations[N]>>;

/** An error loses its fields on the way between threads, so it travels as data. No code means a bug. */
export interface Failure {
  code?: ErrorCode;
  reason: string;
  source?: string;
  path?: string;
}

export interface Outcome {
  value?: unknown;
  failure?: Failure;
  /** What has happened to the draft since the last outcome, by this operation or any other. */
  draftEvents: DraftEvent[];
}

export interface EngineApi {
  /** Holds the Web Lock of this name for as long as the worker lives. */
  holdLock(name: string): Promise<void>;
  call(name: OperationName, params: unknown, jobId: number): Promise<Outcome>;
  onFilesWanted(fetchFiles: FetchFiles): void;
  cancel(jobId: number): void;
  onProgress(listener: (jobId: number, progress: Progress) => void): void;
}
