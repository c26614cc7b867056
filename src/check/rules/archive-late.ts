import type { LoadedGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import { filesOf } from "../../layering/merged-files.ts";
import { HPI_SLOTS, type Copy, type Source } from "../../layering/source.ts";
import { formatNumber, listOf } from "../../wording/format.ts";
import { namesOf, type RawFinding } from "../finding.ts";
import { realLosses } from "../real-losses.ts";

/** What it loses to a .ufo, a .ccx or another late archive, it would lose from any slot. */
export async function findLateArchives({ game, isOfficial }: LoadedGame, work: Work): Promise<RawFinding[]> {
  const { layers, files } = game;
  const onTime = new Set(
    layers.flatMap(({ source, group }) => (["hpi", "disc"].includes(group) ? source : [])),
  );
  const winnerOver = ({ file }: Copy): Source => (files.winner(file.path) as Copy).source;
  const found: RawFinding[] = [];
  for (const { source } of layers.filter(({ group }) => group === "late")) {
    const hidden = filesOf(source)
      .listing()
      .filter((copy) => onTime.has(winnerOver(copy)));
    // The game's own archives are large, and end as a note either way.
    const lost = isOfficial(source) ? hidden : await realLosses(hidden, files, work);
    if (lost.length === 0) continue;
    found.push({
      subject: source.id,
      severity: "warning",
      message: `${source.name} is past the ${HPI_SLOTS} .hpi slots and mounts late, so the game takes ${formatNumber(lost.length)} of its files from ${listOf(namesOf(lost.map(winnerOver)))} instead.`,
      advice: "Rename it to .ufo, which mounts above every .hpi.",
      places: lost.map((copy) => ({ copy })),
      explains: [source],
    });
  }
  return found;
}
