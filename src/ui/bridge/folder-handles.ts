// Handles, by which Chromium lets a folder be opened again. It refuses some folders, and hides some names.
import { HpiError } from "../../bytes/error.ts";

/** For a folder that it refuses, Chromium shows a message and answers only when that is closed. */
const MAX_WAIT_MS = 10_000;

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

/** It gives nothing where the browser refuses. */
export type HandleRequest = Promise<FileSystemDirectoryHandle | undefined>;

/** Must be called before the drop handler yields. Undefined in a browser that has no handles. */
export function askForHandle(item: DataTransferItem): HandleRequest | undefined {
  const asked = item.getAsFileSystemHandle?.().catch(() => null);
  const late = new Promise((resolve) => setTimeout(resolve, MAX_WAIT_MS));
  return asked && (Promise.race([asked, late]).then((handle) => handle ?? undefined) as HandleRequest);
}

/** Must be called from a click. */
export async function requirePermission(
  handle: FileSystemDirectoryHandle,
  mode: Mode["mode"],
): Promise<void> {
  if ((await handle.requestPermission({ mode }).catch(() => "denied")) === "granted") return;
  const verb = mode === "read" ? "read" : "change";
  throw new HpiError(
    "unreadable",
    `The browser was not allowed to ${verb} ${handle.name}. Try again and allow it. Or run "hpi-explorer serve FOLDER --write".`,
  );
}
