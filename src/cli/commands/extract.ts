import { HpiError } from "../../bytes/error.ts";
import { planLooseFiles } from "../../engine/export/loose-files.ts";
import { EXIT, type Run } from "../command.ts";
import { openBesideGame, openOperand } from "../open-operand.ts";
import type { PatternOptions, TargetOptions } from "../options.ts";
import { writeLoose } from "../write-loose.ts";

type Options = PatternOptions & TargetOptions & { convert?: boolean; gif?: boolean; game?: string };

export const run: Run<Options> = async ([source], options, work) => {
  if (!options.convert && (options.gif ?? options.game))
    throw new HpiError("bad-option", "--gif and --game need --convert");
  const opened = await openOperand(source, options, work);
  const { pattern: globs } = options;
  const plan = await planLooseFiles(opened.workspace, { globs }, work);
  if (globs && plan.copies.length === 0)
    throw new HpiError("not-found", `no file matches ${globs.join(" or ")}`, { source });
  if (!options.convert) return writeLoose(opened, plan, options, work);

  const { convertCopies } = await import("../../engine/art/converting.ts");
  const workspace = options.game
    ? await openBesideGame(options.game, opened.workspace.game.sources, work)
    : opened.workspace;
  const animations = options.gif ? "gif" : "frames";
  const converted = await convertCopies(workspace, plan.copies, { animations }, work);
  const status = await writeLoose(opened, { ...plan, ...converted }, options, work);
  return converted.unconverted > 0 ? EXIT.failure : status;
};
