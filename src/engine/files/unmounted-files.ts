import { cached } from "../../jobs/result-cache.ts";
import { MergedFiles } from "../../layering/merged-files.ts";
import type { MountedGame } from "../../layering/mount-game.ts";

/** The files of the archives that are skipped or off. */
export const unmountedFiles = cached((game: MountedGame) => {
  const layered = new Set(game.files.sources);
  return new MergedFiles(game.sources.filter((each) => !layered.has(each)));
});
