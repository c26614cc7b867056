// All the drafts that a user has, and which of them each game folder shows.
import type { DraftHistory } from "./draft-history.ts";

export interface FolderName {
  id: string;
  name: string;
}

/** With its undo steps. Its `draft` is absent once it is discarded, which can be undone. */
export interface ListedDraft extends DraftHistory {
  id: string;
  /** Absent where it goes by its archive's name. */
  title?: string;
  /** Without one, it mounts in any folder that has no draft of its own. */
  folder?: FolderName;
  /** Unix milliseconds. */
  changed: number;
}

export interface DraftList {
  drafts: ListedDraft[];
  /** By the folder's id, the id of the draft that was chosen for it. Null is for none. The id "" is for no folder. */
  mounted: Partial<Record<string, string | null>>;
}

export const NO_DRAFTS: DraftList = { drafts: [], mounted: {} };

export function titleOfDraft({ title, draft }: ListedDraft): string {
  return title ?? draft?.name ?? "";
}

/** The latest first, and none that is discarded. */
export function standingDrafts({ drafts }: DraftList): ListedDraft[] {
  return drafts.filter(({ draft }) => draft).sort((a, b) => b.changed - a.changed);
}

/** With no folder open it is at first the latest, so that it can be exported. */
export function draftFor(list: DraftList, folderId = ""): ListedDraft | undefined {
  const chosenId = list.mounted[folderId];
  if (chosenId === undefined) return standingDrafts(list).find(({ folder }) => !folder || !folderId);
  return list.drafts.find(
    ({ id, folder }) => id === chosenId && (!folder || !folderId || folder.id === folderId),
  );
}

/** In place of the one with its id. Undefined removes that. */
export function withDraft(
  list: DraftList,
  id: string,
  listed: Omit<ListedDraft, "id"> | undefined,
): DraftList {
  const others = list.drafts.filter((each) => each.id !== id);
  return { ...list, drafts: listed ? [...others, { ...listed, id }] : others };
}

export function withMounted(list: DraftList, folderId = "", id: string | null): DraftList {
  return { ...list, mounted: { ...list.mounted, [folderId]: id } };
}

/** Gives one folder's drafts to another, which turned out to be the same. */
export function withFolderMerged(list: DraftList, fromId: string, into: FolderName): DraftList {
  const drafts = list.drafts.map((each) => (each.folder?.id === fromId ? { ...each, folder: into } : each));
  const id = list.mounted[fromId];
  return id ? withMounted({ ...list, drafts }, into.id, id) : { ...list, drafts };
}

/** A new draft needs a title where another of its folder already goes by its archive's name. */
export function titleOfNew(list: DraftList, name: string, folder?: FolderName): string | undefined {
  const isTaken = standingDrafts(list).some(
    (each) => each.folder?.id === folder?.id && titleOfDraft(each) === name,
  );
  return isTaken ? freeTitle(list, name) : undefined;
}

export function freeTitle(list: DraftList, wanted: string): string {
  const taken = new Set(standingDrafts(list).map(titleOfDraft));
  let title = wanted;
  for (let count = 2; taken.has(title); count++) title = `${wanted} ${count}`;
  return title;
}
