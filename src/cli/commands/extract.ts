import { HpiError } from "../../bytes/error.ts";
import { matchingGlobs } from "../../layering/glob-matcher.ts";
import { entriesOf } from "../../layering/source.ts";
import { EXIT, type Run } from "../command.ts";
import { openBesideGame } from "../open-beside-game.ts";
import { openGame } from "../open-game.ts";
import type { FolderOptions, JsonOptions, PatternOptions, TargetOptions } from "../options.ts";
import { writeLoose } from "../write-loose.ts";

type Options = FolderOptions &
  PatternOptions &
  TargetOptions &
  JsonOptions & { convert?: boolean; gif?: boolean; game?: string };

export const run: Run<Options> = async ([source], options, work) => {
  if (!options.convert && (options.gif ?? options.game))
    throw new HpiError("bad-option", "--gif and --game need --convert");
  const opened = await openGame(source, options, work);
  const { game, loneArchive: lone } = opened.workspace;
  const { pattern } = options;
  const copies = matchingGlobs(lone ? entriesOf(lone) : game.files.listing(), pattern);
  if (pattern && copies.length === 0)
    throw new HpiError("not-found", `no file matches ${pattern.join(" or ")}`, { source });
  const emptyFolders = pattern ? [] : lone?.inspection.archive?.emptyFolders;
  if (!options.convert) return writeLoose(opened, { copies, emptyFolders }, options, work);

  const { convertCopies } = await import("../../engine/art/converting.ts");
  const workspace = options.game ? await openBesideGame(options.game, game.sources, work) : opened.workspace;
  const converted = await convertCopies(
    workspace,
    copies,
    { animations: options.gif ? "gif" : "frames" },
    work,
  );
  const status = await writeLoose(opened, { copies, emptyFolders, converted }, options, work);
  return converted.unconverted > 0 ? EXIT.failure : status;
};
