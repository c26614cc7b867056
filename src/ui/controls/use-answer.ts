import { useEffect, useEffectEvent, useMemo, useState } from "react";
import type { Progress } from "../../jobs/job.ts";
import type { CallOptions } from "../bridge/client.ts";

export interface Query<R> {
  /** The answer to this question. It stays while the same question is asked again. */
  data?: R;
  /** The last answer, even to an earlier question: for lists that should not flicker. */
  latest?: R;
  error?: Error;
  isLoading: boolean;
  progress?: Progress;
}

/** `show` gives a part of the answer early. */
type Ask<R> = (options: CallOptions & { signal: AbortSignal }, show: (sofar: R) => void) => Promise<R>;

/** Asks whenever the question or `version` change, and cancels what is no longer wanted. Undefined is no question. */
export function useAnswer<R>(question: unknown, ask: Ask<R>, version = ""): Query<R> {
  const asking = useMemo(
    () => (question === undefined ? undefined : { question, version }),
    [question, version],
  );
  const [answer, setAnswer] = useState<{ question: unknown; asking?: object; value?: R; error?: Error }>();
  const [report, setReport] = useState<{ asking: object; progress: Progress }>();
  const start = useEffectEvent(ask);

  useEffect(() => {
    if (!asking) return;
    const controller = new AbortController();
    const { signal } = controller;
    const settle = (outcome: Partial<typeof answer>): void => {
      if (!signal.aborted) setAnswer({ question: asking.question, ...outcome });
    };
    start({ signal, onProgress: (progress) => setReport({ asking, progress }) }, (value) =>
      settle({ value }),
    ).then(
      (value) => settle({ asking, value }),
      (error: unknown) => settle({ asking, error: error as Error }),
    );
    return () => controller.abort();
  }, [asking]);

  const current = answer?.question === question ? answer : undefined;
  const isLoading = asking !== undefined && answer?.asking !== asking;
  const progress = isLoading && report?.asking === asking ? report.progress : undefined;
  return { data: current?.value, latest: answer?.value, error: current?.error, isLoading, progress };
}
