import { HpiError } from "../../bytes/error.ts";
import { matchingGlobs } from "../../layering/glob-matcher.ts";
import { entriesOf } from "../../layering/source.ts";
import type { Run } from "../command.ts";
import { openGame } from "../open-game.ts";
import type { FolderOptions, JsonOptions, PatternOptions, TargetOptions } from "../options.ts";
import { writeLoose } from "../write-loose.ts";

type Options = FolderOptions & PatternOptions & TargetOptions & JsonOptions;

export const run: Run<Options> = async ([source], options, work) => {
  const opened = await openGame(source, options, work);
  const { game, loneArchive: lone } = opened.workspace;
  const { pattern } = options;
  const copies = matchingGlobs(lone ? entriesOf(lone) : game.files.listing(), pattern);
  if (pattern && copies.length === 0)
    throw new HpiError("not-found", `no file matches ${pattern.join(" or ")}`, { source });
  const emptyFolders = pattern ? [] : lone?.inspection.archive?.emptyFolders;
  return writeLoose(opened, { copies, emptyFolders }, options, work);
};
