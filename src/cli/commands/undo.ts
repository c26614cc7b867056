import { HpiError } from "../../bytes/error.ts";
import { folderView, lastStepToUndo } from "../../engine/manage/managing.ts";
import { awaitsRollback } from "../../node/folder-disk.ts";
import { requireFolder } from "../../node/list-folder.ts";
import { changeFolder, openManaged, type ChangeOptions } from "../change-folder.ts";
import { EXIT, type Run } from "../command.ts";
import { columns, log, logError, printJson, printLines } from "../output.ts";

export const run: Run<ChangeOptions & { step?: number; list?: boolean }> = async (
  [folder],
  options,
  work,
) => {
  requireFolder(folder);
  const isRolledBack = await awaitsRollback(folder);
  const workspace = await openManaged(folder, options, work);
  const { history, faults } = await folderView(workspace, {}, work);
  for (const fault of faults) logError(fault);
  if (options.list) {
    const rows = history.map(({ number, date, title, isUndone }) => [
      number,
      new Date(date * 1000).toISOString().replace(".000", ""),
      title,
      isUndone ? "undone" : "",
    ]);
    await (options.json ? printJson(history) : printLines(columns(rows)));
    return faults.length > 0 ? EXIT.failure : EXIT.ok;
  }
  if (isRolledBack && options.step === undefined) {
    const title = "Roll back the interrupted change";
    if (options.json) await printJson({ title, moves: [], warnings: [] });
    log(
      "The last change was interrupted, so this undo only rolls it back. Run undo again to undo the step before it.",
    );
    return EXIT.ok;
  }
  const step = options.step ?? (await lastStepToUndo(workspace, work));
  if (step === undefined)
    throw new HpiError("not-found", "there is no install or switch to undo", { source: folder });
  return changeFolder(workspace, { kind: "undo", step }, options, work);
};
