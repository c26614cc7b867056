import { requireCopy } from "../../engine/files/file-reports.ts";
import { streamFile } from "../../engine/files/read-contents.ts";
import { withoutProgress } from "../../jobs/work.ts";
import { EXIT, type Run } from "../command.ts";
import { openOperand } from "../open-operand.ts";
import { withChecksumWarnings, writeBytes } from "../output.ts";

export const run: Run = async ([source, path], options, work) => {
  const { workspace } = await openOperand(source, options, work);
  const { file } = requireCopy(workspace, { path });
  // A bar would run into the output, or into a pager's screen.
  for await (const bytes of streamFile(file, withChecksumWarnings(withoutProgress(work))))
    if (!(await writeBytes(bytes))) break;
  return EXIT.ok;
};
