// The store decides what is open and selected. The tree keeps a copy of both, which is brought into line here.
import {
  useEffect,
  useLayoutEffect,
  useRef,
  type ComponentProps,
  type KeyboardEvent,
  type ReactElement,
  type RefObject,
} from "react";
import { ListOuterElement, Tree, type TreeApi } from "react-arborist";
import type { TreeRow } from "../../engine/operations/tree.ts";
import { folderId, keyOfId, ROOT_ID } from "../../layering/tree-ids.ts";
import { select, setFolderOpen } from "../state/navigation.ts";
import { getState, useStore } from "../state/store.ts";
import { arriveOnPage, handleKey } from "./tree-keys.ts";
import { RowContents, RowFrame } from "./tree-row.tsx";

/** Keeps the tree's drag-and-drop backend off the window, where it would swallow dropped files. */
const DETACHED = document.createElement("div");

const childrenOf = (row: TreeRow): TreeRow[] | null => (row.type === "folder" ? row.children : null);
const isPageLink = (row: TreeRow): boolean => row.type === "page";

/** What scrolls must be able to take the focus. The tree's own Tab key passes over it. */
function Scroller(props: ComponentProps<typeof ListOuterElement>): ReactElement {
  return <ListOuterElement {...props} role="group" tabIndex={0} />;
}

interface Props {
  rows: TreeRow[];
  tree: RefObject<TreeApi<TreeRow> | undefined>;
  width: number;
  height: number;
}

export function FileTree({ rows, tree, width, height }: Props): ReactElement {
  const selection = useStore((state) => state.selection);
  const openFolders = useStore((state) => state.openFolders);
  // True from the start, because the tree clears its selection as it mounts.
  const isSyncing = useRef(true);
  const scrolledTo = useRef<string>(undefined);

  useLayoutEffect(() => {
    const wasSyncing = isSyncing.current;
    isSyncing.current = true;
    const wanted = new Set<string>(openFolders.map(folderId));
    const api = tree.current;
    for (const id of new Set([...wanted, ...Object.keys(api?.openState ?? {})])) {
      if (wanted.has(id)) api?.open(id, false);
      else api?.close(id, false);
    }
    isSyncing.current = wasSyncing;
  }, [openFolders, tree]);

  useEffect(() => {
    const api = tree.current;
    if (!api) return;
    isSyncing.current = true;
    const first = selection.at(0) ?? null;
    if (selection.length !== api.selectedIds.size || selection.some((id) => !api.selectedIds.has(id))) {
      api.setSelection({ ids: selection, anchor: first, mostRecent: first });
    }
    // The row of a new selection may only arrive with later rows, and it moves when a search is left.
    const node = selection.length === 1 ? api.get(first) : null;
    const place = node ? `${node.id}:${String(node.rowIndex)}` : undefined;
    if (place && place !== scrolledTo.current) void api.scrollTo(first);
    scrolledTo.current = place;
    isSyncing.current = false;
  }, [selection, rows, tree]);

  useEffect(() => {
    if (tree.current) arriveOnPage(tree.current);
  }, [rows, tree]);

  function onKeyDown(event: KeyboardEvent): void {
    if (!tree.current || !handleKey(tree.current, event)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div className={selection.includes(ROOT_ID) ? "all-selected" : undefined} onKeyDownCapture={onKeyDown}>
      <Tree
        ref={tree}
        aria-label="Files"
        data={rows}
        childrenAccessor={childrenOf}
        width={width}
        height={height}
        rowHeight={26}
        indent={14}
        overscanCount={8}
        openByDefault={false}
        selectionFollowsFocus
        disableSelect={isPageLink}
        disableDrag
        disableDrop
        disableEdit
        dndRootElement={DETACHED}
        outerElementType={Scroller}
        renderRow={RowFrame}
        onSelect={() => {
          if (!isSyncing.current && tree.current) select([...tree.current.selectedIds]);
        }}
        onToggle={(id) => {
          const isOpen = tree.current?.isOpen(id) ?? false;
          if (!isSyncing.current && isOpen !== getState().openFolders.includes(keyOfId(id)))
            setFolderOpen(keyOfId(id), isOpen);
        }}
      >
        {RowContents}
      </Tree>
    </div>
  );
}
