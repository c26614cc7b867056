import { profileLine, statsReport } from "../../engine/archives/mount-reports.ts";
import { countOf, formatNumber, formatSize } from "../../wording/format.ts";
import { EXIT, type Run } from "../command.ts";
import { markedName, skippedLines } from "../mount-lines.ts";
import { openOperand } from "../open-operand.ts";
import { columns, printJson, printLines } from "../output.ts";

export const run: Run = async ([folder], options, work) => {
  const { workspace } = await openOperand(folder, options, work);
  const report = statsReport(workspace);
  if (options.json) return printJson(report).then(() => EXIT.ok);

  const { files, bytes, contested, sources, skipped } = report;
  const rows = sources.map((row) => [markedName(row.name, row), row.files, row.won, row.lost, row.unique]);
  await printLines([
    profileLine(workspace.game),
    `${countOf(files, "file")}, ${formatSize(bytes)}; ${formatNumber(contested)} in more than one source`,
    "",
    ...columns([["Source", "Files", "Won", "Lost", "Unique"], ...rows]),
    ...skippedLines(skipped),
  ]);
  return EXIT.ok;
};
