// Clicks and keys in the tree. react-arborist moves the focus, and the model holds the selection.
import type { KeyboardEvent, MouseEvent } from "react";
import type { NodeApi, TreeApi } from "react-arborist";
import type { PageRow, TreeRow } from "../../../engine/files/tree.ts";
import { folderId, ROOT_ID } from "../../../layering/tree-ids.ts";
import { model } from "../../controls/use-model.ts";
import type { Selected } from "../../model/folder.ts";
import { inSameEntry } from "../../model/history.ts";
import { showPage } from "../../model/navigation.ts";
import { currentSelection, select, selectOnly, soleId, toggleSelected } from "../../model/selection.ts";

type Tree = TreeApi<TreeRow>;
type Node = NodeApi<TreeRow>;

/** The link whose page has been asked for and has not come yet. */
const followedLinks = new WeakMap<Tree, PageRow>();

/** By the selection that Shift has drawn: the row that the range starts at, and what is selected besides. */
const ranges = new WeakMap<Selected[], { from: string; besides: Selected[] }>();

function pathOf({ data, parent }: Node): string {
  if (data.type === "file") return data.copy.path;
  return data.type === "folder" ? `${parent && !parent.isRoot ? pathOf(parent) : ""}${data.name}/` : "";
}

function selectRow(node: Node | null | undefined): void {
  if (!node) return;
  node.tree.focus(node);
  if (node.data.type !== "page") selectOnly(model, node.data.id, pathOf(node));
}

function activateRow(node: Node): void {
  const { data } = node;
  if (data.type === "file") return selectRow(node);
  if (data.type === "folder") return node.toggle();
  followedLinks.set(node.tree, data);
  showPage(model, data.folder, data.offset);
}

function toggleRow(node: Node): void {
  node.tree.focus(node);
  if (node.data.type !== "page") toggleSelected(model, node.data.id, pathOf(node));
}

/** Selects from where the range began to this row. */
function extendTo(node: Node | null | undefined): void {
  if (!node) return;
  const { tree } = node;
  let range = ranges.get(model.place.selection);
  if (!range || !tree.get(range.from)) {
    const steps = currentSelection(model.place);
    const last = steps.at(-1)?.ids.at(-1);
    const from = [tree.focusedNode?.id, soleId(steps), last].find((id) => tree.get(id ?? null)) ?? node.id;
    // A folder that the range starts at is part of the range, not besides it.
    range = { from, besides: soleId(steps) === from && !steps[0].copy ? [] : steps };
  }
  const ends = [tree.get(range.from)?.rowIndex ?? 0, node.rowIndex ?? 0];
  const [first, last] = [Math.min(...ends), Math.max(...ends)];
  const endOf = (row: Node): number =>
    row.isOpen && row.children?.length ? endOf(row.children[row.children.length - 1]) : (row.rowIndex ?? 0);
  // An open folder that the range ends inside of stands only for those of its rows that are in it.
  const ids = tree.visibleNodes
    .slice(first, last + 1)
    .flatMap((row) => (row.data.type === "page" || endOf(row) > last ? [] : row.data.id));
  tree.focus(node);
  select(model, ids, range.besides);
  ranges.set(model.place.selection, range);
}

export function handleClick(node: Node, { shiftKey, ctrlKey, metaKey, detail }: MouseEvent): void {
  if (shiftKey) extendTo(node);
  else if (ctrlKey || metaKey) toggleRow(node);
  else {
    selectRow(node);
    if (detail < 2 && node.data.type !== "file") activateRow(node);
  }
}

/** Once new rows have come, goes on from the row that follows the old page, or precedes it. */
export function arriveOnPage(tree: Tree): void {
  const followedLink = followedLinks.get(tree);
  if (!followedLink) return;
  const { id, folder, offset } = followedLink;
  // Rows also come for other reasons, with the old page still in them.
  const link = tree.get(id)?.data;
  if (link?.type === "page" && link.offset === offset) return;
  followedLinks.delete(tree);
  const rows = (folder ? tree.get(folderId(folder)) : tree.root)?.children?.filter(
    ({ data }) => data.type !== "page",
  );
  tree.focus(rows?.at(id.startsWith("after") ? 0 : -1) ?? null);
}

/** Whether it dealt with the key. The tree deals with the rest, and `followFocus` then selects. */
export function handleKey(tree: Tree, { key, code, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  const node = tree.focusedNode;
  const withControl = ctrlKey || metaKey;
  const page = tree.visibleStopIndex - tree.visibleStartIndex;
  const leap = { Home: -Infinity, End: Infinity, PageUp: -page, PageDown: page, ArrowUp: -1, ArrowDown: 1 }[
    key
  ];
  // On a keyboard with other letters than Latin ones, shortcuts go by the key's place.
  const isA = /^[a-z]$/i.test(key) ? key.toLowerCase() === "a" : code === "KeyA";

  if (key === "Escape") select(model, []);
  else if (withControl && isA) select(model, [ROOT_ID]);
  else if (!node) return false;
  else if (withControl && key === " ") toggleRow(node);
  else if (key === "Enter" || key === " ") activateRow(node);
  else if (leap && (shiftKey || withControl)) {
    const to = tree.at(Math.min(Math.max((node.rowIndex ?? 0) + leap, 0), tree.visibleNodes.length - 1));
    if (shiftKey) extendTo(to);
    else tree.focus(to);
  } else return false;
  return true;
}

/** After a key that the tree dealt with itself. */
export function followFocus(tree: Tree, before: string | undefined): void {
  if (tree.focusedNode?.id !== before) void inSameEntry(model, () => selectRow(tree.focusedNode));
}
