// All the drafts that a user has, and which of them each game folder shows.
import type { Draft } from "./draft.ts";

export interface FolderName {
  id: string;
  name: string;
}

export interface ListedDraft {
  id: string;
  /** Absent where it goes by its archive's name. */
  title?: string;
  /** Without one, it mounts in any folder that has no draft of its own. */
  folder?: FolderName;
  /** Unix milliseconds. */
  changed: number;
  /** Absent once it is discarded, which can be undone. */
  draft?: Draft;
}

export interface DraftList {
  drafts: ListedDraft[];
  /** By the folder's id, the id of the draft that was chosen for it. Null is for none. */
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

/** With no folder open it is the latest, so that it can be exported. */
export function draftFor(list: DraftList, folderId: string | undefined): ListedDraft | undefined {
  const standing = standingDrafts(list);
  if (folderId === undefined) return standing.at(0);
  const chosenId = list.mounted[folderId];
  if (chosenId === undefined) return standing.find(({ folder }) => !folder);
  return list.drafts.find(({ id, folder }) => id === chosenId && (folder?.id ?? folderId) === folderId);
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

export function withMounted(
  list: DraftList,
  folderId: string | undefined,
  id: string | undefined,
): DraftList {
  return folderId === undefined ? list : { ...list, mounted: { ...list.mounted, [folderId]: id ?? null } };
}

/** Gives one folder's drafts to another, which turned out to be the same. */
export function withFolderMerged(list: DraftList, fromId: string, into: FolderName): DraftList {
  const drafts = list.drafts.map((each) => (each.folder?.id === fromId ? { ...each, folder: into } : each));
  const id = list.mounted[fromId];
  return withMounted({ ...list, drafts }, id ? into.id : undefined, id ?? undefined);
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
