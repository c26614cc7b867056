import type { CallOptions } from "../bridge/client.ts";
import { dismissTopic, notifyOfError } from "./notices.ts";
import { setState } from "./store.ts";

let lastId = 0;

/** Runs work with a progress bar and a Cancel button. It gives undefined if it was cancelled, or failed and said so. */
export async function runJob<R>(
  title: string,
  work: (options: Required<Pick<CallOptions, "signal" | "onProgress">>) => Promise<R>,
): Promise<R | undefined> {
  const id = ++lastId;
  const controller = new AbortController();
  setState(({ jobs }) => ({ jobs: [...jobs, { id, title, cancel: () => controller.abort() }] }));
  try {
    const result = await work({
      signal: controller.signal,
      onProgress: (progress) =>
        setState(({ jobs }) => ({ jobs: jobs.map((job) => (job.id === id ? { ...job, progress } : job)) })),
    });
    dismissTopic(title);
    return result;
  } catch (error) {
    notifyOfError(error, title);
    return undefined;
  } finally {
    setState(({ jobs }) => ({ jobs: jobs.filter((job) => job.id !== id) }));
  }
}
