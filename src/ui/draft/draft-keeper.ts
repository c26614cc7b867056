// Keeps the draft in storage, and to one tab at a time.
import { create } from "zustand";
import { messageOf } from "../../bytes/error.ts";
import type { Draft } from "../../engine/draft-source.ts";
import { DRAFT_ID } from "../../layering/source.ts";
import { choose, switchSource } from "../state/choices.ts";
import { notify } from "../state/notices.ts";
import { getState } from "../state/store.ts";
import { loadDraft, storeDraft } from "../storage/stored-draft.ts";

const LOCK = "hpi-explorer-draft";

export interface Keeping {
  status: "loading" | "other-tab" | "saved" | "saving" | "failed";
  /** Earlier and undone drafts. They last until the page closes. */
  past: (Draft | undefined)[];
  future: (Draft | undefined)[];
  /** Text has been typed that is not in the draft yet. */
  isTyping: boolean;
}

export const useKeeping = create<Keeping>(() => ({
  status: "loading",
  past: [],
  future: [],
  isTyping: false,
}));

/** A stored draft that could not be read must not be written over. */
let loadError: Error | undefined;
/** Tells the other tabs that the stored draft has changed. */
const changes = new BroadcastChannel(LOCK);
let writing = Promise.resolve();

export function hasUnstoredWork(): boolean {
  const { status, isTyping } = useKeeping.getState();
  return isTyping || status === "saving" || (status === "failed" && getState().draft !== undefined);
}

export function keepDraft(draft: Draft | undefined): void {
  choose({ draft });
  // Or the change would not show, and the next draft would start switched off.
  if (getState().trials.off.includes(DRAFT_ID)) switchSource(DRAFT_ID, true);
  useKeeping.setState({ status: "saving" });
  writing = writing.then(async () => {
    const isLatest = (): boolean => getState().draft === draft;
    if (!isLatest()) return;
    try {
      if (loadError) throw loadError;
      await storeDraft(draft);
      changes.postMessage(null);
      if (isLatest()) useKeeping.setState({ status: "saved" });
    } catch (error) {
      useKeeping.setState({ status: "failed" });
      const cause =
        (error as Error | null)?.name === "QuotaExceededError" ? "its storage is full" : messageOf(error);
      notify({
        tone: "error",
        topic: "storage",
        text: `The browser could not store the draft (${cause}). Export it before you close this page.`,
      });
    }
  });
}

async function showStored(status: Keeping["status"]): Promise<void> {
  try {
    const draft = await loadDraft();
    if (draft ?? getState().draft) choose({ draft });
  } catch (error) {
    loadError = error as Error;
  }
  useKeeping.setState({ status });
}

export async function startKeepingDraft(): Promise<void> {
  addEventListener("beforeunload", (event) => {
    if (hasUnstoredWork()) event.preventDefault();
  });
  // In turn, so that an older read cannot finish after a newer one.
  let reading = Promise.resolve();
  const read = (status: Keeping["status"]): Promise<void> =>
    (reading = reading.then(() => showStored(status)));
  changes.onmessage = () => void read("other-tab");
  function own(): Promise<never> {
    changes.onmessage = null;
    return read("saved").then(() => new Promise(() => undefined));
  }
  try {
    await navigator.locks.request(LOCK, { ifAvailable: true }, (lock) => (lock ? own() : read("other-tab")));
    await navigator.locks.request(LOCK, own);
  } catch {
    // Without the lock another tab could be written over, so nothing is stored.
    loadError = new Error("it allows no storage on this page");
    await showStored("saved");
  }
}
