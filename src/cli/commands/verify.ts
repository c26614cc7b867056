import { verifyReport, type DamageReport } from "../../engine/archives/verify-report.ts";
import { countOf } from "../../wording/format.ts";
import { EXIT, type Run } from "../command.ts";
import { openOperand } from "../open-game.ts";
import type { FolderOptions, JsonOptions } from "../options.ts";
import { printJson, printLines } from "../output.ts";

export const run: Run<FolderOptions & JsonOptions> = async ([path], options, work) => {
  const { workspace, unreadable } = await openOperand(path, options, work);
  const report = await verifyReport(workspace, { unreadable }, work);
  const { files, damaged, remarks } = report;
  if (options.json) await printJson(report);
  else {
    const unopened = new Set(
      workspace.openedSources.flatMap(({ name, inspection }) => (inspection?.error ? name : [])),
    );
    const isWhole = ({ path, source }: DamageReport): boolean => path === source && unopened.has(source);
    const archives = damaged.filter(isWhole).length;
    const broken = archives > 0 ? `; ${countOf(archives, "archive")} could not be opened` : "";
    await printLines([
      ...remarks.map(({ source, path, message }) => `remark: ${source}: ${path}: ${message}`),
      ...damaged.map(
        (each) => `damaged: ${each.source}: ${isWhole(each) ? "" : `${each.path}: `}${each.message}`,
      ),
      `${countOf(files, "file")}, ${damaged.length - archives || "none"} damaged${broken}`,
    ]);
  }
  return damaged.length > 0 ? EXIT.failure : EXIT.ok;
};
