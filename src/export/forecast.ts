import { groupBy } from "../collections/collections.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { filesOf } from "../layering/merged-files.ts";
import { withArchive, type MountedGame } from "../layering/mount-game.ts";
import { HPI_SLOTS, labelOfSource, plannedArchive, type Copy, type Source } from "../layering/source.ts";

/** What the game would make of a new archive, put in the open folder. */
export interface Forecast {
  mounts: boolean;
  sentence: string;
  /** Its files that another file would hide, by the source that would hide them. */
  losses: { source: string; paths: string[] }[];
  /** Its files that would lose only to the copies that they were packed from. */
  behindOriginals: number;
  /** The archive that it would be saved over, if that has paths that it lacks. */
  overwrites?: { source: string; paths: string[] };
}

export function forecastMount(
  game: MountedGame,
  { name, version, files, date }: { name: string; version: 1 | 2; files: readonly GameFile[]; date?: number },
): Forecast {
  const archive = { ...plannedArchive("forecast", name, version, files), date };
  const future = withArchive(game, archive);
  const overwrites = overwritten(game, future, archive);
  const refusal = future.skipped.find(({ source }) => source === archive);
  if (refusal) {
    const sentence = `${game.profile.name} would not mount it: ${refusal.detail}. ${refusal.advice}`;
    return { mounts: false, sentence, losses: [], behindOriginals: 0, overwrites };
  }

  const losing = files
    .map((file) => ({ file, winner: future.files.winner(file.path) as Copy }))
    .filter(({ winner }) => winner.source !== archive);
  const packed = new Set(files);
  const toOthers = losing.filter(({ winner }) => !packed.has(winner.file));
  return {
    mounts: true,
    sentence: `${game.profile.name} would mount it ${placeIn(future, archive.id)}.`,
    losses: [...groupBy(toOthers, ({ winner }) => winner.source)].map(([source, lost]) => ({
      source: labelOfSource(source),
      paths: lost.map(({ file }) => file.path),
    })),
    behindOriginals: losing.length - toOthers.length,
    overwrites,
  };
}

function overwritten(game: MountedGame, future: MountedGame, archive: Source): Forecast["overwrites"] {
  const old = future.off.find((source) => !game.off.includes(source));
  const kept = filesOf(archive);
  const paths = old?.files.filter(({ path }) => !kept.find(path)).map(({ path }) => path) ?? [];
  return old && paths.length > 0 ? { source: old.name, paths } : undefined;
}

function placeIn(game: MountedGame, id: string): string {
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
