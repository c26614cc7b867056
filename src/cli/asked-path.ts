// A path that someone asks about, often because a mod's file is not where its author expects it.
import { HpiError } from "../bytes/error.ts";
import { explainWinner, remarksOn } from "../layering/explain-winner.ts";
import { filesOf, type MergedFile } from "../layering/merged-files.ts";
import type { Game } from "../layering/mount-game.ts";
import { listOf } from "../wording/format.ts";

/** The skipped archives that have a path, each with its reason. */
function unmountedWith({ skipped, files }: Game, path: string): string[] {
  return skipped
    .filter(({ source }) => !files.sources.includes(source) && filesOf(source).find(path))
    .map(({ source, reason }) => `${source.name} (${reason})`);
}

/** A path's copies. Where only unmounted archives have it, the error names them. */
export function requirePath(game: Game, path: string): MergedFile {
  const holders = game.files.find(path) ? [] : unmountedWith(game, path);
  if (holders.length === 0) return game.files.require(path);
  throw new HpiError("not-found", `no mounted archive has it, only ${listOf(holders)}`, { path });
}

/** Why the winner wins, and what else bears on the path, in sentences. */
export function explainPath(game: Game, merged: MergedFile): string[] {
  const holders = unmountedWith(game, merged.key);
  return [
    explainWinner(game, merged),
    ...remarksOn(game, merged),
    ...(holders.length > 0 ? [`Not mounted, but with a copy: ${listOf(holders)}.`] : []),
  ];
}
