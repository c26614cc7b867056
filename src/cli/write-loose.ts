import { planStoredOrder } from "../export/stored-order.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import type { Work } from "../jobs/work.ts";
import type { Copy } from "../layering/source.ts";
import { extractFiles } from "../node/extract-files.ts";
import { requireHarmlessAsLoose } from "../node/write-rule.ts";
import { countOf, formatSize, listOf } from "../wording/format.ts";
import { changeReport, logChanges } from "./changed-winners.ts";
import { EXIT, type ExitCode } from "./command.ts";
import { sourcesOnDisk, type Opened } from "./open-game.ts";
import type { JsonOptions, TargetOptions } from "./options.ts";
import { log, logError, printJson, withChecksumWarnings } from "./output.ts";

export interface LooseContents {
  /** As the game lists them. */
  copies: Copy[];
  emptyFolders?: string[][];
  /** What is written in their place. */
  converted?: { files: GameFile[]; warnings: string[] };
}

/** What extract and flatten share: writes the files, and tells all that did not come out as it went in. */
export async function writeLoose(
  opened: Opened,
  { copies, emptyFolders, converted }: LooseContents,
  { target, force, json }: TargetOptions & JsonOptions,
  work: Work,
): Promise<ExitCode> {
  const { workspace, unreadable } = opened;
  const { game, loneArchive: lone } = workspace;
  await requireHarmlessAsLoose(
    copies.map(({ file }) => file.path),
    target,
    { force, source: opened.file ? undefined : opened.path, settings: game.settings },
    work.job,
  );
  const { files, changes } = await planStoredOrder(copies, "folder", game.profile, work);
  logChanges("Loose files are listed by name, not in stored order", changes);

  const warnings = [...(converted?.warnings ?? [])];
  for (const warning of warnings) log(`Warning: ${warning}`);
  const { failures, ...result } = await extractFiles(
    { files: converted?.files ?? files, emptyFolders },
    target,
    { force, keep: sourcesOnDisk(opened) },
    withChecksumWarnings(work, warnings),
  );
  const { renamed, existing } = result;
  const skipped = lone ? [] : game.skipped;
  if (skipped.length > 0) {
    const names = listOf(skipped.map(({ source }) => source.name));
    log(`Left out ${countOf(skipped.length, "archive")} that the game would not mount: ${names}`);
  }
  // The game may well read what we could not, and then other files win.
  const unopened = skipped.flatMap(({ source, reason }) =>
    reason === "unreadable"
      ? [{ path: source.name, reason: source.inspection?.error?.reason ?? reason }]
      : [],
  );
  for (const { path, reason } of unopened) logError(`${path}: ${reason}`);
  for (const { from, to } of renamed) log(`Renamed ${from} to ${to}`);
  for (const { message } of failures) logError(message);
  if (existing.length > 0) {
    const count = countOf(existing.length, "file exists", "files exist");
    logError(`${count} already, which only --force replaces: ${listOf(existing)}`);
  }
  log(`Wrote ${countOf(result.files, "file")} (${formatSize(result.bytes)}) to ${target}`);

  const failed = [...unreadable, ...unopened, ...failures];
  if (json) {
    await printJson({
      ...result,
      failed: failed.map(({ path, reason }) => ({ path, message: reason })),
      changes: changes.map(changeReport),
      warnings,
    });
  }
  return failed.length + existing.length > 0 ? EXIT.failure : EXIT.ok;
}
