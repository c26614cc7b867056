import { foldCase, raiseCase } from "../bytes/letter-case.ts";
import { kingdomsRuleOf } from "./kingdoms-rules.ts";
import type { MergedFile } from "./merged-files.ts";
import { layerOf, type MountedGame } from "./mount-game.ts";
import type { Group, Layer } from "./mount-order.ts";
import type { Copy } from "./source.ts";

const GROUP_NAMES: Record<Group, string> = {
  loose: "loose files",
  gp3: "the .gp3",
  ccx: ".ccx archives",
  ufo: ".ufo archives",
  hpi: ".hpi archives",
  disc: "the disc's archives",
  late: "late archives",
  browsed: "archives that are not mounted",
};

/** The rule that gave a path to its winner, in a sentence. */
export function explainWinner(game: MountedGame, { copies: [winner, runnerUp] }: MergedFile): string {
  const { name } = winner.source;
  const isLoose = winner.source.kind === "loose";
  if (!(runnerUp as Copy | undefined)) {
    return isLoose ? "Only a loose file has this path." : `Only ${name} has this path.`;
  }
  if (runnerUp.source === winner.source) {
    return isLoose
      ? "These loose files differ only in case. Windows can hold just one of them."
      : `${name} holds this name more than once, and the game finds the last.`;
  }
  if (isLoose) return "The loose file wins: loose files beat every archive.";
  const [above, below] = [layerOf(game, winner.source), layerOf(game, runnerUp.source)] as [Layer, Layer];
  const isByDate = kingdomsRuleOf(game.profile, game.settings) === "date";
  return `${name} wins: ${isByDate ? byDate(winner, runnerUp) : byOrder(game, above, below)}.`;
}

function byOrder(game: MountedGame, above: Layer, below: Layer): string {
  const [first, second] = [above.source.name, below.source.name];
  if (game.profile.game === "kingdoms") {
    return above.group === below.group
      ? `a later archive overrides an earlier one, and ${foldCase(first)} sorts after ${foldCase(second)}`
      : `${GROUP_NAMES[above.group]} load after ${GROUP_NAMES[below.group]}, and override them`;
  }
  if (above.group === below.group) {
    return `${GROUP_NAMES[above.group]} mount in order of upper-cased name, and ${raiseCase(first)} comes before ${raiseCase(second)}`;
  }
  if (above.group === "gp3") return "the patch mounts before every other archive";
  if (below.group === "late") return `${second} is past the ten .hpi slots, so it mounts late`;
  return `${GROUP_NAMES[above.group]} mount before ${GROUP_NAMES[below.group]}`;
}

function byDate(winner: Copy, runnerUp: Copy): string {
  if (runnerUp.source.onDisc && !winner.source.onDisc)
    return "the disc is used only for what the game folder lacks";
  return winner.file.date === runnerUp.file.date
    ? `its copy is as new as that of ${runnerUp.source.name}, and a tie goes to the archive that loads first`
    : "its copy has the newest date (a rule from published analyses)";
}
