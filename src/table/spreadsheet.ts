// A table on its way to a spreadsheet and back: CSV files, and blocks on the clipboard.
import Papa from "papaparse";
import { asBadInput, HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { getOrCreate } from "../collections/collections.ts";
import { requireSize } from "../formats/hapi/limits.ts";
import { excerpt } from "../formats/tdf/tdf-problems.ts";
import { MAX_CSV_BYTES } from "../formats/text-files.ts";
import { isNumberText } from "../game/field-values.ts";
import { DEFINITION_KINDS, type DefinitionKind } from "../game/definition-files.ts";
import { findDefinition } from "../game/definitions.ts";
import { listOf } from "../wording/format.ts";
import { refusalOf, typedValue, type CellEdit, type CellEdits } from "./cell-edits.ts";
import type { Column } from "./columns.ts";
import { findColumn, noSuchColumn, type Row, type Table } from "./table.ts";

const DELIMITERS = [",", ";", "\t"];
const MAX_ROWS_ABOVE_HEADER = 20;
/** What a spreadsheet would take for a formula. Text that is marked already gets another mark, so that one can always come off. */
const FORMULA = /^(?![-+]?[\d.]+$)'*[=+\-@\t\r]/;

/** The names come first, and the rows are found by them again. */
export function writeCsv(rows: readonly Row[], columns: readonly Column[]): string {
  const records = rows.map(({ name, definition }) => [
    name,
    ...columns.map(({ textOf }) => textOf(definition) ?? ""),
  ]);
  return `${Papa.unparse([["name", ...columns.map(({ id }) => id)], ...records], { escapeFormulae: FORMULA })}\r\n`;
}

/** As a spreadsheet puts cells on the clipboard. */
export function writeBlock(rows: readonly Row[], columns: readonly (Column | undefined)[]): string {
  const records = rows.map(({ name, definition }) =>
    columns.map((column) => (column ? (column.textOf(definition) ?? "") : name)),
  );
  return Papa.unparse(records, { delimiter: "\t", escapeFormulae: FORMULA });
}

function unmarked(cell: string): string {
  const text = cell.trim().normalize("NFC");
  return text.startsWith("'") && FORMULA.test(text.slice(1)) ? text.slice(1) : text;
}

function parse(text: string, delimiter: string): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(text.replace(/\r\n?/g, "\n"), { delimiter, newline: "\n" });
}

/** Gathers cells of a spreadsheet, and keeps those that differ from the table. */
class SheetEdits implements CellEdits {
  readonly cells: CellEdit[] = [];
  readonly refusals: string[] = [];
  readonly warnings: string[] = [];
  private readonly seen = new Map<Row, Map<string, { text: string; origin?: string }>>();
  private readonly emptied: string[] = [];

  /** Spreadsheets that write a decimal comma part their cells with something else. */
  constructor(
    private readonly table: Table,
    private readonly delimiter: string,
  ) {}

  add(place: Omit<CellEdit, "value">, cell: string): void {
    const { row, column, origin } = place;
    const text = unmarked(cell);
    const written = column.textOf(row.definition);
    if (text === "") {
      if (written) this.emptied.push(`${row.name}'s ${column.id}`);
      return;
    }
    const own = getOrCreate(this.seen, row, () => new Map());
    const earlier = own.get(foldCase(column.id));
    own.set(foldCase(column.id), { text, origin });
    try {
      if (earlier && earlier.text !== text)
        throw new HpiError("bad-option", `${earlier.origin ?? "another cell"} gives it another value`);
      const value = earlier ? undefined : this.newValue(column, text, written);
      if (value !== undefined && value !== written) this.cells.push({ ...place, value });
    } catch (error) {
      this.refusals.push(refusalOf(place, asBadInput(error).reason));
    }
  }

  finish(): CellEdits {
    if (this.emptied.length > 0)
      this.warnings.push(`An empty cell changes nothing: ${listOf(this.emptied)}.`);
    return this;
  }

  private newValue(column: Column, text: string, written = ""): string | undefined {
    // A spreadsheet writes 0.50 as 0.5 or 0,5.
    const withPoint = text.replace(/^([-+]?\d*),(\d+(e[-+]?\d+)?)$/i, "$1.$2");
    if (
      text.replaceAll("\u00a0", " ") === written.trim().replaceAll("\u00a0", " ") ||
      (isNumberText(withPoint) && isNumberText(written) && Number(withPoint) === Number(written))
    )
      return undefined;
    if (text.includes("\ufffd"))
      throw new HpiError("bad-option", 'the file is not in UTF-8; save it as "CSV UTF-8"');
    if (column.type === "text") return text;
    const isDecimal = text.includes(",")
      ? this.delimiter !== "," && column.type === "float"
      : this.delimiter === "," || column.type === "float";
    if (/^[-+]?[1-9]\d{0,2}[.,]\d{3}$/.test(text) && !isDecimal)
      throw new HpiError(
        "bad-option",
        `"${text}" may be thousands or a fraction; write it without a thousands separator`,
      );
    return typedValue(this.table, column, withPoint);
  }
}

/** A block from the clipboard, from the first of these rows and columns on. A lone value fills `fill` rows and columns. */
export function pasteBlock(
  table: Table,
  rows: readonly Row[],
  columns: readonly (Column | undefined)[],
  text: string,
  fill: { rows: number; columns: number },
): CellEdits {
  requireSize(text.length, MAX_CSV_BYTES, "the pasted text");
  let block = parse(text.replace(/[\r\n]+$/, ""), "\t").data;
  if (block.length === 1 && block[0].length === 1)
    block = new Array<string[]>(fill.rows).fill(new Array<string>(fill.columns).fill(block[0][0]));
  if (block.length > rows.length || block.some((cells) => cells.length > columns.length))
    throw new HpiError("bad-option", "The pasted block runs past the edge of the table.");
  const edits = new SheetEdits(table, "\t");
  const skipped = new Set<string>();
  for (const [index, cells] of block.entries()) {
    const row = rows[index];
    for (const [at, cell] of cells.entries()) {
      const column = columns[at];
      if (column?.isKey) edits.add({ row, column }, cell);
      else if (column) skipped.add(column.title);
      else if (foldCase(unmarked(cell)) !== foldCase(row.name))
        throw new HpiError(
          "bad-option",
          `The pasted row of ${excerpt(cell)} would land on ${row.name}. Import it as CSV, which finds rows by name.`,
        );
    }
  }
  if (skipped.size > 0)
    edits.warnings.push(`Only keys can be set, so these are left out: ${listOf([...skipped])}.`);
  return edits.finish();
}

interface Sheet extends Papa.ParseResult<string[]> {
  headerRow: number;
  nameColumn: number;
}

/** The header is the first row with a column of names. The key Name has the same heading, so the cells decide. */
function findSheet(table: Table, path: string, text: string): Sheet {
  const isNameHeading = (cell: string): boolean =>
    ["name", "unitname", "code", table.kind].includes(foldCase(cell.trim()));
  for (const delimiter of DELIMITERS) {
    const parsed = parse(text, delimiter);
    const { data } = parsed;
    const headerRow = data
      .slice(0, MAX_ROWS_ABOVE_HEADER)
      .findIndex((cells) => cells.length > 1 && cells.some(isNameHeading));
    if (headerRow < 0) continue;
    const scores = data[headerRow].map((heading, at) =>
      isNameHeading(heading)
        ? data.filter((cells) => table.byName.has(foldCase(unmarked(cells.at(at) ?? "")))).length
        : -1,
    );
    const best = scores.reduce((a, b) => Math.max(a, b));
    if (best === 0 && data.slice(headerRow + 1).some((cells) => cells.join("").trim()))
      throw new HpiError(
        "damaged",
        `row ${headerRow + 2} and those after it name no ${table.kind}; if they are of another kind, choose that`,
        { path },
      );
    return { ...parsed, headerRow, nameColumn: scores.indexOf(best) };
  }
  const reason = text.includes("\0")
    ? 'it is not text in UTF-8; save it as "CSV UTF-8"'
    : 'row 1 should be a header, with a column "name" and one for each key';
  throw new HpiError("damaged", reason, { path });
}

/** The cells of a CSV file that differ from the table. Rows count from 1, as in a spreadsheet. */
export function readCsv(table: Table, path: string, text: string): CellEdits {
  const { data, errors, meta, headerRow, nameColumn } = findSheet(table, path, text);
  if (errors.length > 0)
    throw new HpiError(
      "damaged",
      `row ${(errors[0].row ?? 0) + 1} has a quotation mark that does not pair up`,
      { path },
    );
  const edits = new SheetEdits(table, meta.delimiter);
  const header = data[headerRow];
  const columns = header.map((heading, at) => {
    if (at === nameColumn || heading.trim() === "") return undefined;
    const column = findColumn(table, unmarked(heading));
    if (!column)
      edits.warnings.push(
        `Row ${headerRow + 1}, column ${at + 1} is left out: ${noSuchColumn(table, heading).replace(/[^?]$/, "$&.")}`,
      );
    return column;
  });
  const records = data
    .map((cells, index) => ({ cells, origin: `row ${index + 1}` }))
    .slice(headerRow + 1)
    .filter(({ cells }) => cells.join("").trim());
  requireOwnKind(
    table,
    path,
    records.map(({ cells }) => unmarked(cells.at(nameColumn) ?? "")),
  );
  const width = records.reduce((least, { cells }) => Math.min(least, cells.length), Infinity);
  const derived = new Set<string>();
  for (const { cells, origin } of records) {
    const name = unmarked(cells.at(nameColumn) ?? "");
    const row = table.byName.get(foldCase(name));
    if (cells.length > Math.max(header.length, width) || cells.slice(header.length).join("").trim())
      edits.refusals.push(
        `${origin}: it has more cells than the header; a value with "${meta.delimiter}" in it needs quotation marks.`,
      );
    else if (!row)
      edits.refusals.push(
        `${origin}: ${name ? `there is no ${table.kind} "${excerpt(name)}"` : "it has no name"}.`,
      );
    else {
      for (const [at, cell] of cells.entries()) {
        const column = columns.at(at);
        if (column?.isKey) edits.add({ row, column, origin }, cell);
        else if (
          column &&
          column.type !== "text" &&
          cell.trim() &&
          Number(cell.replace(",", ".")) !== column.numberOf(row.definition)
        )
          derived.add(column.id);
      }
    }
  }
  if (derived.size > 0)
    edits.warnings.push(`Only keys can be set, so changes to these are left out: ${listOf([...derived])}.`);
  return edits.finish();
}

/** Weapons and units can share a name, so a sheet of one kind would edit a few of the other. */
function requireOwnKind({ kind, install }: Table, path: string, names: string[]): void {
  const countIn = (each: DefinitionKind): number =>
    names.filter((name) => findDefinition(install.definitions, each, name)).length;
  const other = DEFINITION_KINDS.find((each) => countIn(each) > 2 * countIn(kind));
  if (other)
    throw new HpiError(
      "bad-option",
      `its rows are ${other}s, and the table holds ${kind}s. Choose the ${other}s first`,
      { path },
    );
}
