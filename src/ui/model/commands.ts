// A command changes what is open, a draft or the disk, and so has its turn in the queue. A job only reads.
import type { Progress } from "../../jobs/job.ts";
import type { CallOptions } from "../bridge/client.ts";
import { nextId } from "./folder.ts";
import { dismiss, notifyOfError, type Holds } from "./messages.ts";
import type { PageModel } from "./page-model.ts";
import { draftOf, shownDraft, type Job } from "./state.ts";

export type Command = Pick<Job, "title" | "key" | "kind">;
type Task<R> = (options: CallOptions) => R | Promise<R>;

/** Lists a task while it runs. It gives undefined if the task was cancelled, or failed and said so. */
export async function track<R>(model: PageModel, command: Command, task: Task<R>): Promise<R | undefined> {
  const { title, key, kind } = command;
  if (key && model.state.jobs.some((job) => job.key === key)) return undefined;
  const [id, controller] = [nextId(), new AbortController()];
  // A retry takes its error away, but what opens says nothing of what did not.
  const topic = kind ? undefined : title;
  const onProgress = (progress: Progress): void =>
    model.set({ jobs: model.state.jobs.map((job) => (job.id === id ? { ...job, progress } : job)) });
  model.set({ jobs: [...model.state.jobs, { ...command, id, cancel: () => controller.abort() }] });
  try {
    const result = await task({ signal: controller.signal, onProgress });
    if (topic) dismiss(model, topic);
    return result;
  } catch (error) {
    notifyOfError(model, error, kind === "draft" ? { holds: whileDraftStays(model) } : { topic });
    return undefined;
  } finally {
    model.set({ jobs: model.state.jobs.filter((job) => job.id !== id) });
  }
}

/** A task must not wait for another command, whose turn comes only after its own. */
export function enqueue<R>(model: PageModel, command: Command, task: Task<R>): Promise<R | undefined> {
  const opens = command.kind === "open" || command.kind === "replace";
  return track(model, command, (options) => model.inTurn(() => task(options), opens));
}

/** For what must not miss the edit that was made just before it. */
export function afterCommands(model: PageModel): Promise<void> {
  return model.inTurn(() => undefined);
}

export function runJob<R>(model: PageModel, title: string, task: Task<R>): Promise<R | undefined> {
  return track(model, { title }, (options) => afterCommands(model).then(() => task(options)));
}

export function whileDraftStays({ state: before }: PageModel): Holds {
  const [id, draft] = [shownDraft(before)?.id, draftOf(before)];
  return (state) => shownDraft(state)?.id === id && draftOf(state) === draft;
}
