// What happens to the list of drafts.
import { NO_DRAFT, type DraftHistory } from "../../draft/draft-history.ts";
import {
  freeTitle,
  titleOfDraft,
  titleOfNew,
  withDraft,
  withMounted,
  type DraftList,
  type ListedDraft,
} from "../../draft/draft-list.ts";
import { newDraftId, type Draft } from "../../draft/draft.ts";
import { DRAFT_ID } from "../../layering/source.ts";
import { WorkerStopped, type Call, type CallOptions } from "../bridge/client.ts";
import { enqueue, type Command } from "./commands.ts";
import { followRenames } from "./follow-renames.ts";
import { rememberFolder } from "./known-folders.ts";
import { notify, notifyWhile, type Holds } from "./messages.ts";
import type { PageModel } from "./page-model.ts";
import { switchSource } from "./settings.ts";
import { draftOf, shownDraft } from "./state.ts";

/** Whether this tab may change the drafts. If not, it says why. */
export function mayChangeDraft(model: PageModel): boolean {
  const holds: Holds = ({ draftStorage }) => draftStorage === "other-tab";
  if (!holds(model.state)) return true;
  const text = "The draft is open in another tab. Close that tab to change it here.";
  notify(model, { tone: "error", text, holds });
  return false;
}

/** Gives undefined if it was refused or failed, and says why. */
export function draftCommand<R>(
  model: PageModel,
  task: (options: CallOptions) => R | Promise<R>,
  command?: Command,
): Promise<R | undefined> {
  return enqueue(model, { ...command, kind: "draft" }, (options) =>
    mayChangeDraft(model) ? task(options) : undefined,
  );
}

/** A new worker starts from the last change that was answered, so the change is made just once. */
export function callOnce(model: PageModel): Call {
  return (...call) =>
    model.call(...call).catch((error: unknown) => {
      if (error instanceof WorkerStopped) return model.call(...call);
      throw error;
    });
}

/** What a discarded draft held, for as long as its undo steps are there. */
export function beforeDiscarding({ draft, past }: ListedDraft): Draft | undefined {
  return draft ? undefined : past.at(-1)?.draft;
}

/** Makes this the list, with that draft as the open folder's. */
function mount(model: PageModel, id: string | null, list = model.state.drafts): void {
  const { identity, whatIfs } = model.folder;
  const isNews = list.mounted[identity?.id ?? ""] !== id;
  model.set({ drafts: withMounted(list, identity?.id, id) });
  // Or the folder would not be known again, and its draft would not come back.
  if (isNews) rememberFolder(model);
  // Or a change would not show, and the next draft would start switched off.
  if (whatIfs.off.includes(DRAFT_ID)) switchSource(model, { id: DRAFT_ID }, true);
}

/** Takes in what the worker did to the draft. A change to none starts a new one, beside any that was discarded. */
export function recordDraft(model: PageModel, history: DraftHistory, isChange: boolean): void {
  const [{ drafts }, { identity: folder }, old] = [model.state, model.folder, shownDraft(model.state)];
  const listed =
    old && (old.draft || !isChange)
      ? old
      : { id: newDraftId(), folder, title: titleOfNew(drafts, history.draft?.name ?? "", folder) };
  mount(model, listed.id, withDraft(drafts, listed.id, { ...listed, ...history, changed: Date.now() }));
  followRenames(model, old?.draft, history.draft);
}

/** What shows a draft's file must not go on in the next draft. */
export function leaveLastDraft(model: PageModel): void {
  model.subscribe((state, before) => {
    if (state.folder.visit !== before.folder.visit || !draftOf(before)) return;
    if (shownDraft(state)?.id === shownDraft(before)?.id) return;
    const { focus } = model.place;
    model.setFolder({ draftFolder: "" });
    if (focus?.kind !== "copy" || focus.ref.source === DRAFT_ID) model.go({ focus: undefined });
  });
}

function changed({ state: { drafts } }: PageModel, id: string, changes: Partial<ListedDraft>): DraftList {
  const old = drafts.drafts.find((each) => each.id === id);
  return old ? withDraft(drafts, id, { ...old, ...changes }) : drafts;
}

/** Null unmounts the one that is shown. */
export function switchToDraft(model: PageModel, id: string | null): Promise<void> {
  return draftCommand(model, () => mount(model, id));
}

export function bringDraftHere(model: PageModel, id: string): Promise<void> {
  return draftCommand(model, () => mount(model, id, changed(model, id, { folder: model.folder.identity })));
}

/** Shows it in the open folder, and undoes its discarding. */
export function restoreDraft(model: PageModel, id: string): Promise<void> {
  return draftCommand(model, async () => {
    const { identity: folder } = model.folder;
    mount(model, id, changed(model, id, folder ? { folder } : {}));
    if (!draftOf(model.state)) await callOnce(model)("undoDraft", { kind: "undo" });
  });
}

export function renameDraft(model: PageModel, id: string, title: string): Promise<void> {
  return draftCommand(model, () => model.set({ drafts: changed(model, id, { title: title || undefined }) }));
}

export function deleteDraft(model: PageModel, id: string): Promise<void> {
  return draftCommand(model, () => {
    const typedScripts = model.state.typedScripts.filter(({ draftId }) => draftId !== id);
    model.set({ drafts: withDraft(model.state.drafts, id, undefined), typedScripts });
  });
}

/** The copy belongs to the open folder, and is the one that is shown. */
export function duplicateDraft(model: PageModel, id: string): Promise<void> {
  function duplicate(): void {
    const [{ drafts }, newId] = [model.state, newDraftId()];
    const old = drafts.drafts.find((each) => each.id === id);
    if (!old) return;
    const [title, folder] = [
      freeTitle(drafts, `${titleOfDraft(old)} copy`),
      model.folder.identity ?? old.folder,
    ];
    mount(
      model,
      newId,
      withDraft(drafts, newId, { ...NO_DRAFT, draft: old.draft, title, folder, changed: Date.now() }),
    );
  }
  return draftCommand(model, duplicate, { key: `duplicate ${id}` });
}

/** In a turn of the queue. Starts a draft beside the one that is shown, which comes back if that fails. */
export async function besideShownDraft<R>(model: PageModel, start: () => Promise<R>): Promise<R> {
  const last = shownDraft(model.state);
  if (last?.draft) mount(model, null);
  return start().catch((error: unknown) => {
    if (last?.draft) mount(model, last.id);
    throw error;
  });
}

export function startEmptyDraft(model: PageModel): Promise<void> {
  const start = (): Promise<void> => callOnce(model)("changeDraft", { commands: [] });
  return draftCommand(model, () => besideShownDraft(model, start), { key: "new draft" });
}

export function warnOfDraftWithNoFolder(model: PageModel): void {
  notifyWhile(model, (state) => {
    const [listed, { identity }] = [shownDraft(state), state.folder];
    if (!listed?.draft || listed.folder || !identity) return [];
    const text = `The draft ${titleOfDraft(listed)} is mounted in ${identity.name}, but it belongs to no folder. So it mounts in every folder that has no draft of its own.`;
    const actions = [
      { label: "Keep it in this folder", run: () => bringDraftHere(model, listed.id) },
      { label: "Unmount it here", run: () => switchToDraft(model, null) },
    ];
    return [{ tone: "warning", topic: `${listed.id} in ${identity.id}`, text, actions }];
  });
}
