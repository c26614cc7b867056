import { recoverOnDisk } from "../change-folder.ts";
import { EXIT, type Run } from "../command.ts";
import { log } from "../output.ts";

export const run: Run = async ([folder]) => {
  if ((await recoverOnDisk(folder)).said.length === 0) log("No change was left unfinished.");
  return EXIT.ok;
};
