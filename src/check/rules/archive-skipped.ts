import { foldCase } from "../../bytes/letter-case.ts";
import { MAIN_ARCHIVE, type LoadedGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import { hasOfficialName } from "../../layering/mount-game.ts";
import {
  confirmRefusal,
  isMapArchive,
  isModGp3,
  refusalOfContents,
  type SkipReason,
} from "../../layering/skip-reasons.ts";
import type { Source } from "../../layering/source.ts";
import type { RawFinding } from "../finding.ts";

/** People park archives like this on purpose. */
const HARMLESS: SkipReason[] = ["subdirectory", "revision"];

export async function findSkippedArchives(
  { game, hasBaseGame }: LoadedGame,
  work: Work,
): Promise<RawFinding[]> {
  const isMain = ({ name, onDisc }: Source): boolean =>
    !hasBaseGame && !onDisc && foldCase(name) === MAIN_ARCHIVE[game.profile.game];
  const found = game.off
    .filter(isMain)
    .slice(0, 1)
    .map((source): RawFinding => ({
      subject: "main archive",
      severity: "error",
      impact: "launch",
      message: `${source.name} is switched off, and the game cannot start without it.`,
      advice: "Switch it on.",
      places: [],
      sources: [source],
    }));
  for (const { source, ...skipped } of game.skipped) {
    // A map is not meant to be mounted, so only its contents can be at fault.
    const refusal = isMapArchive(source.name, game.profile)
      ? source.inspection && refusalOfContents(source.inspection, game.profile)
      : skipped;
    if (!refusal) continue;
    const { reason, detail, advice } = await confirmRefusal(refusal, source, work);
    const isIdleMod = reason === "revision" && isModGp3(source.name);
    // Some mods empty the game's own archives, to take their units out.
    const isEmptied =
      source.inspection?.isEmpty === true && hasOfficialName(game, source) && !/^totala/i.test(source.name);
    found.push({
      subject: source.id,
      severity: isIdleMod ? "warning" : HARMLESS.includes(reason) || isEmptied ? "note" : "error",
      message: `The game skips ${source.name}, so ${isIdleMod ? "that mod is not running" : "nothing in it loads"}: ${detail}.`,
      advice: isEmptied
        ? "If a mod did not empty it on purpose, restore it from your copy of the game."
        : advice,
      impact: isMain(source) ? "launch" : undefined,
      unloaded: source.name,
      pattern: reason,
      places: [],
      sources: [source],
      explains: [source],
    });
  }
  return found;
}
