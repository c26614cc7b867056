// What extract and flatten write.
import { planStoredOrder } from "../../export/stored-order.ts";
import type { ArchiveContents } from "../../formats/hapi/write-archive.ts";
import type { Work } from "../../jobs/work.ts";
import { matchingGlobs } from "../../layering/glob-matcher.ts";
import { entriesOf, type Copy } from "../../layering/source.ts";
import { Workspace } from "../workspace.ts";
import { changeReport, type ChangeReport } from "./change-report.ts";

export interface LooseFilesPlan extends ArchiveContents {
  copies: Copy[];
  changes: ChangeReport[];
}

/** An archive's entries, or else the winners. With `winnersOnly`, an archive's hidden twins stay out too. */
export async function planLooseFiles(
  { game, loneArchive }: Workspace,
  { globs, winnersOnly }: { globs?: string[]; winnersOnly?: boolean },
  work: Work,
): Promise<LooseFilesPlan> {
  const archive = winnersOnly ? undefined : loneArchive;
  const copies = matchingGlobs(archive ? entriesOf(archive) : game.files.listing(), globs);
  const { files, changes } = await planStoredOrder(copies, "folder", game.profile, work);
  const emptyFolders = globs ? [] : archive?.inspection.archive?.emptyFolders;
  return { copies, files, emptyFolders, changes: changes.map(changeReport) };
}
