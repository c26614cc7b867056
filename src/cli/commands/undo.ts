import { HpiError } from "../../bytes/error.ts";
import { folderView, historyView } from "../../engine/manage/folder-views.ts";
import { lastStepToUndo } from "../../engine/manage/managing.ts";
import { formatSize } from "../../wording/format.ts";
import { changeFolder, openToRead, recoverOnDisk, type ChangeOptions } from "../change-folder.ts";
import { EXIT, type Run } from "../command.ts";
import { columns, log, logError, printJson, printLines } from "../output.ts";

export const run: Run<ChangeOptions & { step?: number; list?: boolean }> = async (
  [folder],
  options,
  work,
) => {
  const interrupted = options.list || options.dryRun ? undefined : (await recoverOnDisk(folder)).steps.at(-1);
  const workspace = await openToRead(folder, options, work);
  const { faults } = await folderView(workspace, {}, work);
  for (const fault of faults) logError(fault);
  if (options.list) {
    const { steps, keptBytes } = await historyView(workspace, {}, work);
    const rows = steps.map(({ number, date, title, isUndone, obstacle }) => [
      number,
      new Date(date * 1000).toISOString().replace(".000", ""),
      title,
      isUndone ? "undone" : obstacle ? "cannot be undone" : "",
    ]);
    await (options.json ? printJson(steps) : printLines(columns(rows)));
    if (keptBytes > 0) log(`Old versions take ${formatSize(keptBytes)} in _hpi-explorer/kept.`);
    return faults.length > 0 ? EXIT.failure : EXIT.ok;
  }

  // Someone who types a killed undo again means the same step. Rolling back any other change is the undo of it.
  const isRetyped =
    interrupted?.kind === "undo" &&
    (options.step === undefined || interrupted.undoes?.includes(options.step));
  const isDone = isRetyped
    ? interrupted.isFinished
    : options.step === undefined && interrupted?.isFinished === false;
  if (interrupted && isDone) {
    const title = isRetyped ? interrupted.title : "Roll back the interrupted change";
    if (options.json) await printJson({ title, moves: [], warnings: [] });
    log("That is all that this undo does. Run undo again to undo the step before it.");
    return EXIT.ok;
  }
  const step =
    options.step ??
    (isRetyped ? interrupted.undoes?.at(0) : undefined) ??
    (await lastStepToUndo(workspace, work));
  if (step === undefined)
    throw new HpiError("not-found", "there is no install or switch to undo", { source: folder });
  return changeFolder(workspace, { kind: "undo", step }, options, work);
};
