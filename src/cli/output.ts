// Data goes to standard output and messages to standard error. Only `writeBytes` lets a control character by.
import type { Writable } from "node:stream";
import { reportingChecksums, type Work } from "../jobs/work.ts";
import { systemCodeOf, writeFailure } from "../node/system-errors.ts";
import { showControls } from "../wording/escape.ts";
import { formatNumber } from "../wording/format.ts";
import { clearProgress } from "./progress-bar.ts";

export interface Terminal {
  output: Writable;
  errors: Writable;
}

let terminal: Terminal;
let hasReader: boolean;

/** Where this run's data and messages go. */
export function setTerminal(streams: Terminal): void {
  [terminal, hasReader] = [streams, true];
}

/** Gives false once the reader has closed the pipe, which is no fault. */
export async function writeBytes(data: Uint8Array | string): Promise<boolean> {
  if (!hasReader) return false;
  clearProgress();
  const error = await new Promise((resolve) => terminal.output.write(data, resolve));
  if (error && systemCodeOf(error) !== "EPIPE") throw writeFailure(error, "standard output");
  return (hasReader = !error);
}

export async function printLines(lines: readonly string[]): Promise<void> {
  await writeBytes(lines.map((line) => `${showControls(line)}\n`).join(""));
}

export async function printJson(value: unknown): Promise<void> {
  await writeBytes(`${jsonOf(value, 2)}\n`);
}

/** JSON.stringify leaves the upper control characters, and those that reverse text, as they are. */
export function jsonOf(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function log(message: string): void {
  clearProgress();
  terminal.errors.write(`${showControls(message)}\n`);
}

export function logError(message: string): void {
  log(`hpi-explorer: ${message}`);
}

/** Rows as aligned lines. A column that holds a number is set flush right. */
export function columns(rows: readonly (readonly (string | number)[])[]): string[] {
  const [widths, isNumeric]: [number[], boolean[]] = [[], []];
  const texts = rows.map((row) =>
    row.map((cell, column) => {
      const text = typeof cell === "number" ? formatNumber(cell) : showControls(cell);
      widths[column] = Math.max(widths.at(column) ?? 0, text.length);
      isNumeric[column] ||= typeof cell === "number";
      return text;
    }),
  );
  return texts.map((row) =>
    row
      .map((text, column) => {
        if (isNumeric[column]) return text.padStart(widths[column]);
        return row.slice(column + 1).some(Boolean) ? text.padEnd(widths[column]) : text;
      })
      .slice(0, row.findLastIndex(Boolean) + 1)
      .join("  "),
  );
}

/** For work whose bytes go to the user. Each file with a wrong Adler-32 gets a warning, which is also kept. */
export function withChecksumWarnings(work: Work, warnings: string[] = []): Work {
  return reportingChecksums(work, (message) => {
    warnings.push(message);
    log(`Warning: ${message}`);
  });
}
