import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useEffect, useEffectEvent, useImperativeHandle, useRef, useState, type ReactElement } from "react";
import { foldCase } from "../../../bytes/letter-case.ts";
import { distinct } from "../../../collections/collections.ts";
import type { RowChoice } from "../../../engine/table/table.ts";
import type { ColumnInfo } from "../../../table/columns.ts";
import { useQuery } from "../../controls/use-query.ts";
import { useStore } from "../../model/store.ts";
import type { Move } from "./grid-cells.tsx";
import { pasteIntoGrid, pressInGrid, type GridInput } from "./grid-input.ts";
import { classOfColumn, FOCUSED_ID, GridRow, type Editing, type RowActions } from "./grid-row.tsx";
import { useGrid } from "./use-grid.ts";
import { useWaitingEdits, waitingCells } from "../../model/waiting-edits.ts";

const ROW_HEIGHT = 32;
/** Rows are fetched in runs of this many, with one run to spare on each side. */
const RUN = 16;

interface Props {
  rows: RowChoice;
  names: string[];
  /** They are those of an earlier choice. */
  areNamesStale: boolean;
  shown: ColumnInfo[];
}

export function DefinitionGrid({ rows: choice, names, areNamesStale, shown }: Props): ReactElement {
  const { kind } = choice;
  const grid = useGrid(kind, names, shown);
  const [scroller, element] = [useRef<HTMLDivElement>(null), useRef<HTMLTableElement>(null)];
  const [editing, setEditing] = useState<Editing>();
  const waiting = useWaitingEdits(({ edits }) => waitingCells(edits, kind));
  const chosen = useStore(({ chosenDefinition }) =>
    chosenDefinition?.kind === kind ? foldCase(chosenDefinition.name) : undefined,
  );
  // eslint-disable-next-line react-hooks/incompatible-library
  const virtualizer = useVirtualizer({
    count: names.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
    scrollMargin: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
  });
  const items = virtualizer.getVirtualItems();
  const [first, last] = [items.at(0)?.index ?? 0, items.at(-1)?.index ?? 0];
  const offset = Math.max(Math.floor(first / RUN) - 1, 0) * RUN;
  const count = (Math.floor(last / RUN) + 2) * RUN - offset;
  const { latest } = useQuery("tableRows", {
    ...choice,
    columns: shown.map(({ id }) => id),
    offset,
    count,
  });
  // Rows that come before their names would empty the cells on screen, for a frame.
  const [fetched, setFetched] = useState(latest);
  if (latest !== fetched && !areNamesStale) setFetched(latest);
  const rowsByName = new Map(fetched?.map((row) => [row.name, row]));
  const infoOf = (id: string): ColumnInfo | undefined => shown.find((column) => column.id === id);
  const focused = grid.getFocusedCell();

  const input: GridInput = {
    grid,
    kind,
    names,
    startEditing(typed) {
      const cell = grid.getFocusedCell();
      if (!cell || !infoOf(cell.column.id)?.isKey) return;
      const { name } = cell.row.original;
      // What is typed needs no old value, so it need not wait for its row to be fetched.
      if (typed !== undefined || rowsByName.has(name)) setEditing({ name, column: cell.column.id, typed });
    },
  };

  function endEditing(move?: Move): void {
    setEditing(undefined);
    if (move) element.current?.focus();
    if (move && move !== "stay") grid.moveCellSelection(move);
  }

  const actions = useRef<RowActions>(null);
  useImperativeHandle(actions, () => ({ startEditing: () => input.startEditing(), endEditing }));

  useEffect(() => {
    // Not every browser sends it to an element that cannot be typed in.
    const paste = ({ clipboardData }: ClipboardEvent): void => {
      if (document.activeElement === element.current)
        pasteIntoGrid(input, clipboardData?.getData("text/plain") ?? "");
    };
    document.addEventListener("paste", paste);
    return () => document.removeEventListener("paste", paste);
  });

  // A range is kept by its corners, so in another order it would hold other cells.
  const order = JSON.stringify({ ...choice, columns: choice.filter && choice.columns });
  const startOver = useEffectEvent(() => {
    grid.resetCellSelection(true);
    virtualizer.scrollToOffset(0);
  });
  useEffect(() => startOver(), [order]);
  const showChosen = useEffectEvent(() => {
    const index = names.findIndex((name) => foldCase(name) === chosen);
    if (index >= 0) virtualizer.scrollToIndex(index);
  });
  useEffect(() => showChosen(), [chosen]);
  const showFocused = useEffectEvent(() => {
    if (focused) virtualizer.scrollToIndex(focused.row.index);
    document.getElementById(FOCUSED_ID)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  useEffect(() => showFocused(), [focused?.id]);

  const { rows } = grid.getRowModel();
  const { headers } = grid.getHeaderGroups()[0];
  const spacer = (key: string, rowCount: number): ReactElement | false =>
    rowCount > 0 && <tr key={key} aria-hidden style={{ height: rowCount * ROW_HEIGHT }} />;
  // The row that is typed in is drawn wherever the table is scrolled to, or the keys would go nowhere.
  const editedRow = editing && rows[names.indexOf(editing.name)];
  const drawn = distinct([...rows.slice(first, last + 1), ...(editedRow ? [editedRow] : [])]).sort(
    (a, b) => a.index - b.index,
  );
  return (
    <div className="scroll" ref={scroller} style={{ scrollPaddingLeft: headers[0].getSize() }}>
      <table
        ref={element}
        className="table definitions"
        role="grid"
        aria-label="Definitions"
        aria-multiselectable
        aria-rowcount={names.length + 1}
        aria-activedescendant={
          focused && focused.row.index >= first && focused.row.index <= last ? FOCUSED_ID : undefined
        }
        tabIndex={0}
        style={{ width: grid.getTotalSize() }}
        onFocus={({ target, currentTarget }) =>
          target.tabIndex < 0 && currentTarget.focus({ preventScroll: true })
        }
        onKeyDown={(event) =>
          event.target === element.current && pressInGrid(input, event) && event.preventDefault()
        }
      >
        <thead>
          <tr>
            {headers.map((header) => {
              const { id } = header.column;
              const sorted = header.column.getIsSorted();
              const Arrow = sorted === "asc" ? ArrowUp : ArrowDown;
              return (
                <th
                  key={id}
                  className={classOfColumn(id, shown)}
                  style={{ width: header.getSize() }}
                  aria-sort={sorted ? `${sorted}ending` : undefined}
                >
                  <button
                    className="clip"
                    title={infoOf(id)?.meaning}
                    onClick={header.column.getToggleSortingHandler()}
                  >
                    {sorted && <Arrow />}
                    {infoOf(id)?.title ?? "Code"}
                  </button>
                  <span
                    className="resizer"
                    onMouseDown={header.getResizeHandler()}
                    onTouchStart={header.getResizeHandler()}
                  />
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {drawn.flatMap((row, at) => [
            spacer(at === 0 ? "above" : "between", row.index - (at === 0 ? 0 : drawn[at - 1].index + 1)),
            <GridRow
              key={row.id}
              kind={kind}
              row={row}
              data={rowsByName.get(row.original.name)}
              shown={shown}
              isCurrent={foldCase(row.original.name) === chosen}
              isTicked={row.getIsSelected()}
              selection={grid.state.cellSelection.at(0)}
              editing={editing}
              waiting={waiting}
              actions={actions}
            />,
          ])}
          {spacer("below", names.length - (drawn.at(-1)?.index ?? -1) - 1)}
        </tbody>
      </table>
    </div>
  );
}
