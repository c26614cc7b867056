import { explainPath, fileReport, requirePath } from "../../engine/files/file-reports.ts";
import { EXIT, type Run } from "../command.ts";
import { markedName } from "../mount-lines.ts";
import { openOperand } from "../open-operand.ts";
import { log, printJson, printLines } from "../output.ts";

export const run: Run = async ([folder, path], options, work) => {
  const { game } = (await openOperand(folder, options, work)).workspace;
  // Before `requirePath` can fail: a script gets its empty list along with the exit status.
  if (options.json) await printJson(game.files.find(path)?.copies.map(fileReport) ?? []);
  const merged = requirePath(game, path);
  if (options.json) return EXIT.ok;

  await printLines(merged.copies.map(({ source }) => markedName(source.name, { disc: source.onDisc })));
  for (const line of explainPath(game, merged)) log(line);
  return EXIT.ok;
};
