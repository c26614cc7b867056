import { formatNumber } from "../bytes/wording.ts";

/** Milliseconds, ratios, and bytes shown in steps of 1,000. */
const UNITS = { ms: 1, "×": 1, KB: 1e3, MB: 1e6 };

/** In the figure's unit. The median is held to it. */
export type Target = { atLeast: number } | { atMost: number };

const missed: string[] = [];

export function missedTargets(): readonly string[] {
  return missed;
}

/** One line: a value for each run, as a median and a range. */
export function printFigure(name: string, values: number[], unit: keyof typeof UNITS, target?: Target): void {
  const sorted = values.map((value) => value / UNITS[unit]).sort((a, b) => a - b);
  const last = sorted.length - 1;
  const median = (sorted[Math.floor(last / 2)] + sorted[Math.ceil(last / 2)]) / 2;
  const shown = (value: number): string =>
    unit === "ms" || median >= 20 ? formatNumber(Math.round(value)) : value.toFixed(2);
  const range = sorted[0] === sorted[last] ? "" : `${shown(sorted[0])} to ${shown(sorted[last])}`;

  let verdict = "";
  if (target) {
    const [bound, isMet] =
      "atLeast" in target
        ? [`≥ ${target.atLeast}`, median >= target.atLeast]
        : [`≤ ${target.atMost}`, median <= target.atMost];
    if (!isMet) missed.push(`"${name}"`);
    verdict = `${`${bound} ${unit}`.padEnd(12)} ${isMet ? "met" : "MISSED"}`;
  }
  const figure = `${shown(median).padStart(7)} ${unit.padEnd(2)}`;
  console.log(`  ${name.padEnd(64)} ${figure}  ${range.padEnd(17)} ${verdict}`.trimEnd());
}

export function ratios(above: number[], below: number[]): number[] {
  return above.map((value, run) => value / below[run]);
}

/** Ten times the input may cost ten times as much, with a fifth more for caches and sorting. */
export const LINEAR_GROWTH: Target = { atMost: 12 };
