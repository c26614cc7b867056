// The last cell of each row of a sheet records the values that the row was saved with. It moves with its row, and names
// its columns, so any row or column can be sorted or deleted. Sheets are kept, so this layout must stay readable:
//
//   "a", then for each column a hash of its id (3) and one of its id and value (7), then a hash of all that and the row (5)
//
// Hashes are written in consonants, which no spreadsheet takes for a number or a word, and no Replace All is likely to hit.
import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { crc32 } from "../formats/hapi/kernel/checksums.ts";
import type { Column } from "./columns.ts";
import { plainSpelling } from "./sheet-values.ts";
import type { Row, Table } from "./table.ts";

export const RECORD_HEADING = "savedFrom";

const VERSION = "a";
const LETTERS = "bcdfghjklmnpqrstvwxz";
const [ID_LENGTH, VALUE_LENGTH, CHECK_LENGTH] = [3, 7, 5];

export interface SheetRecord {
  /** False for a column that was added to the sheet. */
  has(column: Column): boolean;
  /** `spelling` is by `plainSpelling`. */
  wasSavedAs(column: Column, spelling: string): boolean;
}

const encoder = new TextEncoder();

function hash(text: string, length: number): string {
  let [rest, letters] = [crc32(encoder.encode(text)), ""];
  for (; letters.length < length; rest = Math.floor(rest / LETTERS.length))
    letters += LETTERS[rest % LETTERS.length];
  return letters;
}

function hashOfId(column: Column): string {
  return hash(foldCase(column.id), ID_LENGTH);
}

function entryOf(column: Column, spelling: string): string {
  return hashOfId(column) + hash(`${foldCase(column.id)}=${spelling}`, VALUE_LENGTH);
}

function sealed({ kind }: Table, { name }: Row, entries: string): string {
  return VERSION + entries + hash(`${kind} ${foldCase(name)} ${entries}`, CHECK_LENGTH);
}

export function isRecordHeading(heading: string): boolean {
  return foldCase(heading).replace(/[\s_]/g, "") === foldCase(RECORD_HEADING);
}

export function writeRecord(table: Table, row: Row, columns: readonly Column[]): string {
  const entries = columns.map((column) =>
    entryOf(column, plainSpelling(column.textOf(row.definition) ?? "")),
  );
  return sealed(table, row, entries.join(""));
}

/** Nothing for an empty cell, as in a row that was added to the sheet. */
export function readRecord(table: Table, row: Row, cell: string): SheetRecord | undefined {
  const text = foldCase(cell.trim());
  if (text === "") return undefined;
  const body = text.slice(VERSION.length, -CHECK_LENGTH);
  if (sealed(table, row, body) !== text)
    throw new HpiError(
      "damaged",
      `its ${RECORD_HEADING} cell was changed, or does not belong to ${row.name}; sort whole rows, and if you copied a row, empty that cell in the copy`,
    );
  const entries = new Set(body.match(new RegExp(`.{${ID_LENGTH + VALUE_LENGTH}}`, "g")));
  const ids = new Set(Array.from(entries, (entry) => entry.slice(0, ID_LENGTH)));
  return {
    has: (column) => ids.has(hashOfId(column)),
    wasSavedAs: (column, spelling) => entries.has(entryOf(column, spelling)),
  };
}
