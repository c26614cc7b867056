// Handles, by which Chromium lets a folder be opened again. It refuses some folders, and hides some names.
import { HpiError } from "../../bytes/error.ts";
import { isInGameFolder } from "../../layering/game-names.ts";
import { isOwnPath } from "../../layering/own-folder.ts";
import { hasArchiveExtension } from "../../layering/source.ts";
import { countOf } from "../../wording/format.ts";
import { call, WorkerStopped } from "./client.ts";
import { notify } from "../model/notices.ts";
import type { Drop, State } from "../model/store.ts";
import { knownFolder, rememberFolder, useKnownFolders, type KnownFolder } from "../model/known-folders.ts";

/** For a folder that it refuses, Chromium shows a message and answers only when that is closed. */
const [SOON_MS, NEVER_MS] = [1000, 10_000];
/** Chromium vets each name that a handle lists, which for this many would starve the first screen. */
const [SLOW_LISTING_FILES, LIST_AFTER_MS] = [1000, 1500];

export const USE_SERVE =
  'To reopen it at once, and to install mods in it, run "hpi-explorer serve FOLDER --write".';

type Mode = { mode: "read" | "readwrite" };

// Only Chromium has these, so the DOM's types lack them.
declare global {
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  }
  interface FileSystemHandle {
    queryPermission(mode: Mode): Promise<PermissionState>;
    requestPermission(mode: Mode): Promise<PermissionState>;
  }
  interface Window {
    showDirectoryPicker?(options: { id: string }): Promise<FileSystemDirectoryHandle>;
  }
}

export type HandleRequest = Record<"soon" | "ever", Promise<FileSystemDirectoryHandle | undefined>>;

/** Where one folder is dropped. Must be called before the drop handler yields. */
export function askForHandle({ items }: DataTransfer): HandleRequest | undefined {
  const entry = items.length === 1 ? items[0].webkitGetAsEntry() : null;
  const { folders } = useKnownFolders.getState();
  if (!entry?.isDirectory || folders.some(({ name, isRefused }) => isRefused && name === entry.name))
    return undefined;
  const asked = items[0].getAsFileSystemHandle?.().catch(() => null);
  if (!asked) return undefined;
  const within = async (ms: number): HandleRequest["ever"] =>
    ((await Promise.race([asked, new Promise((resolve) => setTimeout(resolve, ms))])) ?? undefined) as
      FileSystemDirectoryHandle | undefined;
  return { soon: within(SOON_MS), ever: within(NEVER_MS) };
}

/** Those that the game would read. */
export function hiddenGameFiles({ hidden = [] }: Pick<KnownFolder, "hidden">): string[] {
  return hidden.filter((path) => hasArchiveExtension(path) || isOwnPath(path) || isInGameFolder(path));
}

export function canReopen(
  known: KnownFolder | undefined,
): known is KnownFolder & { handle: FileSystemDirectoryHandle } {
  return known?.handle !== undefined && hiddenGameFiles(known).length === 0;
}

/** Keeps a dropped folder's handle, and notes what that hides of the drop. */
export async function rememberDropped(
  { folder, files, title }: Drop,
  { ever }: HandleRequest,
): Promise<void> {
  if (!folder) return;
  const handle = await ever;
  if (files.length > SLOW_LISTING_FILES) await new Promise((resolve) => setTimeout(resolve, LIST_AFTER_MS));
  const paths = handle && (await call("pathsOfHandle", { handle }).catch((error: unknown) => error as Error));
  // That says nothing of the folder.
  if (paths instanceof WorkerStopped) return;
  const shown = new Set(Array.isArray(paths) ? paths : []);
  const holds = (state: State): boolean => state.folder?.id === folder.id;
  if (shown.size === 0) {
    rememberFolder(folder.id, { isRefused: true });
    notify({
      tone: "info",
      text: `The browser will not let ${title} be remembered, as with all of Program Files. ${USE_SERVE}`,
      holds,
    });
    return;
  }
  const hidden = files
    .map(({ path }) => path.slice(path.indexOf("/") + 1))
    .filter((path) => !shown.has(path));
  const isNews = hiddenGameFiles(knownFolder(folder.id) ?? {}).length === 0;
  rememberFolder(folder.id, { handle, hidden });
  const details = hiddenGameFiles({ hidden });
  const text = `${title} is whole as you dropped it, but it is not remembered: the browser would hide ${countOf(details.length, "file")}. ${USE_SERVE}`;
  if (isNews && details.length > 0) notify({ tone: "info", text, details, holds });
}

/** Must be called from a click. */
export async function requirePermission(
  handle: FileSystemDirectoryHandle,
  mode: Mode["mode"],
): Promise<void> {
  if ((await handle.requestPermission({ mode }).catch(() => "denied")) === "granted") return;
  const deed = mode === "read" ? "read" : "change";
  throw new HpiError(
    "unreadable",
    `The browser was not allowed to ${deed} ${handle.name}. Try again and allow it. Or run "hpi-explorer serve FOLDER --write".`,
  );
}
