import type { Run } from "../command.ts";
import { openGame } from "../open-game.ts";
import type { FolderOptions, JsonOptions, TargetOptions } from "../options.ts";
import { log } from "../output.ts";
import { writeLoose } from "../write-loose.ts";

const CAVEAT =
  "A flattened folder is for reading and for other tools. Published analyses say that the stock game ignores loose unit and weapon files, so pack it again to play.";

export const run: Run<FolderOptions & TargetOptions & JsonOptions> = async ([folder], options, work) => {
  const opened = await openGame(folder, options, work);
  const { files, profile } = opened.workspace.game;
  const exitCode = await writeLoose(opened, { copies: files.listing() }, options, work);
  if (profile.game === "ta") log(CAVEAT);
  return exitCode;
};
