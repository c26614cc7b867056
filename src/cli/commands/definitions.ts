import { definitionReport, listedName } from "../../engine/definitions/definition-reports.ts";
import { EXIT, type Run } from "../command.ts";
import { logWarnings } from "../log-results.ts";
import { openOperand } from "../open-operand.ts";
import { columns, log, logError, printJson, printLines } from "../output.ts";

export const run: Run = async ([folder], options, work) => {
  const { workspace } = await openOperand(folder, options, work);
  const { winners, unreadable, warnings } = await definitionReport(workspace, {}, work);
  if (options.json) await printJson(winners);
  else {
    const rows = winners.map((each) => [
      each.kind,
      listedName(each),
      each.source,
      `${each.path}:${each.line}`,
    ]);
    await printLines(columns(rows));
    for (const { kind, name, why } of winners)
      if (why) log(`The game does not load this ${kind} ${name}: ${why}.`);
  }
  logWarnings(warnings);
  for (const message of unreadable) logError(message);
  return unreadable.length > 0 ? EXIT.failure : EXIT.ok;
};
