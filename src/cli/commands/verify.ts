import { verifyReport } from "../../engine/archives/verify.ts";
import { countOf } from "../../wording/format.ts";
import { EXIT, type Run } from "../command.ts";
import { openEvenIfBroken } from "../open-operand.ts";
import { printJson, printLines } from "../output.ts";

export const run: Run = async ([path], options, work) => {
  const { workspace, input } = await openEvenIfBroken(path, options, work);
  const { report, brokenArchives: archives } = await verifyReport(workspace, input, work);
  const { files, damaged, remarks } = report;
  if (options.json) await printJson(report);
  else {
    const broken = archives > 0 ? `; ${countOf(archives, "archive")} could not be opened` : "";
    await printLines([
      ...remarks.map(({ source, path, message }) => `remark: ${source}: ${path}: ${message}`),
      ...damaged.map(
        (each, index) =>
          `damaged: ${each.source}: ${index < archives ? "" : `${each.path}: `}${each.message}`,
      ),
      `${countOf(files, "file")}, ${damaged.length - archives || "none"} damaged${broken}`,
    ]);
  }
  return damaged.length > 0 ? EXIT.failure : EXIT.ok;
};
