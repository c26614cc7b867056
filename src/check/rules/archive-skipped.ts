import type { LoadedGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import {
  confirmRefusal,
  isMapArchive,
  refusalOfContents,
  type SkipReason,
} from "../../layering/skip-reasons.ts";
import type { RawFinding } from "../finding.ts";

/** People park archives like this on purpose. */
const HARMLESS: SkipReason[] = ["subdirectory", "revision"];

export async function findSkippedArchives({ game }: LoadedGame, work: Work): Promise<RawFinding[]> {
  const found: RawFinding[] = [];
  for (const { source, ...skipped } of game.skipped) {
    // A map is not meant to be mounted, so only its contents can be at fault.
    const refusal = isMapArchive(source.name, game.profile)
      ? source.inspection && refusalOfContents(source.inspection, game.profile)
      : skipped;
    if (!refusal) continue;
    const { reason, detail, advice } = await confirmRefusal(refusal, source, work);
    found.push({
      subject: source.id,
      severity: HARMLESS.includes(reason) ? "note" : "error",
      message: `The game skips ${source.name}, so nothing in it loads: ${detail}.`,
      advice,
      places: [],
      sources: [source],
      explains: [source],
    });
  }
  return found;
}
