import { SKIP_REASONS, type SkipReason } from "../../layering/skip-reasons.ts";
import type { Observation } from "../finding.ts";
import type { Install } from "../install.ts";

/** People park archives like this on purpose. */
const HARMLESS: SkipReason[] = ["subdirectory", "revision"];

export function findSkippedArchives({ game }: Install): Observation[] {
  return game.skipped.map(({ source, reason, detail }) => ({
    subject: source.id,
    severity: HARMLESS.includes(reason) ? "note" : "error",
    message: `The game skips ${source.name}, so nothing in it loads: ${detail}.`,
    advice: SKIP_REASONS[reason].advice,
    places: [],
    sources: [source],
    explains: [source],
  }));
}
