import Papa from "papaparse";
import { HpiError } from "../bytes/error.ts";
import { formatNumber } from "../wording/format.ts";

/** Empty ones count, since each takes memory. docs/reference/limits.md lists them. */
const MAX_ROWS = 100_000;
const MAX_COLUMNS = 2000;
const MAX_CELLS = 1_000_000;
/** The parser keeps an error for each one that is out of place. */
const MAX_QUOTES = 500_000;
/** As in Excel. */
const MAX_CELL_LENGTH = 32_767;

function requireAtMost(count: number, limit: number, what: string, remedy = ""): void {
  if (count > limit)
    throw new HpiError("limit", `a sheet may have up to ${formatNumber(limit)} ${what}${remedy}`);
}

/** Marks inside quotes count too, so that nothing needs parsing first. */
function requireWithinLimits(text: string, delimiter: string): void {
  let [rows, columns, cells, quotes] = [0, 0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') requireAtMost(++quotes, MAX_QUOTES, "quotation marks");
    const endsRow =
      character === "\n" || (character === "\r" && text[at + 1] !== "\n") || at === text.length - 1;
    if (!endsRow && character !== delimiter) continue;
    requireAtMost(++columns, MAX_COLUMNS, "columns", "; delete the empty ones");
    requireAtMost(++cells, MAX_CELLS, "cells", "; delete the rows and columns that you did not change");
    if (!endsRow) continue;
    requireAtMost(++rows, MAX_ROWS, "rows", "; delete the empty ones");
    columns = 0;
  }
}

/** The cells of CSV, or of a block from the clipboard. With `rowCount`, only of the first rows. */
export function parseSheet(text: string, delimiter: string, rowCount?: number): Papa.ParseResult<string[]> {
  requireWithinLimits(text, delimiter);
  const parsed = Papa.parse<string[]>(text.replace(/\r\n?/g, "\n"), {
    delimiter,
    newline: "\n",
    preview: rowCount,
  });
  for (const cells of parsed.data) {
    // Line breaks inside quotes hide a wide row from the count.
    requireAtMost(cells.length, MAX_COLUMNS, "columns");
    if (parsed.errors.length === 0 && rowCount === undefined)
      for (const { length } of cells) requireAtMost(length, MAX_CELL_LENGTH, "characters in a cell");
  }
  return parsed;
}
