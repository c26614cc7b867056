// What the user does to the list of drafts.
import {
  freeTitle,
  titleOfDraft,
  withDraft,
  withMounted,
  type DraftList,
  type ListedDraft,
} from "../../draft/draft-list.ts";
import { newDraftId } from "../../draft/draft.ts";
import { notify } from "./notices.ts";
import { getState, setState } from "./store.ts";
import { changeDraft, makeDraftOf, mayChangeDraft, undoDraft } from "./draft-actions.ts";
import { changeDraftList, titleOfShownDraft, waitForDraftChanges, useDraftStorage } from "./draft-storage.ts";

/** `change` gives the new list, and the id of the draft to show, if that is to be another. */
async function changeList(
  change: (list: DraftList) => [list: DraftList, shownId?: string | null],
): Promise<boolean> {
  if (!mayChangeDraft()) return false;
  await waitForDraftChanges();
  const { list: before, shownId } = useDraftStorage.getState();
  const [list, id] = change(before);
  if (id === undefined) changeDraftList(list, shownId);
  else changeDraftList(withMounted(list, getState().folder?.id, id ?? undefined), id ?? undefined);
  return true;
}

function changed(list: DraftList, id: string, changes: Partial<ListedDraft>): DraftList {
  const old = list.drafts.find((each) => each.id === id);
  return old ? withDraft(list, id, { ...old, ...changes }) : list;
}

/** Null unmounts the one that is shown. */
export function switchToDraft(id: string | null): Promise<boolean> {
  return changeList((list) => [list, id]);
}

export function bringDraftHere(id: string): void {
  void changeList((list) => [changed(list, id, { folder: getState().folder }), id]);
}

/** Shows it in the open folder, and undoes its discarding. */
export async function restoreDraft(id: string): Promise<void> {
  const { folder } = getState();
  if (await changeList((list) => [folder ? changed(list, id, { folder }) : list, id])) undoDraft("undo");
}

export function renameDraft(id: string, title: string): void {
  void changeList((list) => [changed(list, id, { title: title || undefined })]);
}

export function deleteDraft(id: string): void {
  void changeList((list) => [withDraft(list, id, undefined)]);
}

/** The copy belongs to the open folder, and is the one that is shown. */
export function duplicateDraft(id: string): void {
  void changeList((list) => {
    const [old, newId] = [list.drafts.find((each) => each.id === id), newDraftId()];
    if (!old) return [list];
    const title = freeTitle(list, `${titleOfDraft(old)} copy`);
    const folder = getState().folder ?? old.folder;
    return [withDraft(list, newId, { draft: old.draft, title, folder, changed: Date.now() }), newId];
  });
}

/** Starts a draft beside the one that is shown, which comes back if that fails. */
async function startAnother(start: () => Promise<boolean>): Promise<boolean> {
  await waitForDraftChanges();
  const [{ shownId }, { draft }] = [useDraftStorage.getState(), getState()];
  if (draft && !(await switchToDraft(null))) return false;
  const isStarted = await start();
  if (draft && !isStarted) await switchToDraft(shownId);
  return isStarted;
}

export function startEmptyDraft(): void {
  void startAnother(() => changeDraft([]));
}

export async function startDraftFrom(sourceId: string): Promise<void> {
  await waitForDraftChanges();
  const [{ draft }, title] = [getState(), titleOfShownDraft()];
  const start = (): Promise<boolean> => makeDraftOf(sourceId, false);
  if (!(await (draft?.files.length ? startAnother(start) : start()))) return;
  setState({ view: "draft" });
  if (draft?.files.length)
    notify({
      tone: "info",
      topic: "draft",
      text: `This is a new draft. The last one, ${title}, is kept in the list.`,
    });
}
