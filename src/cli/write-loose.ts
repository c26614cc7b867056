import { countOf, formatSize, listOf } from "../bytes/wording.ts";
import { planStoredOrder } from "../export/stored-order.ts";
import type { Work } from "../hapi/runner.ts";
import { describeDefinitionChange } from "../layering/changes.ts";
import type { Profile } from "../layering/profiles.ts";
import type { Copy } from "../layering/source.ts";
import { extractFiles } from "../node/extract-files.ts";
import { EXIT, type ExitCode } from "./command.ts";
import type { JsonOptions, TargetOptions } from "./options.ts";
import { complain, printJson, tell } from "./output.ts";

export interface LooseContents {
  /** As the game lists them. */
  copies: Copy[];
  emptyFolders?: string[][];
  profile: Profile;
}

/** What extract and flatten share: writes the files, and tells all that did not come out as it went in. */
export async function writeLoose(
  { copies, emptyFolders, profile }: LooseContents,
  { target, force = false, json }: TargetOptions & JsonOptions,
  work: Work,
): Promise<ExitCode> {
  const { files, changes } = await planStoredOrder(copies, "folder", profile, work);
  if (changes.length > 0) {
    const count = countOf(changes.length, "definition");
    tell(`Loose files are listed by name, not in stored order, which changes the winner of ${count}:`);
    for (const change of changes) tell(`  ${describeDefinitionChange(change)}`);
  }

  const { failures, ...result } = await extractFiles({ files, emptyFolders }, target, force, work);
  const { renamed, existing } = result;
  for (const { from, to } of renamed) tell(`Renamed ${from} to ${to}`);
  for (const { message } of failures) complain(message);
  if (existing.length > 0) {
    const count = countOf(existing.length, "file exists", "files exist");
    complain(`${count} already, which only --force replaces: ${listOf(existing)}`);
  }
  tell(`Wrote ${countOf(result.files, "file")} (${formatSize(result.bytes)}) to ${target}`);

  if (json) {
    await printJson({
      ...result,
      failed: failures.map(({ path, reason }) => ({ path, message: reason })),
      changes: changes.map(({ kind, name, before, after }) => ({
        kind,
        name,
        before: before?.copy.file.path ?? null,
        after: after?.copy.file.path ?? null,
      })),
    });
  }
  return failures.length + existing.length > 0 ? EXIT.failure : EXIT.ok;
}
