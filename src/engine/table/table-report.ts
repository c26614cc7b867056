// The table for the command, the library and MCP.
import { HpiError } from "../../bytes/error.ts";
import type { Bytes } from "../../bytes/source.ts";
import { DEFINITION_KINDS, type DefinitionKind } from "../../game/definition-files.ts";
import type { Definition } from "../../game/definitions.ts";
import { fieldsOf } from "../../game/field-values.ts";
import type { Work } from "../../jobs/work.ts";
import type { Column } from "../../table/columns.ts";
import { filterRows, parseWhere, searchedColumns } from "../../table/filter.ts";
import {
  columnsOf,
  readDefinitionTable,
  requireColumn,
  sortRows,
  type Row,
  type Table,
} from "../../table/table.ts";
import { writeCsv, writeSheet } from "../../table/write-sheet.ts";
import { Workspace } from "../workspace.ts";

export interface TableQuery {
  kind?: DefinitionKind;
  where?: string[];
  columns?: string[];
  /** A column. By default the rows stay in the table's own order. */
  sort?: string;
  descending?: boolean;
}

/** A row of `table --json`. Each field is a promise to scripts. */
export interface TableRecord {
  name: string;
  path: string;
  source: string;
  loads: boolean;
  /** As written. Every key, or else the columns that were asked for, as they were spelt, with null for none. */
  fields: Record<string, string | null>;
}

export interface TableReport {
  table: Table;
  rows: Row[];
  /** For other programs. */
  csv: () => string;
  /** As the app saves it, which takes in the names that are only in files which the game never reads. */
  sheet: () => { bytes: Bytes; rows: number };
  columns: Column[];
  recordOf: (row: Row) => TableRecord;
  /** Files that the game lists but whose definitions are unknown. */
  unreadable: string[];
}

export async function tableReport(
  { game }: Workspace,
  {
    kind = "unit",
    where = [],
    columns: wanted,
    sort,
    descending = false,
    hasUsualColumns,
  }: TableQuery & { hasUsualColumns?: boolean },
  work: Work,
): Promise<TableReport> {
  if (!DEFINITION_KINDS.includes(kind))
    throw new HpiError("bad-option", `the kind must be unit, weapon or feature, not ${kind}`);
  const table = await readDefinitionTable(game, kind, work);
  const ids = wanted ?? (hasUsualColumns ? columnsOf(table).map(({ id }) => id) : undefined);
  const columns = ids?.map((id) => requireColumn(table, id)) ?? columnsOf(table);
  function valuesOf(definition: Definition): [string, string | null][] {
    if (ids) return ids.map((id, index) => [id, columns[index].textOf(definition) ?? null]);
    // One spelling for each key, whatever the case in each file.
    return [...fieldsOf(definition)].map(([folded, { key, value }]) => [
      table.columns.get(folded)?.isKey ? (table.columns.get(folded)?.id ?? key) : key,
      value,
    ]);
  }
  const matches = filterRows(table, where.flatMap(parseWhere), searchedColumns(table, ids));
  const read = matches.filter(({ hasWinner }) => hasWinner);
  const column = sort === undefined ? undefined : requireColumn(table, sort).id;
  const rows = column !== undefined || descending ? sortRows(table, read, { column, descending }) : read;
  return {
    table,
    rows,
    csv: () => writeCsv(rows, columns),
    sheet: () => ({ bytes: writeSheet(table, rows, columns), rows: rows.length }),
    columns,
    recordOf: ({ name, status, definition }) => ({
      name,
      path: definition.copy.file.path,
      source: definition.copy.source.name,
      loads: status !== "not loaded",
      fields: Object.fromEntries(valuesOf(definition)),
    }),
    unreadable: table.loaded.definitions.listed.flatMap(
      (file) => (file.kind === kind && file.document.error?.message) || [],
    ),
  };
}
