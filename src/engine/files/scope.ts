import type { Work } from "../../jobs/work.ts";
import { kingdomsRuleOf } from "../../layering/kingdoms-rules.ts";
import { filesOf, inListingOrder, MergedFiles, type MergedFile } from "../../layering/merged-files.ts";
import type { Copy, Source } from "../../layering/source.ts";
import { selectedFiles, type SelectionStep } from "./selection.ts";
import type { CopyRef, Workspace } from "../workspace.ts";

/** Which files an export, a zip or a copy to the draft takes. */
export type Scope =
  | { kind: "everything" }
  | { kind: "selection"; steps: SelectionStep[] }
  /** Several are merged in mount order, with those that are not mounted last. */
  | { kind: "sources"; ids: string[] }
  | { kind: "copies"; refs: CopyRef[] };

/** The scope's copies as the game lists them, each with any twins that its own source holds. */
export async function copiesInScope(workspace: Workspace, scope: Scope, work: Work): Promise<Copy[]> {
  const { sources, copies } = await gatherScope(workspace, scope, work);
  return sources ? inListingOrder(copies, sources) : copies;
}

interface Gathered {
  copies: Copy[];
  /** Where they came from, in mount order, unless they were named one by one. */
  sources?: readonly Source[];
}

/** The same in no set order, which is enough for counting. */
export async function gatherScope(workspace: Workspace, scope: Scope, work: Work): Promise<Gathered> {
  switch (scope.kind) {
    case "everything":
      return winnersOf(workspace.game.files);
    case "copies":
      return { copies: scope.refs.map((ref) => workspace.copy(ref)) };
    case "sources":
      return winnersOf(mergeSources(workspace, scope.ids));
    case "selection":
      return {
        sources: [...new Set([...workspace.game.files.sources, ...workspace.allSources])],
        copies: withTwins(await selectedFiles(workspace, scope.steps, work)),
      };
  }
}

function winnersOf({ sources, sorted }: MergedFiles): Gathered {
  return { sources, copies: withTwins(sorted) };
}

function withTwins(chosen: readonly MergedFile[]): Copy[] {
  return chosen.flatMap(({ copies }) => copies.filter(({ source }) => source === copies[0].source));
}

function mergeSources(workspace: Workspace, ids: string[]): MergedFiles {
  const { files, profile, settings } = workspace.game;
  const chosen = new Set(ids.map((id) => workspace.source(id)));
  if (chosen.size === 1) return filesOf([...chosen][0]);
  const inOrder = new Set([...files.sources.filter((source) => chosen.has(source)), ...chosen]);
  return new MergedFiles([...inOrder], kingdomsRuleOf(profile, settings));
}
