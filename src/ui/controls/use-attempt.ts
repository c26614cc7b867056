import { useEffect, useState } from "react";
import type { Progress } from "../../jobs/job.ts";
import { isCancellation, type CallOptions } from "../bridge/client.ts";

interface Attempt {
  /** Only while it runs. */
  controller?: AbortController;
  progress?: Progress;
  error?: Error;
}

/** For work that a dialog starts and reports on by itself. Closing the dialog cancels it. */
export function useAttempt(): [Attempt, start: (task?: (options: CallOptions) => Promise<void>) => void] {
  const [attempt, setAttempt] = useState<Attempt>({});
  useEffect(() => () => attempt.controller?.abort(), [attempt.controller]);

  function start(task?: (options: CallOptions) => Promise<void>): void {
    const controller = task && new AbortController();
    const onProgress = (progress: Progress): void =>
      setAttempt((now) => (now.controller === controller ? { controller, progress } : now));
    setAttempt({ controller });
    task?.({ signal: controller?.signal, onProgress }).then(
      () => setAttempt({}),
      (error: unknown) => setAttempt(isCancellation(error) ? {} : { error: error as Error }),
    );
  }
  return [attempt, start];
}
