import { SKIP_REASONS, type SkipReason } from "../../layering/skip-reasons.ts";
import type { Observation } from "../finding.ts";
import type { Install } from "../install.ts";

/** People park archives like this on purpose. */
const HARMLESS: SkipReason[] = ["subdirectory", "revision"];

export function findSkippedArchives({ game }: Install): Observation[] {
  return game.skipped.map(({ source, reason, detail }) => ({
    subject: source.id,
    severity: HARMLESS.includes(reason) ? "note" : "error",
    message: `Nothing in ${source.name} reaches the game, which does not mount it: ${detail}.`,
    advice: SKIP_REASONS[reason].advice,
    places: [],
    sources: [source],
    explains: [source],
  }));
}
