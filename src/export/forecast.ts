import { groupBy } from "../bytes/collections.ts";
import type { GameFile } from "../hapi/archive.ts";
import { withArchive, type Game } from "../layering/game.ts";
import { HPI_SLOTS } from "../layering/mount-order.ts";
import { SKIP_REASONS } from "../layering/skip-reasons.ts";
import { plannedArchive, type Copy } from "../layering/source.ts";

/** What the game would make of a new archive, put in the open folder. */
export interface Forecast {
  mounts: boolean;
  sentence: string;
  /** Its files that another file would hide, by the source that would hide them. */
  losses: { source: string; paths: string[] }[];
  /** Its files that would lose only to the copies that they were packed from. */
  behindOriginals: number;
}

export function forecastMount(
  game: Game,
  { name, version, files }: { name: string; version: 1 | 2; files: readonly GameFile[] },
  withoutIds: readonly string[],
): Forecast {
  const archive = plannedArchive("forecast", name, version, files);
  const future = withArchive(game, archive, withoutIds);
  const refusal = future.skipped.find(({ source }) => source === archive);
  if (refusal) {
    const sentence = `${game.profile.name} would not mount it: ${refusal.detail}. ${SKIP_REASONS[refusal.reason].advice}`;
    return { mounts: false, sentence, losses: [], behindOriginals: 0 };
  }

  const losing = files
    .map((file) => ({ file, winner: future.files.winner(file.path) as Copy }))
    .filter(({ winner }) => winner.source !== archive);
  const toOthers = losing.filter(({ file, winner }) => winner.file !== file);
  return {
    mounts: true,
    sentence: `${game.profile.name} would mount it ${placeIn(future, archive.id)}.`,
    losses: [...groupBy(toOthers, ({ winner }) => winner.source)].map(([source, lost]) => ({
      source: source.name,
      paths: lost.map(({ file }) => file.path),
    })),
    behindOriginals: losing.length - toOthers.length,
  };
}

function placeIn(game: Game, id: string): string {
  const archives = game.layers.filter(({ group }) => group !== "loose" && group !== "browsed");
  const index = archives.findIndex(({ source }) => source.id === id);
  const [above, below] = [archives[index - 1], archives[index + 1]].map(
    (layer?: (typeof archives)[0]) => layer?.source.name,
  );
  const neighbours = [above && `below ${above}`, below && `above ${below}`].filter(Boolean).join(" and ");
  const late = archives[index].group === "late" ? `late, past the ${HPI_SLOTS} .hpi slots, ` : "";
  return (
    late +
    (neighbours ? `as archive ${index + 1} of ${archives.length}, ${neighbours}` : "as its only archive")
  );
}
