import { distinct } from "../../collections/collections.ts";
import type { Work } from "../../jobs/work.ts";
import { kingdomsRuleOf } from "../../layering/kingdoms-rules.ts";
import { filesOf, inListingOrder, MergedFiles, type MergedFile } from "../../layering/merged-files.ts";
import type { Copy } from "../../layering/source.ts";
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
  switch (scope.kind) {
    case "everything":
      return winnersOf(workspace.game.files);
    case "copies":
      return scope.refs.map((ref) => workspace.copy(ref));
    case "sources":
      return winnersOf(mergeSources(workspace, scope.ids));
    case "selection": {
      const sources = distinct([...workspace.game.files.sources, ...workspace.allSources]);
      return winnersOf({ sources, sorted: await selectedFiles(workspace, scope.steps, work) });
    }
  }
}

function winnersOf({ sources, sorted }: Pick<MergedFiles, "sources" | "sorted">): Copy[] {
  return inListingOrder(withTwins(sorted), sources);
}

export function withTwins(chosen: readonly MergedFile[]): Copy[] {
  return chosen.flatMap(({ copies }) => copies.filter(({ source }) => source === copies[0].source));
}

export function mergeSources(workspace: Workspace, ids: string[]): MergedFiles {
  const { files, profile, settings } = workspace.game;
  const chosen = new Set(ids.map((id) => workspace.source(id)));
  if (chosen.size === 1) return filesOf([...chosen][0]);
  const inOrder = new Set([...files.sources.filter((source) => chosen.has(source)), ...chosen]);
  return new MergedFiles([...inOrder], kingdomsRuleOf(profile, settings));
}
