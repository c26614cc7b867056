// Folders that follow the disk: one that is served, and those that the browser remembers.
import { HpiError, messageOf } from "../../bytes/error.ts";
import { countOf, listOf } from "../../wording/format.ts";
import { WorkerStopped } from "../bridge/client.ts";
import { requirePermission } from "../bridge/folder-handles.ts";
import { afterCommands } from "./commands.ts";
import { gameDrops, newDrop } from "./folder.ts";
import { folderBeforeReload, inSameEntry } from "./history.ts";
import { canReopen, hiddenGameFiles, knownFolder, rememberFolder, USE_SERVE } from "./known-folders.ts";
import { dismiss, notify, notifyOfError } from "./messages.ts";
import { followDisk, setDrops, whileOpen } from "./open-folder.ts";
import { openDrop, queueOpening } from "./opening.ts";
import type { PageModel } from "./page-model.ts";

const TOPIC = "live folder";

export function openServed(model: PageModel, key: string): Promise<void> {
  return queueOpening(model, "replace", async (options) => {
    const access = { kind: "served" as const, key, ...(await model.call("servedInfo", { key }, options)) };
    model.set({ served: access });
    await openDrop(model, newDrop({ files: [], access }), "replace", options);
  });
}

/** With `isToWrite` it takes the place of its own drop, and the mods on top of that stay. */
function openHandle(model: PageModel, handle: FileSystemDirectoryHandle, isToWrite = false): Promise<void> {
  return queueOpening(model, "replace", async (options) => {
    const { knownFolders } = model.state;
    const answers = await Promise.all(knownFolders.map(async (each) => each.handle?.isSameEntry(handle)));
    const known = knownFolders.find((_, index) => answers[index]);
    const lacking = hiddenGameFiles(known);
    if (lacking.length > 0)
      throw new HpiError(
        "unreadable",
        `The browser hides ${listOf(lacking)} of ${handle.name}, so the mount order would be wrong. Drop the folder instead. ${USE_SERVE}`,
      );
    const drop = newDrop({ files: [], access: { kind: "handle", handle } });
    const others = model.folder.drops.filter((each) => each !== gameDrops(model.folder)[0]);
    await (isToWrite
      ? setDrops(model, [drop, ...others], options)
      : openDrop(model, drop, "replace", options));
    rememberFolder(model, { handle });
    const text = known
      ? `The browser hides ${countOf(known.hidden?.length ?? 0, "file")} of ${handle.name}. None of them is an archive or game data.`
      : `${handle.name} is remembered. The browser hides a few names, such as those that begin with ~. Drop the folder once to check that no file is missing.`;
    if (!known || known.hidden?.length) notify(model, { tone: "info", text, details: known?.hidden });
  });
}

/** Must be called from a click. */
export function reopenFolder(
  model: PageModel,
  handle: FileSystemDirectoryHandle,
  isToWrite = false,
): Promise<void> {
  return requirePermission(handle, isToWrite ? "readwrite" : "read").then(
    () => openHandle(model, handle, isToWrite),
    (error: unknown) => notifyOfError(model, error),
  );
}

/** The browser's refusal cannot be told from Cancel. */
export async function openPicked(
  model: PageModel,
  picking?: Promise<FileSystemDirectoryHandle>,
): Promise<void> {
  const text = `No folder was chosen. The browser refuses some folders, such as those in Program Files. Drop such a folder instead. ${USE_SERVE}`;
  await picking?.then(
    (handle) => openHandle(model, handle),
    () => notify(model, { tone: "info", text }),
  );
}

/** Gives the function that looks once for changes on disk. A failure is told once, however long it lasts. */
export function diskWatcher(model: PageModel): () => Promise<void> {
  let failingId: number | undefined;
  return async () => {
    const { id, title, access } = gameDrops(model.folder).at(0) ?? {};
    if (id === undefined || !access) return;
    try {
      if (await model.call("hasChangedOnDisk", { id })) await model.inTurn(() => followDisk(model));
      failingId = undefined;
      dismiss(model, TOPIC);
    } catch (error) {
      if (error instanceof WorkerStopped || failingId === id) return;
      failingId = id;
      const text = `What you see of ${title ?? ""} may be out of date. ${messageOf(error)}`;
      notify(model, { tone: "warning", topic: TOPIC, text, holds: whileOpen(id) });
    }
  };
}

/** Opens the folder that was open before a reload, or else the one that the address names. */
export async function openFirstFolder(model: PageModel): Promise<void> {
  const { servedKey } = model.platform;
  await afterCommands(model);
  const last = knownFolder(model.state, folderBeforeReload(model));
  if (canReopen(last) && (await last.handle.queryPermission({ mode: "read" })) === "granted")
    await inSameEntry(model, () => openHandle(model, last.handle));
  else if (servedKey) await inSameEntry(model, () => openServed(model, servedKey));
}
