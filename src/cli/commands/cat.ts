import { requireCopy } from "../../engine/files/file-reports.ts";
import { readPieces } from "../../formats/hapi/read-files.ts";
import { withoutProgress } from "../../jobs/work.ts";
import { EXIT, type Run } from "../command.ts";
import { openGame } from "../open-game.ts";
import type { FolderOptions } from "../options.ts";
import { withChecksumWarnings, writeBytes } from "../output.ts";

export const run: Run<FolderOptions> = async ([source, path], options, work) => {
  const { workspace } = await openGame(source, options, work);
  const { file } = requireCopy(workspace, { path });
  // A bar would run into the output, or into a pager's screen.
  for await (const pieces of readPieces([file], withChecksumWarnings(withoutProgress(work)))) {
    for (const { bytes, error } of pieces) {
      if (error) throw error;
      if (!(await writeBytes(bytes))) return EXIT.ok;
    }
  }
  return EXIT.ok;
};
