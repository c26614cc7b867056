// Folders that follow the disk: one that is served, and those that the browser remembers.
import { create } from "zustand";
import { HpiError, messageOf } from "../../bytes/error.ts";
import { countOf, listOf } from "../../wording/format.ts";
import type { FolderAccess } from "../../worker/live-folder.ts";
import { call, WorkerStopped, type CallOptions } from "../bridge/client.ts";
import { choose, settingsOfNoFolder } from "./choices.ts";
import { gameDrops } from "./drops.ts";
import { folderBeforeReload } from "./last-visit.ts";
import { dismissTopic, notify, notifyOfError } from "./notices.ts";
import { getState, type State } from "./store.ts";
import { knownFolder, loadKnownFolders, rememberFolder, useKnownFolders } from "./known-folders.ts";
import { canReopen, hiddenGameFiles, requirePermission, USE_SERVE } from "../bridge/folder-handles.ts";
import { inTurn, newDrop, open, queueOpening, withDrop } from "./opening.ts";

const MIN_WAIT_MS = 1500;
/** So that looking at a large folder takes at most a fifth of the time. */
const WAIT_FACTOR = 4;
const TOPIC = "live folder";

const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
const servedKey = isLocal ? new URLSearchParams(location.search).get("key") : null;

/** The folder that this page's address opens. It `isAwaited` until that first try has ended. */
export const useServedFolder = create<{ isAwaited: boolean; access?: FolderAccess & { kind: "served" } }>(
  () => ({ isAwaited: Boolean(servedKey) }),
);

export function openServed(key: string): void {
  queueOpening(async (options) => {
    const access = { kind: "served" as const, key, ...(await call("servedInfo", { key }, options)) };
    useServedFolder.setState({ access });
    await open(withDrop(newDrop({ files: [], access }), "replace"), options);
  });
}

async function openHandle(
  handle: FileSystemDirectoryHandle,
  options: CallOptions,
  keepsAdded = false,
): Promise<void> {
  const { folders } = useKnownFolders.getState();
  const answers = await Promise.all(folders.map(async (each) => each.handle?.isSameEntry(handle)));
  const known = folders.find((_, index) => answers[index]);
  const lacking = hiddenGameFiles(known ?? {});
  if (lacking.length > 0)
    throw new HpiError(
      "unreadable",
      `The browser hides ${listOf(lacking)} of ${handle.name}, so the mount order would be wrong. Drop the folder instead. ${USE_SERVE}`,
    );

  const drop = newDrop({ files: [], access: { kind: "handle", handle } });
  const { drops } = getState();
  await open(
    keepsAdded ? [drop, ...drops.filter((each) => each !== gameDrops(drops)[0])] : withDrop(drop, "replace"),
    options,
  );
  const { folder } = getState();
  if (!folder) return;
  rememberFolder(folder.id, { handle });
  const holds = (state: State): boolean => state.folder?.id === folder.id;
  if (!known)
    notify({
      tone: "info",
      holds,
      text: `${handle.name} is remembered. The browser hides names that begin with ~ and a few others from it; drop the folder once to have that checked.`,
    });
  else if (known.hidden?.length)
    notify({
      tone: "info",
      holds,
      text: `The browser hides ${countOf(known.hidden.length, "file")} of ${handle.name}, of which the game's archives and folders have none.`,
      details: known.hidden,
    });
}

/** Must be called from a click. With `isToWrite` it takes the place of its own drop, and mods on top of that stay. */
export function reopenFolder(handle: FileSystemDirectoryHandle, isToWrite = false): void {
  const allowed = requirePermission(handle, isToWrite ? "readwrite" : "read");
  allowed.then(() => queueOpening((options) => openHandle(handle, options, isToWrite)), notifyOfError);
}

export function pickFolderToRemember(): void {
  window.showDirectoryPicker?.({ id: "game" }).then(
    (handle) => queueOpening((options) => openHandle(handle, options)),
    // A refusal cannot be told from Cancel.
    () =>
      notify({
        tone: "info",
        topic: TOPIC,
        text: `No folder was chosen. If the browser refused yours, as it does all of Program Files, drop it instead. ${USE_SERVE}`,
      }),
  );
}

/** Lists the open folder again, in a turn of `inTurn`. The user's place in it stays. */
export async function followDisk(drops = getState().drops): Promise<void> {
  await open(drops, {}, true);
}

async function lookForChanges(): Promise<void> {
  const { id, title = "" } = getState().drops.find(({ access }) => access) ?? {};
  if (id === undefined || document.hidden) return;
  try {
    if (await call("hasChangedOnDisk", { id })) await inTurn(() => followDisk());
    dismissTopic(TOPIC);
  } catch (error) {
    const text = `What is shown of ${title} may be out of date. ${messageOf(error)}`;
    const holds = ({ drops }: State): boolean => drops.some((drop) => drop.id === id);
    if (!(error instanceof WorkerStopped) && !getState().notices.some((each) => each.text === text))
      notify({ tone: "warning", topic: TOPIC, text, holds });
  }
}

async function watch(): Promise<void> {
  const start = performance.now();
  await lookForChanges();
  setTimeout(() => void watch(), Math.max(MIN_WAIT_MS, WAIT_FACTOR * (performance.now() - start)));
}

/** Opens the folder that was open before a reload, or the one that the address names. */
export async function startFolders(): Promise<void> {
  void watch();
  try {
    await openFirstFolder();
  } finally {
    await inTurn(() => Promise.resolve());
    useServedFolder.setState({ isAwaited: false });
  }
}

async function openFirstFolder(): Promise<void> {
  const [settings] = await Promise.all([settingsOfNoFolder(), loadKnownFolders()]);
  if (!getState().folder) choose({ settings });
  const last = knownFolder(folderBeforeReload());
  if (canReopen(last) && (await last.handle.queryPermission({ mode: "read" })) === "granted")
    queueOpening((options) => openHandle(last.handle, options));
  else if (servedKey) openServed(servedKey);
}
