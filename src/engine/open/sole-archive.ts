// What is open when there is nothing to layer.
import { distinct, sumOf } from "../../collections/collections.ts";
import { isInGameFolder } from "../../layering/game-names.ts";
import { isInstalledGame } from "../../layering/game-root.ts";
import type { MountedGame } from "../../layering/mount-game.ts";
import type { Source } from "../../layering/source.ts";
import { foldersAround } from "../../layering/tree-ids.ts";

const MAX_FILES_OPENED_OUT = 100;

/** The only archive, where nothing competes with it. A download's readme may lie beside it, but no game data or program. */
export function soleArchiveOf(game: MountedGame): Source | undefined {
  const archives = game.sources.filter(({ kind }) => kind !== "loose");
  const archive = archives.at(0);
  if (archives.length !== 1 || archive?.kind !== "archive" || archive.onDisc) return undefined;
  if (game.off.length + game.files.tally.conflicts > 0) return undefined;
  const loose = game.sources.flatMap(({ kind, files }) =>
    kind === "loose" ? files.map(({ path }) => path) : [],
  );
  return isInstalledGame(loose) || loose.some((path) => isInGameFolder(path, game.profile))
    ? undefined
    : archive;
}

/** The keys of the folders to show open at first: all of a small archive's. */
export function foldersToOpen(game: MountedGame): string[] {
  const files = sumOf(game.sources, (source) => source.files.length);
  if (files > MAX_FILES_OPENED_OUT || !soleArchiveOf(game)) return [];
  return distinct(game.files.sorted.flatMap(({ key }) => foldersAround(key).slice(1)));
}
