import { cacheStore } from "../../jobs/result-cache.ts";
import type { Work } from "../../jobs/work.ts";
import { hasFolder } from "../../layering/key-order.ts";
import { filesOf, type MergedFile, type MergedFiles } from "../../layering/merged-files.ts";
import { searchMatcher, wordOfSearch } from "../../layering/path-matcher.ts";
import { compareHidden, overridesOnlyIdentical } from "../compare/comparisons.ts";
import { searchKeys } from "./key-search.ts";
import type { Workspace } from "../workspace.ts";

export interface FileFilter {
  query: string;
  /** "overrides" are the conflicts whose copies differ; "disagreements" are between the two Kingdoms rules. */
  show: "all" | "conflicts" | "overrides" | "disagreements";
  /** A source's id, to see its own files whether they win or not. */
  source?: string;
}

export const NO_FILTER: FileFilter = { query: "", show: "all" };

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

const lastFiltered = cacheStore(() => new WeakMap<MergedFiles, FilteredFiles & { signature: string }>());

export async function filterFiles(
  workspace: Workspace,
  filter: FileFilter,
  work: Work,
): Promise<FilteredFiles> {
  const merged = workspace.game.files;
  const files = filter.source === undefined ? merged : filesOf(workspace.source(filter.source));
  const signature = JSON.stringify([filter.query, filter.show]);
  const last = lastFiltered(work).get(merged);
  if (last?.files === files && last.signature === signature) return last;

  let matches = files.sorted;
  if (filter.query.trim()) {
    const isMatch = await searchMatcher(filter.query, (key) => hasFolder(files.sorted, key));
    const word = wordOfSearch(filter.query);
    const isOnlyAWord = word.length === filter.query.length;
    matches = searchKeys(files, word, isOnlyAWord ? undefined : isMatch, work);
  }
  if (filter.show !== "all") {
    if (filter.show === "overrides") await compareHidden(merged, merged.byKey.values(), work);
    const isShown: (merged: MergedFile, work: Work) => boolean = SHOWS[filter.show];
    matches = matches.filter((own) =>
      isShown(files === merged ? own : (merged.byKey.get(own.key) ?? own), work),
    );
  }
  lastFiltered(work).set(merged, { files, matches, signature });
  return { files, matches };
}
