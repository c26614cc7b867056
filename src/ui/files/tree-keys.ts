// What react-arborist's keyboard lacks: rows that do not touch, long ranges, and pages.
import type { KeyboardEvent } from "react";
import type { NodeApi, TreeApi } from "react-arborist";
import type { PageRow, TreeRow } from "../../engine/operations/tree.ts";
import { folderId, ROOT_ID } from "../../layering/tree-ids.ts";
import { select, showPage } from "../state/navigation.ts";
import { getState, setState } from "../state/store.ts";

type Tree = TreeApi<TreeRow>;
type Node = NodeApi<TreeRow>;

/** The link whose page has been asked for and has not come yet. */
let followedLink: PageRow | undefined;

export function activateRow(node: Node): void {
  const { data } = node;
  if (data.type === "file") return node.select();
  if (data.type === "folder") return node.toggle();
  followedLink = data;
  showPage(data.folder, data.offset);
}

/** Once new rows have come, goes on from the row that follows the old page, or precedes it. */
export function arriveOnPage(tree: Tree): void {
  if (!followedLink) return;
  const { id, folder, offset } = followedLink;
  // Rows also come for other reasons, with the old page still in them.
  const link = tree.get(id)?.data;
  if (link?.type === "page" && link.offset === offset) return;
  followedLink = undefined;
  const rows = (folder ? tree.get(folderId(folder)) : tree.root)?.children?.filter((row) => row.isSelectable);
  moveWithoutSelecting(tree, rows?.at(id.startsWith("after") ? 0 : -1));
}

/** Whether it dealt with the key. */
export function handleKey(tree: Tree, { key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  const node = tree.focusedNode;
  const withControl = ctrlKey || metaKey;
  const page = tree.visibleStopIndex - tree.visibleStartIndex;
  const leap = { Home: -Infinity, End: Infinity, PageUp: -page, PageDown: page }[key];

  if (key === "Escape") select([]);
  // The tree itself knows only the page that it shows.
  else if (withControl && key === "a") select([ROOT_ID]);
  else if (!node) return false;
  else if (key === "Enter" || (key === " " && !node.isSelectable)) activateRow(node);
  else if (withControl && key === " ") node[node.isSelected ? "deselect" : "selectMulti"]();
  else if (withControl && key === "ArrowDown") moveWithoutSelecting(tree, node.next);
  else if (withControl && key === "ArrowUp") moveWithoutSelecting(tree, node.prev);
  else if (shiftKey && leap) extendSelection(tree, node, leap);
  else return false;
  return true;
}

function extendSelection(tree: Tree, from: Node, leap: number): void {
  const rows = tree.visibleNodes.filter((row) => row.isSelectable);
  const index = (from.rowIndex ?? 0) + leap;
  if (!from.isSelected) from.selectMulti();
  tree.selectContiguous(rows.find((row) => (row.rowIndex ?? 0) >= index) ?? rows[rows.length - 1]);
}

/** The tree selects whatever it focuses, so the selection is put back. */
function moveWithoutSelecting(tree: Tree, node: Node | null | undefined): void {
  if (!node) return;
  const { selection, focus } = getState();
  tree.focus(node);
  tree.setSelection({ ids: selection, anchor: node, mostRecent: node });
  setState({ selection, focus });
}
