// Keeps the drafts in storage, and to one tab at a time. The worker has only the one that is shown.
import { create } from "zustand";
import { messageOf } from "../../bytes/error.ts";
import { applyEvent, NO_DRAFT, type DraftEvent, type DraftHistory } from "../../draft/draft-history.ts";
import { newDraftId, type Draft } from "../../draft/draft.ts";
import { DRAFT_ID } from "../../layering/source.ts";
import { countOf } from "../../wording/format.ts";
import { onDraftEvents } from "../bridge/client.ts";
import { choose, switchSource } from "./choices.ts";
import { dismissTopic, notify } from "./notices.ts";
import { getState, setState, workspaceChanged, type Focus } from "./store.ts";
import { loadDrafts, storeDrafts } from "../bridge/stored-drafts.ts";
import { followRenames } from "./follow-renames.ts";
import {
  type DraftList,
  NO_DRAFTS,
  standingDrafts,
  titleOfDraft,
  titleOfNew,
  withDraft,
  withMounted,
  type ListedDraft,
  draftFor,
} from "../../draft/draft-list.ts";
import { rememberFolder } from "./known-folders.ts";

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
  list: DraftList;
  /** The id in `list` of the draft that is shown, or of the next that is started. */
  shownId: string;
}

export const useDraftStorage = create<DraftStorageState>(() => ({
  status: "loading",
  pending: 0,
  isTyping: false,
  list: NO_DRAFTS,
  shownId: newDraftId(),
}));

/** By id, the undo steps of the drafts that were shown earlier. */
const histories = new Map<string, DraftHistory>();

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

export function titleOfShownDraft({ list, shownId } = useDraftStorage.getState()): string {
  const listed = list.drafts.find(({ id }) => id === shownId);
  return listed ? titleOfDraft(listed) : "";
}

export function isChangingDraft({ isTyping, pending }: DraftStorageState): boolean {
  return isTyping || pending > 0;
}

function hasUnstoredWork(): boolean {
  const { status, list } = useDraftStorage.getState();
  return (
    isChangingDraft(useDraftStorage.getState()) ||
    status === "saving" ||
    (status === "failed" && standingDrafts(list).length > 0)
  );
}

function followEvents(events: DraftEvent[]): void {
  const before = getState();
  const draftHistory = events.reduce(applyEvent, before.draftHistory);
  const { draft } = draftHistory;
  workspaceChanged({ draftHistory, draft, draftFolder: draft ? before.draftFolder : "" });
  followRenames(before.draft, draft);
  // Or the change would not show, and the next draft would start switched off.
  switchDraftOn();

  const { list, shownId } = useDraftStorage.getState();
  const old = list.drafts.find(({ id }) => id === shownId);
  const isNew = !old || (!old.draft && events.some(({ kind }) => kind === "change"));
  const { folder } = before;
  const listed = isNew ? { folder, title: draft && titleOfNew(list, draft.name, folder) } : old;
  const kept = isNew && old ? withDiscardedAside(list, old, before.draftHistory) : list;
  const changed = withDraft(kept, shownId, { ...listed, draft, changed: Date.now() });
  saveDrafts(isNew ? withMounted(changed, folder?.id, shownId) : changed);
}

/** A new draft takes the id of the one that was just discarded, which must stay there to be restored. */
function withDiscardedAside(list: DraftList, discarded: ListedDraft, history: DraftHistory): DraftList {
  if (!history.past.at(-1)?.draft) return list;
  const id = newDraftId();
  histories.set(id, history);
  return withDraft(list, id, discarded);
}

function switchDraftOn(): void {
  if (getState().whatIfs.off.includes(DRAFT_ID)) switchSource({ id: DRAFT_ID }, true);
}

/** Settles once no change to the draft is on its way, so that none lands in another draft. */
export async function waitForDraftChanges(): Promise<void> {
  const isBusy = (state: DraftStorageState): boolean => isChangingDraft(state) || state.status === "loading";
  while (isBusy(useDraftStorage.getState()))
    await new Promise<void>((resolve) => {
      const stop = useDraftStorage.subscribe(() => {
        stop();
        resolve();
      });
    });
}

/** Gives the worker this draft, or none. Nothing may be on its way to the last. */
export function showDraft(listed: ListedDraft | undefined): void {
  const { shownId, list } = useDraftStorage.getState();
  const { draftHistory, focus } = getState();
  const [id, draft] = [listed?.id ?? newDraftId(), listed?.draft];
  useDraftStorage.setState({ shownId: id });
  if (list.drafts.some((each) => each.id === shownId)) histories.set(shownId, draftHistory);
  const known = histories.get(id);
  const next = known && known.draft === draft ? known : { ...NO_DRAFT, draft };
  if (next === draftHistory || (!draft && !known && draftHistory === NO_DRAFT)) return;
  setState({
    draft,
    ...(id !== shownId && { draftFolder: "", focus: isOfDraft(focus) ? undefined : focus }),
  });
  choose({ draftHistory: next });
}

/** What a discarded draft held, for as long as its undo steps are there. */
export function beforeDiscarding({ id, draft }: ListedDraft): Draft | undefined {
  const history = id === useDraftStorage.getState().shownId ? getState().draftHistory : histories.get(id);
  return draft ? undefined : history?.past.at(-1)?.draft;
}

function isOfDraft(focus: Focus | undefined): boolean {
  return focus?.kind === "copy" ? focus.ref.source === DRAFT_ID : focus !== undefined;
}

/** Makes this the list, and shows the draft that it gives the open folder, or else the one with this id. */
export function changeDraftList(list: DraftList, id?: string): void {
  const { folder } = getState();
  saveDrafts(list);
  const { shownId } = useDraftStorage.getState();
  showDraft(folder ? draftFor(list, folder.id) : list.drafts.find((each) => each.id === id));
  if (useDraftStorage.getState().shownId !== shownId) switchDraftOn();
}

function saveDrafts(list: DraftList): void {
  if (standingDrafts(list).length > 0) askToPersist();
  // Or the folder would not be known again, and its draft would not come back.
  const { folder } = getState();
  if (folder && list.mounted[folder.id] !== useDraftStorage.getState().list.mounted[folder.id])
    rememberFolder(folder.id, {});
  useDraftStorage.setState({ status: "saving", list });
  writing = writing.then(async () => {
    const isLatest = (): boolean => useDraftStorage.getState().list === list;
    if (!isLatest()) return;
    try {
      if (loadError) throw loadError;
      await storeDrafts(list);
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
    const { list, lost, isDamaged } = await loadDrafts();
    useDraftStorage.setState({ list });
    showDraft(draftFor(list, getState().folder?.id));
    if (list.drafts.length > 0) askToPersist();
    isWhole = lost.length === 0 && !isDamaged;
    loadError = undefined;
    if (isWhole) dismissTopic(STORAGE_TOPIC);
    else if (isDamaged) refuseToWrite("A stored draft cannot be read: its list of files is damaged.", status);
    else refuseToWrite(`${countOf(lost.length, "file")} of a stored draft cannot be read.`, status, lost);
  } catch (error) {
    const { name } = error as Error;
    if (name === "VersionError")
      refuseToWrite("A later release of HPI Explorer stored the draft, and this one cannot read it.");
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
    saveDrafts(useDraftStorage.getState().list);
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
