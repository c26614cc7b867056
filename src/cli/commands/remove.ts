import { changeFolder, openManaged, type ChangeOptions } from "../change-folder.ts";
import type { Run } from "../command.ts";

export const run: Run<ChangeOptions> = async ([folder, name], options, work) =>
  changeFolder(await openManaged(folder, options, work), { kind: "remove", name }, options, work);
