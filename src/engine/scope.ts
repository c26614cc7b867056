import type { Work } from "../hapi/runner.ts";
import { filesOf, MergedFiles, type MergedFile } from "../layering/merged-files.ts";
import type { Copy } from "../layering/source.ts";
import { isFolderId, keyOfId } from "../layering/tree-ids.ts";
import { filterFiles, type FileFilter } from "./file-filter.ts";
import { filesUnder } from "./folder-listing.ts";
import type { CopyRef, Workspace } from "./workspace.ts";

/** Which files an export, a zip or a copy to the draft takes. */
export type Scope =
  | { kind: "everything" }
  /** Ids of the tree. A folder stands for those of its files that pass the filter. */
  | { kind: "selection"; ids: string[]; filter: FileFilter }
  /** Several are merged in mount order, with those that are not mounted last. */
  | { kind: "sources"; ids: string[] }
  | { kind: "copies"; refs: CopyRef[] };

/** The scope's winners as the game lists them, each with any twins that its own source holds. */
export async function copiesInScope(workspace: Workspace, scope: Scope, work: Work): Promise<Copy[]> {
  const { files, copies } = await gatherScope(workspace, scope, work);
  return files?.inListingOrder(copies) ?? copies;
}

interface Gathered {
  copies: Copy[];
  /** Where they came from, unless they were named one by one. */
  files?: MergedFiles;
}

/** The same in no set order, which is enough for counting. */
export async function gatherScope(workspace: Workspace, scope: Scope, work: Work): Promise<Gathered> {
  switch (scope.kind) {
    case "everything":
      return withTwins(workspace.game.files);
    case "copies":
      return { copies: scope.refs.map((ref) => workspace.copy(ref)) };
    case "sources":
      return withTwins(mergeSources(workspace, scope.ids));
    case "selection": {
      const { files, matches } = await filterFiles(workspace, scope.filter, work);
      const { ids } = scope;
      // One folder holds no file twice, and flatMap is slow on 50,000 of them.
      if (ids.length === 1 && isFolderId(ids[0]))
        return withTwins(files, filesUnder(matches, keyOfId(ids[0])));
      const chosen = ids.flatMap((id) =>
        isFolderId(id) ? filesUnder(matches, keyOfId(id)) : (files.byKey.get(keyOfId(id)) ?? []),
      );
      return withTwins(files, new Set(chosen));
    }
  }
}

function withTwins(files: MergedFiles, chosen: Iterable<MergedFile> = files.byKey.values()): Gathered {
  const kept: Copy[] = [];
  for (const { copies } of chosen)
    for (const copy of copies) if (copy.source === copies[0].source) kept.push(copy);
  return { files, copies: kept };
}

function mergeSources(workspace: Workspace, ids: string[]): MergedFiles {
  const { files, profile, settings } = workspace.game;
  const chosen = new Set(ids.map((id) => workspace.source(id)));
  if (chosen.size === 1) return filesOf([...chosen][0]);
  const inOrder = new Set([...files.sources.filter((source) => chosen.has(source)), ...chosen]);
  return new MergedFiles([...inOrder], profile.game === "kingdoms" ? settings.rule : undefined);
}
