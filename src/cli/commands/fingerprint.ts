import { fingerprintFile } from "../../engine/compare/fingerprint-file.ts";
import { replaceWithBytes } from "../../node/file-sink.ts";
import { allowedFile } from "../../node/write-rule.ts";
import { countOf, formatSize } from "../../wording/format.ts";
import { EXIT, type Run } from "../command.ts";
import { logWarnings } from "../log-results.ts";
import { openOperand, sourcesToKeep } from "../open-operand.ts";
import type { TargetOptions } from "../options.ts";
import { log, printJson } from "../output.ts";

export const run: Run<TargetOptions> = async ([source], options, work) => {
  const { force, json } = options;
  const opened = await openOperand(source, options, work);
  const target = await allowedFile(options.target, { force, keep: sourcesToKeep(opened) });
  if (opened.input.unreadable.length > 0) throw opened.input.unreadable[0];
  const { bytes, report, warnings } = await fingerprintFile(opened.workspace, work);
  await replaceWithBytes(target, bytes);
  logWarnings(warnings);
  log(`Wrote the fingerprint of ${countOf(report.files, "file")} to ${target} (${formatSize(bytes.length)})`);
  if (json) await printJson(report);
  return EXIT.ok;
};
