// Messages that several commands share.
import type { ChangeReport } from "../engine/export/change-report.ts";
import type { Extraction } from "../node/extract-files.ts";
import { countOf, listOf } from "../wording/format.ts";
import { log, logError } from "./output.ts";

export function logChanges(cause: string, changes: readonly ChangeReport[]): void {
  if (changes.length === 0) return;
  log(`${cause}, which changes the winner of ${countOf(changes.length, "definition")}:`);
  for (const { message } of changes) log(`  ${message}`);
}

export function logWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) log(`Warning: ${warning}`);
}

export function logExtraction({ renamed, existing, failures }: Extraction): void {
  for (const { from, to } of renamed) log(`Renamed ${from} to ${to}`);
  for (const { message } of failures) logError(message);
  if (existing.length > 0)
    logError(
      `${countOf(existing.length, "file exists", "files exist")} already (add --force to replace): ${listOf(existing)}`,
    );
}
