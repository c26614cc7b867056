// The only calls by which the page writes to a game folder.
import { ignoringBadInput } from "../../bytes/error.ts";
import type { FolderChange, PlanView } from "../../engine/manage/managing.ts";
import { whatIfsOf } from "../../layering/what-ifs.ts";
import type { FolderAccess } from "../../worker/live-folder.ts";
import { call, type CallOptions } from "../bridge/client.ts";
import { requirePermission } from "../bridge/folder-handles.ts";
import { followDisk } from "./live-folders.ts";
import { inTurn } from "./opening.ts";
import { changeWhatIfs } from "./choices.ts";
import { gameDrops } from "./drops.ts";
import { dismissTopic, notify, notifyOfError } from "./notices.ts";
import { getState, setState } from "./store.ts";

function folderAccess(): FolderAccess | undefined {
  return gameDrops(getState().drops).at(0)?.access;
}

/** Must be called from a click. */
async function askToWrite(): Promise<void> {
  const access = folderAccess();
  if (access?.kind === "handle") await requirePermission(access.handle, "readwrite");
}

/** Must be called from a click. Whether it works or not, the folder is then shown as it is. */
export async function makeChange(change: FolderChange, basis: string, options: CallOptions): Promise<void> {
  await askToWrite();
  await inTurn(async () => {
    let { drops } = getState();
    try {
      const { title, settles, newIds }: PlanView = await call("previewChange", { change }, options);
      await call("makeChange", { change, basis }, options);
      const settled = new Set(settles);
      changeWhatIfs(whatIfsOf(getState().whatIfs, (id) => !settled.has(id)));
      if (change.kind === "install" && change.what.from === "added")
        drops = drops.filter((drop) => drop.isDisc === true || drop === gameDrops(drops)[0]);
      if (change.kind === "install" && change.what.from === "draft") dismissTopic("draft");
      setState(({ chosenSource: id }) => ({ chosenSource: id && (newIds[id] ?? id) }));
      notify({
        tone: "info",
        topic: "change",
        text: `Done: ${title}.`,
        actions: [{ label: "History", run: () => setState({ view: "archives", archivesPane: "history" }) }],
      });
    } finally {
      await followDisk(drops).catch(notifyOfError);
    }
  });
}

/** Unasked, it is done only where writing is allowed already. Then it may be another program that is still at work. */
export async function recoverFolder(isAsked: boolean): Promise<void> {
  const access = folderAccess();
  if (isAsked) await askToWrite();
  else if (
    access?.kind === "handle" &&
    (await access.handle.queryPermission({ mode: "readwrite" })) !== "granted"
  )
    return;
  await inTurn(async () => {
    const recover = (): Promise<string[]> => call("recoverFolder", {});
    const [text, ...details] = (await (isAsked ? recover() : ignoringBadInput(recover))) ?? [];
    if (!text) return;
    notify({ tone: "warning", text, details: details.length > 0 ? details : undefined });
    await followDisk();
  });
}
