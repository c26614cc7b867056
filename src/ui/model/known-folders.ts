// The game folders that have been opened, and what was chosen for each. docs/storage.md has the schema.
import { create } from "zustand";
import type { FolderName } from "../../draft/draft-list.ts";
import type { Settings } from "../../layering/settings.ts";
import type { WhatIfs } from "../../layering/what-ifs.ts";
import { dismissTopic, notify } from "./notices.ts";
import { database } from "../bridge/database.ts";

export interface KnownFolder extends FolderName {
  /** As it was when the folder was last open. */
  signature: string;
  /** Unix milliseconds. */
  opened: number;
  servedId?: string;
  handle?: FileSystemDirectoryHandle;
  /** The paths that a drop has, and the handle does not show. */
  hidden?: string[];
  /** The browser gave no handle for it. */
  isRefused?: boolean;
  settings?: Settings;
  whatIfs?: WhatIfs;
}

const TOPIC = "settings";

export const useKnownFolders = create<{ folders: KnownFolder[] }>(() => ({ folders: [] }));

/** A folder is stored only once there is something to remember of it. */
const storedIds = new Set<string>();

export function knownFolder(id: string | undefined): KnownFolder | undefined {
  return useKnownFolders.getState().folders.find((each) => each.id === id);
}

function list(id: string, folder?: KnownFolder): void {
  useKnownFolders.setState(({ folders }) => ({
    folders: [...(folder ? [folder] : []), ...folders.filter((each) => each.id !== id)].sort(
      (a, b) => b.opened - a.opened,
    ),
  }));
}

/** Another tab may have changed them. Where storage is denied, they last as long as the page. */
export async function loadKnownFolders(): Promise<void> {
  const stored = await database()
    .then((db) => db.getAll("folders"))
    .catch(() => []);
  for (const folder of stored as KnownFolder[]) {
    storedIds.add(folder.id);
    list(folder.id, folder);
  }
}

/** Warns where a choice could not be stored. */
export function reportStoring(storing: Promise<unknown>): void {
  storing.then(
    () => dismissTopic(TOPIC),
    () =>
      notify({
        tone: "warning",
        topic: TOPIC,
        text: "The browser would not store your settings, so they last only until this page closes.",
      }),
  );
}

export function noteFolder(folder: KnownFolder): void {
  list(folder.id, folder);
  if (storedIds.has(folder.id)) reportStoring(database().then((db) => db.put("folders", folder)));
}

export function rememberFolder(id: string, changes: Partial<KnownFolder>): void {
  const folder = knownFolder(id);
  if (!folder) return;
  storedIds.add(id);
  noteFolder({ ...folder, ...changes });
}

export function deleteKnownFolder(id: string): void {
  list(id);
  if (storedIds.delete(id)) reportStoring(database().then((db) => db.delete("folders", id)));
}
