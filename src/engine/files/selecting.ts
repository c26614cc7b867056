import type { Work } from "../../jobs/work.ts";
import { endOfFolder, firstAtOrAfter } from "../../layering/key-order.ts";
import type { MergedFile } from "../../layering/merged-files.ts";
import { keyOfId, type TreeId } from "../../layering/tree-ids.ts";
import { filterFiles } from "./file-filter.ts";
import { selectedFiles, type SelectionStep } from "./selection.ts";
import type { Workspace } from "../workspace.ts";
import { tree, type TreeRequest, type TreeRow } from "./tree.ts";

/** Which of the tree's rows are selected. A folder is, where all the files that it shows are. */
export async function selectedRows(
  workspace: Workspace,
  { steps, ...request }: TreeRequest & { steps: SelectionStep[] },
  work: Work,
): Promise<TreeId[]> {
  const selected = await selectedFiles(workspace, steps, work);
  const { rows } = await tree(workspace, request, work);
  const { matches } = await filterFiles(workspace, request.filter, work);

  function idsIn(row: TreeRow): TreeId[] {
    if (row.type === "page") return [];
    const key = keyOfId(row.id);
    if (row.type === "file") return selected.at(firstAtOrAfter(selected, key))?.key === key ? [row.id] : [];
    const isWhole = holdsAll(selected, matches, key);
    return [...(isWhole ? [row.id] : []), ...row.children.flatMap(idsIn)];
  }
  return rows.flatMap(idsIn);
}

/** Both are in key order. */
function holdsAll(selected: readonly MergedFile[], shown: readonly MergedFile[], folderKey: string): boolean {
  let found = firstAtOrAfter(shown, folderKey);
  const [end, endOfSelected] = [endOfFolder(shown, folderKey), endOfFolder(selected, folderKey)];
  for (let index = firstAtOrAfter(selected, folderKey); index < endOfSelected && found < end; index++)
    if (selected[index].key === shown[found].key) found++;
  return found === end;
}
