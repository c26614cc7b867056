import type { Work } from "../../jobs/work.ts";
import { hasFolder } from "../../layering/key-order.ts";
import { filesOf, type MergedFile, type MergedFiles } from "../../layering/merged-files.ts";
import { searchMatcher } from "../../layering/path-matcher.ts";
import { compareHidden, overridesOnlyIdentical } from "../compare/comparisons.ts";
import type { Workspace } from "../workspace.ts";

export interface FileFilter {
  query: string;
  /** "overrides" are the conflicts whose copies differ; "disagreements" are between the two Kingdoms rules. */
  show: "all" | "conflicts" | "overrides" | "disagreements";
  /** A source's id, to see its own files whether they win or not. */
  source?: string;
}

export interface FilteredFiles {
  /** What was filtered: the merged filesystem, or one source's own. */
  files: MergedFiles;
  /** In key order. */
  matches: readonly MergedFile[];
}

const SHOWS = {
  all: () => true,
  conflicts: ({ copies }) => copies.length > 1,
  overrides: (merged, work) => !overridesOnlyIdentical(merged, work),
  disagreements: ({ rivalWinner }) => rivalWinner !== undefined,
} satisfies Record<FileFilter["show"], (merged: MergedFile, work: Work) => boolean>;

export async function filterFiles(
  workspace: Workspace,
  filter: FileFilter,
  work: Work,
): Promise<FilteredFiles> {
  const merged = workspace.game.files;
  const files = filter.source === undefined ? merged : filesOf(workspace.source(filter.source));
  let matches = files.sorted;
  if (filter.query.trim()) {
    const isMatch = await searchMatcher(filter.query, (key) => hasFolder(files.sorted, key));
    matches = matches.filter(({ key }) => isMatch(key));
  }
  if (filter.show !== "all") {
    if (filter.show === "overrides") await compareHidden(merged, merged.contested, work);
    const isShown: (merged: MergedFile, work: Work) => boolean = SHOWS[filter.show];
    matches = matches.filter((own) => isShown(merged.byKey.get(own.key) ?? own, work));
  }
  return { files, matches };
}
