// The table for the command and for MCP.
import type { DefinitionKind } from "../../game/definition-files.ts";
import type { Definition } from "../../game/definitions.ts";
import { fieldsOf } from "../../game/field-values.ts";
import type { Work } from "../../jobs/work.ts";
import type { Column } from "../../table/columns.ts";
import { filterRows, parseWhere, searchedColumns } from "../../table/filter.ts";
import { columnsOf, readDefinitionTable, requireColumn, type Row, type Table } from "../../table/table.ts";
import { Workspace } from "../workspace.ts";

export interface TableQuery {
  kind?: DefinitionKind;
  where?: string[];
  columns?: string[];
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
  /** As the app lists them: with the names that are only in files which the game never reads. */
  matches: Row[];
  columns: Column[];
  recordOf: (row: Row) => TableRecord;
  /** Files that the game lists but whose definitions are unknown. */
  unreadable: string[];
}

export async function tableReport(
  { game }: Workspace,
  { kind = "unit", where = [], columns: ids }: TableQuery,
  work: Work,
): Promise<TableReport> {
  const table = await readDefinitionTable(game, kind, work);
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
  return {
    table,
    rows: matches.filter(({ hasWinner }) => hasWinner),
    matches,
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
