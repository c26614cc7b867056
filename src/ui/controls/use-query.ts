import { useEffect, useState } from "react";
import type { Progress } from "../../jobs/job.ts";
import type { OperationName, ParamsOf, ResultOf } from "../../worker/protocol.ts";
import { useStore } from "../model/store.ts";
import { call } from "../bridge/client.ts";

export interface Query<R> {
  /** The answer to these parameters. It stays while a change of the workspace is being answered. */
  data?: R;
  /** The last answer, even to earlier parameters: for lists that should not flicker. */
  latest?: R;
  error?: Error;
  isLoading: boolean;
  progress?: Progress;
}

interface Answer<R> {
  question: string;
  asking: string;
  value?: R;
  error?: Error;
}

/** Asks the worker, again whenever the parameters, the workspace or `version` change. No parameters, no question. */
export function useQuery<N extends OperationName>(
  name: N,
  params: ParamsOf<N> | undefined,
  version: unknown = 0,
): Query<ResultOf<N>> {
  const revision = useStore((state) => state.revision);
  const question = params && JSON.stringify([name, params]);
  const asking = `${revision}:${String(version)}:${question ?? ""}`;
  const [answer, setAnswer] = useState<Answer<ResultOf<N>>>();
  const [report, setReport] = useState<{ asking: string; progress: Progress }>();

  useEffect(() => {
    if (question === undefined) return;
    const controller = new AbortController();
    const settle = (outcome: Partial<Answer<ResultOf<N>>>): void => {
      if (!controller.signal.aborted) setAnswer({ question, asking, ...outcome });
    };
    call(...(JSON.parse(question) as [N, ParamsOf<N>]), {
      signal: controller.signal,
      onProgress: (progress) => setReport({ asking, progress }),
    }).then(
      (value) => settle({ value }),
      (error: unknown) => settle({ error: error as Error }),
    );
    return () => controller.abort();
  }, [question, asking]);

  const current = answer?.question === question ? answer : undefined;
  const isLoading = question !== undefined && answer?.asking !== asking;
  return {
    data: current?.value,
    latest: answer?.value,
    error: current?.error,
    isLoading,
    progress: isLoading && report?.asking === asking ? report.progress : undefined,
  };
}
