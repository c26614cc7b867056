// Keeps the draft in storage, and to one tab at a time.
import { create } from "zustand";
import { messageOf } from "../../bytes/error.ts";
import { applyEvent, NO_DRAFT, type DraftEvent } from "../../draft/draft-history.ts";
import type { Draft } from "../../draft/draft.ts";
import { DRAFT_ID } from "../../layering/source.ts";
import { countOf } from "../../wording/format.ts";
import { onDraftEvents } from "../bridge/client.ts";
import { choose, switchSource } from "../state/choices.ts";
import { dismissTopic, notify } from "../state/notices.ts";
import { getState, setState, workspaceChanged } from "../state/store.ts";
import { loadDraft, storeDraft } from "../storage/stored-draft.ts";
import { followRenames } from "./follow-renames.ts";

const LOCK = "hpi-explorer-draft";
/** Of the messages that this tab may not change the draft yet. */
export const ACCESS_TOPIC = "draft access";
const STORAGE_TOPIC = "draft storage";

export interface DraftStorageState {
  status: "loading" | "other-tab" | "saved" | "saving" | "failed" | "unreadable";
  /** Changes that the worker has not answered yet. */
  pending: number;
  /** Text has been typed that is not in the draft yet. */
  isTyping: boolean;
}

export const useDraftStorage = create<DraftStorageState>(() => ({
  status: "loading",
  pending: 0,
  isTyping: false,
}));

/** A stored draft that could not be read must not be written over. */
let loadError: Error | undefined;
/** Tells the other tabs that the stored draft has changed. */
const changes = new BroadcastChannel(LOCK);
let writing = Promise.resolve();
let hasAskedToPersist = false;

/** Or the browser may clear the storage when the disk runs low. Some browsers ask the user, so not before it matters. */
function askToPersist(): void {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  // Pages on plain http have no storage manager.
  (navigator as Partial<Navigator>).storage?.persist().catch(() => undefined);
}

export function isChangingDraft({ isTyping, pending }: DraftStorageState): boolean {
  return isTyping || pending > 0;
}

function hasUnstoredWork(): boolean {
  const { status } = useDraftStorage.getState();
  return (
    isChangingDraft(useDraftStorage.getState()) ||
    status === "saving" ||
    (status === "failed" && getState().draft !== undefined)
  );
}

function followEvents(events: DraftEvent[]): void {
  const before = getState();
  const draftHistory = events.reduce(applyEvent, before.draftHistory);
  const { draft } = draftHistory;
  workspaceChanged({ draftHistory, draft, draftFolder: draft ? before.draftFolder : "" });
  followRenames(before.draft, draft);
  saveDraft(draft);
}

function saveDraft(draft: Draft | undefined): void {
  if (draft) askToPersist();
  // Or the change would not show, and the next draft would start switched off.
  if (getState().whatIfs.off.includes(DRAFT_ID)) switchSource(DRAFT_ID, true);
  useDraftStorage.setState({ status: "saving" });
  writing = writing.then(async () => {
    const isLatest = (): boolean => getState().draft === draft;
    if (!isLatest()) return;
    try {
      if (loadError) throw loadError;
      await storeDraft(draft);
      changes.postMessage(null);
      dismissTopic(STORAGE_TOPIC);
      if (isLatest()) useDraftStorage.setState({ status: "saved" });
    } catch (error) {
      useDraftStorage.setState({ status: "failed" });
      const cause =
        (error as Error | null)?.name === "QuotaExceededError" ? "its storage is full" : messageOf(error);
      notify({
        tone: "error",
        topic: STORAGE_TOPIC,
        text: `The browser could not store the draft (${cause}). Export it before you close this page.`,
      });
    }
  });
}

async function showStored(status: DraftStorageState["status"]): Promise<void> {
  let isWhole = false;
  try {
    const { draft, lost } = await loadDraft();
    if (draft ?? getState().draft) {
      setState({ draft });
      choose({ draftHistory: { ...NO_DRAFT, draft } });
    }
    if (draft) askToPersist();
    isWhole = lost.length === 0;
    loadError = undefined;
    if (isWhole) dismissTopic(STORAGE_TOPIC);
    else refuseToWrite(`${countOf(lost.length, "file")} of the stored draft cannot be read.`, status, lost);
  } catch (error) {
    const { name } = error as Error;
    if (name === "VersionError")
      refuseToWrite("A later release of HPI Explorer stored the draft, and this one cannot read it.");
    else if (name === "Error") refuseToWrite(`The stored draft cannot be read: ${messageOf(error)}.`, status);
    else
      refuseToWrite(
        `The browser's storage cannot be read (${messageOf(error)}), so no stored draft is shown.`,
      );
    loadError = error as Error;
  }
  if (status !== "other-tab") dismissTopic(ACCESS_TOPIC);
  useDraftStorage.setState({ status: isWhole || status === "other-tab" ? status : "unreadable" });
}

/** Given this tab's `status`, it offers to go on without what is lost. */
function refuseToWrite(cause: string, status?: DraftStorageState["status"], details?: string[]): void {
  loadError = new Error("the one that is stored cannot be read, and is not written over");
  function writeOver(): void {
    loadError = undefined;
    saveDraft(getState().draft);
  }
  notify({
    tone: "error",
    topic: STORAGE_TOPIC,
    text: `${cause} What is stored is left as it is, and changes are not stored.`,
    details,
    actions: status === "saved" ? [{ label: "Give up what cannot be read", run: writeOver }] : undefined,
  });
}

export async function startDraftStorage(): Promise<void> {
  onDraftEvents(followEvents);
  addEventListener("beforeunload", (event) => {
    if (hasUnstoredWork()) event.preventDefault();
  });
  // In turn, so that an older read cannot finish after a newer one.
  let reading = Promise.resolve();
  const read = (status: DraftStorageState["status"]): Promise<void> =>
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
    await showStored("saved");
    loadError = new Error("it allows no storage on this page");
  }
}
