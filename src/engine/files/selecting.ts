import type { Work } from "../../jobs/work.ts";
import { filesUnder } from "../../layering/key-order.ts";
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
  const selected = new Set((await selectedFiles(workspace, steps, work)).map(({ key }) => key));
  const { rows } = await tree(workspace, request, work);
  const { matches } = await filterFiles(workspace, request.filter, work);

  function idsIn(row: TreeRow): TreeId[] {
    if (row.type === "page") return [];
    const key = keyOfId(row.id);
    if (row.type === "file") return selected.has(key) ? [row.id] : [];
    const isWhole = filesUnder(matches, key).every((file) => selected.has(file.key));
    return [...(isWhole ? [row.id] : []), ...row.children.flatMap(idsIn)];
  }
  return rows.flatMap(idsIn);
}
