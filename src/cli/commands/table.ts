import { tableReport, type TableQuery } from "../../engine/operations/table-report.ts";
import { writeCsv } from "../../table/spreadsheet.ts";
import { EXIT, type Run } from "../command.ts";
import { openGame } from "../open-game.ts";
import type { FolderOptions, JsonOptions } from "../options.ts";
import { columns, logError, printJson, printLines, writeBytes } from "../output.ts";

export const run: Run<TableQuery & FolderOptions & JsonOptions & { csv?: boolean }> = async (
  [source],
  options,
  work,
) => {
  const { workspace } = await openGame(source, options, work);
  const report = await tableReport(workspace, options, work);
  const { rows, unreadable } = report;
  if (options.json) await printJson(rows.map(report.recordOf));
  else if (options.csv) {
    const csv = writeCsv(rows, report.columns);
    // A file must come back as it went, but a terminal would obey a value's control characters.
    await (process.stdout.isTTY ? printLines(csv.trimEnd().split("\r\n")) : writeBytes(csv));
  } else {
    const lines = rows.map(({ name, definition }) => [
      name,
      ...report.columns.map(({ textOf }) => textOf(definition) ?? ""),
    ]);
    await printLines(columns([[report.table.kind, ...report.columns.map(({ id }) => id)], ...lines]));
  }
  for (const message of unreadable) logError(message);
  return unreadable.length > 0 ? EXIT.failure : EXIT.ok;
};
