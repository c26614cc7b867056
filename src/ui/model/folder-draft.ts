import { draftFor, titleOfDraft } from "../../draft/draft-list.ts";
import { notify, notifyOfError } from "./notices.ts";
import { getState } from "./store.ts";
import { showDraft, useDraftStorage } from "./draft-storage.ts";

/** For a folder that has just been opened. Nothing may be on its way to the last draft. */
export function showFolderDraft(folderId: string | undefined, isQuiet: boolean): void {
  const { list, shownId } = useDraftStorage.getState();
  const [last, next] = [list.drafts.find(({ id }) => id === shownId), draftFor(list, folderId)];
  showDraft(next);
  if (isQuiet || next?.draft || !last?.draft || !last.folder || last.folder.id === folderId) return;
  const bring = (): void =>
    void import("./draft-switching.ts").then(({ bringDraftHere }) => bringDraftHere(last.id), notifyOfError);
  notify({
    tone: "info",
    topic: "draft",
    text: `The draft ${titleOfDraft(last)} stays with ${last.folder.name === getState().folder?.name ? "the other " : ""}${last.folder.name}, where it was made.`,
    actions: [{ label: "Bring it here", run: bring }],
    holds: ({ folder, draft }) => folder?.id === folderId && !draft,
  });
}
