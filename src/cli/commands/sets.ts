import { HpiError } from "../../bytes/error.ts";
import { folderView, recordOfSet } from "../../engine/manage/folder-views.ts";
import { hasSet } from "../../engine/manage/managing.ts";
import { countOf, listOf } from "../../wording/format.ts";
import { changeFolder, openManaged, openToRead, type ChangeOptions } from "../change-folder.ts";
import { EXIT, type Run } from "../command.ts";
import { columns, log, logError, printJson, printLines } from "../output.ts";

interface Options extends ChangeOptions {
  save?: string;
  apply?: string;
  delete?: string;
  force?: boolean;
}

export const run: Run<Options> = async ([folder], options, work) => {
  const { save, apply, delete: unwanted, force, json } = options;
  const name = save ?? apply ?? unwanted;
  const workspace = await (name === undefined ? openToRead : openManaged)(folder, options, work);
  if (save !== undefined && !force && (await hasSet(workspace, save, work)))
    throw new HpiError("write-failed", `there is a mod set "${save}" already, and only --force replaces it`);
  if (name !== undefined) {
    const kind = save !== undefined ? "saveSet" : apply !== undefined ? "switchToSet" : "deleteSet";
    return changeFolder(workspace, { kind, name }, options, work);
  }

  const { sets, faults } = await folderView(workspace, {}, work);
  const rows = sets.map(({ name, archives, isCurrent, missing, changed }) => [
    name,
    countOf(archives.length, "archive"),
    [
      isCurrent && "on now",
      missing.length > 0 && `without ${listOf(missing)}`,
      changed.length > 0 && `${listOf(changed)} not as saved`,
    ]
      .filter(Boolean)
      .join(", "),
  ]);
  await (json ? printJson(sets.map(recordOfSet)) : printLines(columns(rows)));
  for (const fault of faults) logError(fault);
  if (sets.length + faults.length === 0)
    log("The folder has no mod sets. Save what is on now with --save NAME.");
  return faults.length > 0 ? EXIT.failure : EXIT.ok;
};
