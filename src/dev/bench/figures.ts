import { getOrCreate } from "../../collections/collections.ts";
import { formatNumber } from "../../wording/format.ts";

type Unit = "ms" | "×" | "MB";

/**
 * Writes its data into an empty folder, and gives a function that makes one run of a build, which is a folder with
 * `lib/` and `dist/`. A run checks every result that it times, and throws on a wrong one.
 */
export type Section = (folder: string) => Promise<(build: string, figures: Figures) => Promise<void>>;

/** What the runs of one section have measured, by name. */
export class Figures {
  private readonly byName = new Map<string, { unit: Unit; values: number[] }>();

  get names(): string[] {
    return [...this.byName.keys()];
  }

  add(name: string, value: number, unit: Unit = "ms"): void {
    const { values } = getOrCreate(this.byName, name, () => ({ unit, values: [] }));
    values.push(value);
    values.sort((a, b) => a - b);
  }

  median(name: string): number {
    const { values = [] } = this.byName.get(name) ?? {};
    const middle = (values.length - 1) / 2;
    return (values[Math.floor(middle)] + values[Math.ceil(middle)]) / 2;
  }

  /** "260 ms (250 to 285)". */
  text(name: string): string {
    const { unit, values = [] } = this.byName.get(name) ?? {};
    const [median, lowest, highest] = [this.median(name), Math.min(...values), Math.max(...values)].map(
      (value) => (unit === "ms" || value >= 20 ? formatNumber(Math.round(value)) : value.toFixed(2)),
    );
    return `${median} ${unit ?? ""}${lowest === highest ? "" : ` (${lowest} to ${highest})`}`;
  }
}
