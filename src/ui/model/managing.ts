// The only calls by which the page writes to a game folder.
import { ignoringBadInput } from "../../bytes/error.ts";
import type { SourceView } from "../../engine/files/overview.ts";
import type { FolderChange } from "../../engine/manage/managing.ts";
import { INTERRUPTED } from "../../layering/own-folder.ts";
import { whatIfsOf } from "../../layering/what-ifs.ts";
import type { CallOptions } from "../bridge/client.ts";
import { requirePermission } from "../bridge/folder-handles.ts";
import { enqueue } from "./commands.ts";
import { changeDraft } from "./draft-edits.ts";
import { accessOf, gameDrops, mayWrite } from "./folder.ts";
import { dismiss, notify, notifyOfError } from "./messages.ts";
import { planInstall } from "./navigation.ts";
import { followDisk } from "./open-folder.ts";
import type { PageModel } from "./page-model.ts";
import { download, remindToReplace } from "./saving.ts";
import { changeWhatIfs } from "./settings.ts";
import { draftOf } from "./state.ts";

/** Must be called from a click. */
async function askToWrite({ folder }: PageModel): Promise<void> {
  const access = accessOf(folder);
  if (access?.kind === "handle") await requirePermission(access.handle, "readwrite");
}

/** Must be called from a click. Whether it works or not, the folder is then shown as it is. */
export function makeChange(
  model: PageModel,
  change: FolderChange,
  basis: string,
  options: CallOptions = {},
): Promise<void> {
  const allowed = askToWrite(model);
  allowed.catch(() => undefined);
  return model.inTurn(async () => {
    await allowed;
    let { drops } = model.folder;
    try {
      const { title, settles, newIds, archiveName } = await model.call("previewChange", { change }, options);
      await model.call("makeChange", { change, basis }, options);
      const applied = new Set(settles);
      changeWhatIfs(
        model,
        whatIfsOf(model.folder.whatIfs, (id) => !applied.has(id)),
      );
      const from = change.kind === "install" && change.what.from;
      if (from === "added")
        drops = drops.filter((drop) => drop.isDisc === true || drop === gameDrops(model.folder)[0]);
      if (from === "draft") dismiss(model, "draft");
      if (from === "draft") dismiss(model, "saved");
      // It got a number to stand beside another draft, and must go on standing in for its own archive.
      if (from === "draft" && archiveName && archiveName !== draftOf(model.state)?.name)
        void changeDraft(model, [{ kind: "setName", name: archiveName }]);
      const { chosenSource: id } = model.place;
      model.go({ chosenSource: id && (newIds[id] ?? id) });
      const actions = [
        { label: "History", run: () => model.go({ view: "archives", archivesPane: "history" }) },
      ];
      notify(model, { tone: "info", topic: "change", text: `Done: ${title}.`, actions });
    } finally {
      await followDisk(model, drops).catch((error: unknown) => notifyOfError(model, error));
    }
  });
}

/** In a folder that may be written to, the repaired archive is installed rather than downloaded. */
export async function repairArchive(
  model: PageModel,
  { id, name }: Pick<SourceView, "id" | "name">,
): Promise<void> {
  if (mayWrite(model.folder) && id.startsWith("game:") && !name.includes("/")) {
    planInstall(model, { from: "repair", id });
    return;
  }
  const saved = await download(model, `Repairing ${name}`, "saveRepaired", { id });
  if (saved) remindToReplace(model, saved.name);
}

/** Unasked, it is done only where writing is allowed already. Then it may be another program that is still at work. */
function recoverFolder(model: PageModel, isAsked: boolean): Promise<void> {
  const access = accessOf(model.folder);
  return enqueue(model, { key: isAsked ? "recover" : undefined }, async () => {
    if (isAsked) await askToWrite(model);
    else if (
      access?.kind === "handle" &&
      (await access.handle.queryPermission({ mode: "readwrite" })) !== "granted"
    )
      return;
    const recover = (): Promise<string[]> => model.call("recoverFolder", {});
    const [text, ...details] = (await (isAsked ? recover() : ignoringBadInput(recover))) ?? [];
    if (!text) return;
    notify(model, { tone: "warning", text, details });
    await followDisk(model);
  });
}

/** Says so for as long as a change to the folder is half made, and repairs that where it may write. */
export function watchForInterruptions(model: PageModel): void {
  model.subscribe(({ folder }, before) => {
    if (folder.drops === before.folder.drops || !folder.isInterrupted) return;
    const canWrite = mayWrite(folder);
    notify(model, {
      tone: "warning",
      text: canWrite
        ? INTERRUPTED
        : `${INTERRUPTED} To finish or undo it, run "hpi-explorer recover FOLDER".`,
      actions: canWrite ? [{ label: "Finish or undo it", run: () => recoverFolder(model, true) }] : [],
      holds: (state) => state.folder.isInterrupted === true,
    });
    if (canWrite) void recoverFolder(model, false);
  });
}

/** The command and the server see for themselves whether it runs. A browser cannot. */
export const CLOSE_THE_GAME =
  "Close the game first. While it runs, it would read garbage from an archive that changes.";
