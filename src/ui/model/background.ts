// Work that nobody has asked for yet.
import type { Overview } from "../../engine/files/overview.ts";
import { changeFilter } from "./navigation.ts";
import { allSources } from "./overview.ts";
import type { PageModel } from "./page-model.ts";
import { rememberPalette } from "./palette.ts";

/** Lets the screen fill first. */
const START_AFTER_MS = 600;

/** For each new overview. Gives the function that stops it. */
export function followOverview(model: PageModel, overview: Overview): () => void {
  const { source } = model.place.filter;
  if (source && !allSources(overview).some(({ id }) => id === source))
    changeFilter(model, { source: undefined });
  const controller = new AbortController();
  const { signal } = controller;
  async function work(): Promise<unknown> {
    if (overview.lacksSizes) return model.call("awaitLateFiles", {}, { signal }).then(() => model.refresh());
    return Promise.all([rememberPalette(model), compareHiddenCopies(model, signal)]);
  }
  const timer = setTimeout(() => void work().catch(() => undefined), START_AFTER_MS);
  return () => {
    clearTimeout(timer);
    controller.abort();
  };
}

/** Of one path, or of all. A copy that cannot be read is marked, so only a cancellation or a restart ends this early. */
export function compareHiddenCopies(model: PageModel, signal: AbortSignal, key?: string): Promise<void> {
  return model.call("compareCopies", key === undefined ? {} : { key }, { signal }).then(
    () => model.set({ comparisons: model.state.comparisons + 1 }),
    () => undefined,
  );
}
