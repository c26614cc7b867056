import { createHash } from "node:crypto";

/** Xorshift32: the same numbers for the same label, on every machine. */
export class Random {
  private state: number;

  constructor(label: string) {
    this.state = createHash("sha256").update(label).digest().readInt32LE() || 1;
  }

  /** A whole number from 0 up to, but not including, `end`. */
  below(end: number): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return Math.floor(((this.state >>> 0) / 2 ** 32) * end);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }
}
