import { sumOf } from "../../collections/collections.ts";
import {
  fileReport,
  listFiles,
  packingReports,
  type PackingReport,
} from "../../engine/files/file-reports.ts";
import { mountReport, verdictReport } from "../../engine/archives/mount-reports.ts";
import { Workspace } from "../../engine/workspace.ts";
import { countOf, formatSize } from "../../wording/format.ts";
import { EXIT, type Run } from "../command.ts";
import { markedName } from "../mount-lines.ts";
import { openOperand } from "../open-operand.ts";
import type { PatternOptions } from "../options.ts";
import { columns, log, printJson, printLines } from "../output.ts";

type Options = PatternOptions & { verbose?: boolean };

export const run: Run<Options> = async ([path], options, work) => {
  const { workspace } = await openOperand(path, options, work);
  const copies = listFiles(workspace, { globs: options.pattern });
  if (copies.length === 0 && options.pattern) log(`No file matches ${options.pattern.join(" or ")}.`);

  if (!options.verbose) {
    await (options.json
      ? printJson(copies.map(fileReport))
      : printLines(copies.map(({ file }) => file.path)));
    return EXIT.ok;
  }
  const rows = await packingReports(copies, work);
  if (options.json) {
    await printJson(rows);
    for (const line of verdictLines(workspace)) log(line);
  } else await printLines([...tableOf(rows), ...verdictLines(workspace)]);
  return EXIT.ok;
};

function tableOf(rows: PackingReport[]): string[] {
  const cells = rows.map((row) => [
    row.size,
    row.packedSize ?? "?",
    row.method ?? "damaged",
    markedName(row.source, row),
    row.path,
  ]);
  const total = `${countOf(rows.length, "file")}, ${formatSize(sumOf(rows, ({ size }) => size))}`;
  return [...columns([["Size", "Packed", "Method", "Source", "Path"], ...cells]), "", total];
}

function verdictLines(workspace: Workspace): string[] {
  const { game, loneArchive: lone } = workspace;
  if (lone) {
    const { verdict, remark } = verdictReport(lone, workspace.game.profile);
    return remark ? [verdict, remark] : [verdict];
  }
  const { mounted, skipped } = mountReport(workspace);
  return [
    `${game.profile.name} would mount ${mounted.length} of ${countOf(mounted.length + skipped.length, "archive")}`,
    ...skipped.map((row) => `  not ${markedName(row.name, row)}: ${row.reason} (${row.detail})`),
  ];
}
