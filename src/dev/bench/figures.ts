import { formatNumber } from "../../wording/format.ts";

/** Milliseconds, ratios, and bytes shown in steps of 1,000. */
const UNITS = { ms: 1, "×": 1, KB: 1e3, MB: 1e6 };

/** In the figure's unit. The median is held to it. */
export type Target = { atLeast: number; atMost?: undefined } | { atMost: number; atLeast?: undefined };

export interface Figure {
  name: string;
  median: string;
  /** Empty where every run gave the same. */
  range: string;
  /** Empty where there is none. */
  target: string;
  isMissed: boolean;
}

const printed: Figure[] = [];

/** Those printed since the last call. */
export function takeFigures(): Figure[] {
  return printed.splice(0);
}

export function verdictOf({ target, isMissed }: Figure): string {
  return target && `${target}: ${isMissed ? "MISSED" : "met"}`;
}

/** One line: a value for each run, as a median and a range. */
export function printFigure(name: string, values: number[], unit: keyof typeof UNITS, target?: Target): void {
  const sorted = values.map((value) => value / UNITS[unit]).sort((a, b) => a - b);
  const last = sorted.length - 1;
  const median = (sorted[Math.floor(last / 2)] + sorted[Math.ceil(last / 2)]) / 2;
  const shown = (value: number): string =>
    unit === "ms" || median >= 20 ? formatNumber(Math.round(value)) : value.toFixed(2);
  const { atLeast, atMost } = target ?? {};

  const figure = {
    name,
    median: `${shown(median)} ${unit}`,
    range: sorted[0] === sorted[last] ? "" : `${shown(sorted[0])} to ${shown(sorted[last])}`,
    target: target ? (atLeast === undefined ? `≤ ${atMost}` : `≥ ${atLeast}`) : "",
    isMissed: !(median >= (atLeast ?? -Infinity) && median <= (atMost ?? Infinity)),
  };
  printed.push(figure);
  const cells = [name.padEnd(68), figure.median.padStart(10), figure.range.padEnd(17), verdictOf(figure)];
  console.log(`  ${cells.join("  ")}`.trimEnd());
}

/** One field of every run. */
export function column<R, K extends keyof R>(runs: R[], key: K): R[K][] {
  return runs.map((run) => run[key]);
}

export function ratios(above: number[], below: number[]): number[] {
  return above.map((value, run) => value / below[run]);
}

/** Ten times the input may cost ten times as much, with a fifth more for caches and sorting. */
export const LINEAR_GROWTH: Target = { atMost: 12 };
