// The model decides what is open and selected. The tree keeps a copy of what is open, which is brought into line here.
import {
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  type ComponentProps,
  type KeyboardEvent,
  type ReactElement,
  type RefObject,
} from "react";
import { ListOuterElement, Tree, type TreeApi } from "react-arborist";
import type { TreeRow } from "../../../engine/files/tree.ts";
import { folderId, keyOfId, isFolderId } from "../../../layering/tree-ids.ts";
import { model, usePlace, useQuery } from "../../controls/use-model.ts";
import { setFolderOpen } from "../../model/navigation.ts";
import { soleId } from "../../model/selection.ts";
import { arriveOnPage, followFocus, handleKey } from "./tree-input.ts";
import { RowContents, RowFrame, SelectedRows } from "./tree-row.tsx";

/** Rows are never dragged. On the window, the tree's drag listeners would swallow dropped files. */
const NO_DRAGGING = document.createElement("div");

const childrenOf = (row: TreeRow): TreeRow[] | null => (row.type === "folder" ? row.children : null);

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
  const sole = soleId(usePlace("selection"));
  const selected = useSelectedRows();
  const openFolders = usePlace("openFolders");
  const isSyncing = useRef(false);
  const focusedBeforeKey = useRef<string>(undefined);
  const scrolledTo = useRef<string>(undefined);

  useLayoutEffect(() => {
    isSyncing.current = true;
    const wanted = new Set<string>(openFolders.map(folderId));
    const api = tree.current;
    for (const id of new Set([...wanted, ...Object.keys(api?.openState ?? {})])) {
      if (wanted.has(id)) api?.open(id, false);
      else api?.close(id, false);
    }
    isSyncing.current = false;
  }, [openFolders, tree]);

  useEffect(() => {
    // The row of a new selection may only arrive with later rows, and it moves when a search is left.
    const node = tree.current?.get(sole ?? null);
    const place = node ? `${node.id}:${String(node.rowIndex)}` : undefined;
    if (node && place !== scrolledTo.current) void tree.current?.scrollTo(node.id);
    scrolledTo.current = place;
  }, [sole, rows, tree]);

  useEffect(() => {
    if (tree.current) arriveOnPage(tree.current);
  }, [rows, tree]);

  function onKeyDown(event: KeyboardEvent): void {
    focusedBeforeKey.current = tree.current?.focusedNode?.id;
    if (!tree.current || !handleKey(tree.current, event)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  // The tree draws every row again whenever it is rendered.
  const list = useMemo(
    () => (
      <Tree
        ref={tree}
        aria-label="Files"
        data={rows}
        childrenAccessor={childrenOf}
        width={width}
        height={height}
        rowHeight={26}
        indent={14}
        overscanCount={4}
        openByDefault={false}
        disableSelect
        disableDrag
        disableDrop
        disableEdit
        dndRootElement={NO_DRAGGING}
        outerElementType={Scroller}
        renderRow={RowFrame}
        onToggle={(id) => {
          const isOpen = tree.current?.isOpen(id) ?? false;
          if (!isSyncing.current && isOpen !== model.place.openFolders.includes(keyOfId(id)))
            setFolderOpen(model, keyOfId(id), isOpen);
        }}
      >
        {RowContents}
      </Tree>
    ),
    [rows, tree, width, height],
  );

  return (
    <div
      onKeyDownCapture={onKeyDown}
      onKeyDown={({ key }) =>
        tree.current && key !== "Tab" && followFocus(tree.current, focusedBeforeKey.current)
      }
    >
      <SelectedRows value={selected}>{list}</SelectedRows>
    </div>
  );
}

/** The ids of the rows to show as selected. Only the worker knows which files a folder stood for, and which copies have gone. */
function useSelectedRows(): ReadonlySet<string> {
  const steps = usePlace("selection");
  const filter = usePlace("filter");
  const open = usePlace("openFolders");
  const offsets = usePlace("offsets");
  const hasFolder = steps.some(({ ids }) => ids.some(isFolderId));
  const { data, latest } = useQuery(
    "selectedRows",
    hasFolder || steps.length > 1 || steps.at(0)?.ids.at(1) ? { steps, filter, open, offsets } : undefined,
  );
  // Until the answer comes, a selection that is being added to keeps its last look.
  const known = data ?? (hasFolder && steps.length > 1 ? latest : undefined);
  return useMemo(() => new Set(known ?? steps.flatMap(({ ids }) => ids)), [known, steps]);
}
