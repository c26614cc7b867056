import { foldCase } from "../../bytes/letter-case.ts";
import { withoutProgress, type Work } from "../../jobs/work.ts";
import { DRAFT_ID } from "../../layering/source.ts";
import { copiesInScope, type Scope } from "../files/scope.ts";
import { findStaleScripts } from "./stale-scripts.ts";
import { Workspace } from "../workspace.ts";

export interface UncompiledRequest {
  /** What is to be saved. */
  scope: Scope;
  /** The COBs for which the editor holds text that does not compile. */
  typed: string[];
}

/** A sentence for each script among these files whose edits the game would not get. */
export async function uncompiledScripts(
  workspace: Workspace,
  { scope, typed }: UncompiledRequest,
  work: Work,
): Promise<string[]> {
  const isOfDraft = scope.kind === "sources" && scope.ids.includes(DRAFT_ID);
  if (scope.kind === "sources" && !isOfDraft) return [];
  const stale = [
    ...typed.map((path) => ({
      paths: [path],
      message: `Your text of ${path} does not compile, so the game would run the script as it was before.`,
    })),
    ...(await findStaleScripts(workspace, withoutProgress(work))),
  ];
  if (isOfDraft || stale.length === 0) return stale.map(({ message }) => message);
  const copies = await copiesInScope(workspace, scope, work);
  const keys = new Set(copies.map(({ file }) => foldCase(file.path)));
  return stale.flatMap(({ paths, message }) =>
    paths.some((path) => keys.has(foldCase(path))) ? message : [],
  );
}
