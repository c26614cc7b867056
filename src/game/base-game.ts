import { foldCase } from "../bytes/letter-case.ts";
import { cachedAsync } from "../jobs/result-cache.ts";
import type { Work } from "../jobs/work.ts";
import { MergedFiles } from "../layering/merged-files.ts";
import { mountGame, type MountedGame } from "../layering/mount-game.ts";
import type { Layer } from "../layering/mount-order.ts";
import { STOCK } from "../layering/profiles.ts";
import type { Source } from "../layering/source.ts";
import { loadGame, MAIN_ARCHIVE, type LoadedGame } from "./loaded-game.ts";

/** What other players have: the game's own archives, and the .gp3 of a big mod whose program reads other folders. */
export const baseGameOf = cachedAsync(({ game, isStock }: LoadedGame, work: Work) => {
  const { layers, profile, settings } = game;
  const isOwnGame = foldCase(profile.folders.units) !== STOCK.folders.units;
  // The game runs on its main archive, even where that has been changed.
  const isMain = ({ name }: Source): boolean => foldCase(name) === MAIN_ARCHIVE[profile.game];
  const own = layers.filter(
    ({ source, group }) => isStock(source) || isMain(source) || (isOwnGame && group === "gp3"),
  );
  const sources = own.map(({ source }) => source).filter(({ kind }) => kind !== "draft");
  return loadGame(mountGame(sources, { ...settings, profile }), work);
});

/** The game with these sources above all of its own, whatever their names. */
export function withOnTop(game: MountedGame, top: readonly Source[]): MountedGame {
  const layers: Layer[] = [
    ...top.map((source): Layer => ({ source, group: "ufo" })),
    ...game.layers.filter(({ source }) => !top.includes(source)),
  ];
  const sources = layers.map(({ source }) => source);
  return { ...game, layers, sources, files: new MergedFiles(sources) };
}
