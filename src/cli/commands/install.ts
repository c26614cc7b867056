import { listInput, openModOnDisk } from "../../node/open-from-disk.ts";
import { changeFolder, openManaged, type ChangeOptions } from "../change-folder.ts";
import type { Run } from "../command.ts";
import { logNotices } from "../open-operand.ts";

export const run: Run<ChangeOptions> = async ([folder, path], options, work) => {
  const mod = logNotices(await openModOnDisk(listInput(path), work.job));
  const workspace = await openManaged(folder, options, work, [mod]);
  return changeFolder(workspace, { kind: "install", what: { from: "added" } }, options, work);
};
