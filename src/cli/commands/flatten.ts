import { planLooseFiles } from "../../engine/export/loose-files.ts";
import type { Run } from "../command.ts";
import { openOperand } from "../open-operand.ts";
import type { TargetOptions } from "../options.ts";
import { log } from "../output.ts";
import { writeLoose } from "../write-loose.ts";

const CAVEAT =
  "A flattened folder is for reading and for other tools. Published analyses say that the stock game ignores loose unit and weapon files, so pack it again to play.";

export const run: Run<TargetOptions> = async ([folder], options, work) => {
  const opened = await openOperand(folder, options, work);
  const plan = await planLooseFiles(opened.workspace, { winnersOnly: true }, work);
  const exitCode = await writeLoose(opened, plan, options, work);
  if (opened.workspace.game.profile.game === "ta") log(CAVEAT);
  return exitCode;
};
