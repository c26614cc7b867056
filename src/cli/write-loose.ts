import type { LooseFilesPlan } from "../engine/export/loose-files.ts";
import type { Work } from "../jobs/work.ts";
import { extractFiles } from "../node/extract-files.ts";
import type { OpenedGame } from "../node/open-from-disk.ts";
import { requireHarmlessAsLoose } from "../node/write-rule.ts";
import { countOf, formatSize, listOf } from "../wording/format.ts";
import { EXIT, type ExitCode } from "./command.ts";
import { logChanges, logExtraction, logWarnings } from "./log-results.ts";
import type { JsonOptions, TargetOptions } from "./options.ts";
import { log, logError, printJson, withChecksumWarnings } from "./output.ts";

/** What extract and flatten share: writes the files, and tells all that did not come out as it went in. */
export async function writeLoose(
  opened: OpenedGame,
  { copies, files, emptyFolders, changes, warnings = [] }: LooseFilesPlan & { warnings?: string[] },
  { target, force, json }: TargetOptions & JsonOptions,
  work: Work,
): Promise<ExitCode> {
  const { workspace, input } = opened;
  const { game, loneArchive: lone } = workspace;
  const paths = copies.map(({ file }) => file.path);
  const source = input.isFolder ? input.path : undefined;
  await requireHarmlessAsLoose(paths, target, { force, source, settings: game.settings }, work.job);
  logChanges("Loose files are listed by name, not in stored order", changes);

  logWarnings(warnings);
  const keep = input.isFolder
    ? game.sources.flatMap(({ inspection }) => inspection?.archive?.source ?? [])
    : [input.files[0].source];
  const reading = withChecksumWarnings(work, warnings);
  const extraction = await extractFiles({ files, emptyFolders }, target, { force, keep }, reading);
  const { failures, ...result } = extraction;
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
  logExtraction(extraction);
  log(`Wrote ${countOf(result.files, "file")} (${formatSize(result.bytes)}) to ${target}`);

  const failed = [...input.unreadable, ...unopened, ...failures];
  if (json) {
    await printJson({
      ...result,
      failed: failed.map(({ path, reason }) => ({ path, message: reason })),
      changes,
      warnings,
    });
  }
  return failed.length + result.existing.length > 0 ? EXIT.failure : EXIT.ok;
}
