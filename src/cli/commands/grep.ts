import { grep, type GrepStep } from "../../engine/search/text-search.ts";
import { countOf } from "../../wording/format.ts";
import { EXIT, type Run } from "../command.ts";
import { openOperand } from "../open-operand.ts";
import type { PatternOptions } from "../options.ts";
import { log, logError, printJson, printLines } from "../output.ts";

interface Options extends PatternOptions {
  word?: boolean;
  regex?: boolean;
}

export const run: Run<Options> = async ([folder, text], options, work) => {
  const { workspace } = await openOperand(folder, options, work);
  const request = { text, wholeWord: options.word, regex: options.regex, globs: options.pattern };
  const all: GrepStep["matches"][] = [];
  let [found, skipped, searched] = [0, 0, 0];
  for await (const step of grep(workspace, request, work)) {
    if (options.json) all.push(step.matches);
    else
      await printLines(
        step.matches.map((each) => `${each.path}:${each.line}:${each.text.replaceAll("\t", " ")}`),
      );
    for (const message of step.skipped) logError(message);
    [found, skipped, searched] = [found + step.matches.length, skipped + step.skipped.length, step.total];
  }
  if (options.json) await printJson(all.flat());
  if (searched === 0 && options.pattern) log(`No text file matches ${options.pattern.join(" or ")}.`);
  else if (found + skipped === 0) log(`No match in ${countOf(searched, "text file")}.`);
  return found > 0 && skipped === 0 ? EXIT.ok : EXIT.failure;
};
