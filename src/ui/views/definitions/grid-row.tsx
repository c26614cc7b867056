import { memo, type ReactElement, type RefObject } from "react";
import type { TableRow } from "../../../engine/table/table.ts";
import type { DefinitionKind } from "../../../game/definition-files.ts";
import type { TypedCell } from "../../../table/cell-edits.ts";
import type { ColumnInfo } from "../../../table/columns.ts";
import { CellEditor, CellValue, NameCell, type Move } from "./grid-cells.tsx";
import { NAME_COLUMN, type Grid } from "./use-grid.ts";
import { typeIntoCell } from "../../model/waiting-edits.ts";

export const FOCUSED_ID = "focused-cell";

export interface Editing {
  /** The row's. */
  name: string;
  column: string;
  typed?: string;
}

export interface RowActions {
  startEditing(): void;
  endEditing(move?: Move): void;
}

interface Props {
  kind: DefinitionKind;
  row: ReturnType<Grid["getRow"]>;
  /** Absent until it has been fetched. */
  data?: TableRow;
  shown: ColumnInfo[];
  isCurrent: boolean;
  isTicked: boolean;
  /** The cells read it from the grid. It is here so that a change draws the row again. */
  selection?: Grid["state"]["cellSelection"][number];
  editing?: Editing;
  /** Of the whole table. */
  waiting: TypedCell[];
  actions: RefObject<RowActions | null>;
}

export function classOfColumn(id: string, shown: ColumnInfo[]): string {
  if (id === NAME_COLUMN) return "name";
  return shown.find((column) => column.id === id)?.type === "text" ? "" : "number";
}

/** Sorting, filtering and scrolling each draw the grid before any row has changed. */
export const GridRow = memo(function GridRow(props: Props): ReactElement {
  const { kind, row, data, shown, isCurrent, isTicked, editing, waiting, actions } = props;
  const { name } = row.original;
  return (
    <tr aria-rowindex={row.index + 2} aria-current={isCurrent}>
      {row.getAllCells().map((cell) => {
        const { id } = cell.column;
        const value = data?.cells[id];
        const waitingValue = waiting.find((each) => each.name === name && each.column === id)?.value;
        return (
          <td
            key={id}
            id={cell.getIsFocused() ? FOCUSED_ID : undefined}
            className={`${classOfColumn(id, shown)} ${value?.old === undefined ? "" : "changed"}`}
            data-waiting={waitingValue}
            title={waitingValue === undefined ? undefined : `"${waitingValue}" waits for review`}
            aria-selected={cell.getIsSelected()}
            aria-readonly={!shown.some((column) => column.id === id && column.isKey)}
            onMouseDown={cell.getSelectionStartHandler()}
            onMouseEnter={cell.getSelectionExtendHandler()}
            onDoubleClick={() => editing ?? actions.current?.startEditing()}
          >
            {id === NAME_COLUMN ? (
              <NameCell
                kind={kind}
                name={name}
                row={data}
                isTicked={isTicked}
                onTick={row.getToggleSelectedHandler()}
              />
            ) : editing?.name === name && editing.column === id ? (
              <CellEditor
                label={`${id} of ${name}`}
                value={waitingValue ?? value?.text ?? ""}
                typed={editing.typed}
                onEnd={(text, move) => {
                  actions.current?.endEditing(move);
                  if (text !== undefined) void typeIntoCell(kind, { name, column: id, value: text });
                }}
              />
            ) : (
              <CellValue {...value} />
            )}
          </td>
        );
      })}
    </tr>
  );
});
