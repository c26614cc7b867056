// A table on its way to a spreadsheet: CSV, and blocks on the clipboard.
import Papa from "papaparse";
import type { Bytes } from "../bytes/source.ts";
import type { Column } from "./columns.ts";
import { RECORD_HEADING, writeRecord } from "./sheet-record.ts";
import type { Row, Table } from "./table.ts";

/** What a spreadsheet would take for a formula. Text that is marked already gets another mark, so that one can always come off. */
export const FORMULA = /^(?![-+]?[\d.]+$)'*[=+\-@\t\r]/;

/** The names come first, and the rows are found by them again. */
function cellsOf(rows: readonly Row[], columns: readonly Column[]): string[][] {
  return [
    ["name", ...columns.map(({ id }) => id)],
    ...rows.map(({ name, definition }) => [name, ...columns.map(({ textOf }) => textOf(definition) ?? "")]),
  ];
}

function asCsv(cells: string[][]): string {
  return `${Papa.unparse(cells, { escapeFormulae: FORMULA })}\r\n`;
}

/** For programs: only the columns that were asked for. */
export function writeCsv(rows: readonly Row[], columns: readonly Column[]): string {
  return asCsv(cellsOf(rows, columns));
}

/** The file that is edited in a spreadsheet and comes back. */
export function writeSheet(table: Table, rows: readonly Row[], columns: readonly Column[]): Bytes {
  const records = [RECORD_HEADING, ...rows.map((row) => writeRecord(table, row, columns))];
  const csv = asCsv(cellsOf(rows, columns).map((cells, index) => [...cells, records[index]]));
  // Without the mark, Excel takes the file for ANSI.
  return new TextEncoder().encode(`\ufeff${csv}`);
}

/** As a spreadsheet puts cells on the clipboard. */
export function writeBlock(rows: readonly Row[], columns: readonly (Column | undefined)[]): string {
  const cells = rows.map(({ name, definition }) =>
    columns.map((column) => (column ? (column.textOf(definition) ?? "") : name)),
  );
  return Papa.unparse(cells, { delimiter: "\t", escapeFormulae: FORMULA });
}
