import { foldCase } from "../../bytes/letter-case.ts";
import { groupBy } from "../../collections/collections.ts";
import type { Edit, TdfField } from "../../formats/tdf/tdf-document.ts";
import type { Copy } from "../../layering/source.ts";

export interface Repair {
  copy: Copy;
  /** A sentence on what changes. */
  summary: string;
  /** It changes gameplay, so it is made only if it is chosen. `key` is the misspelt one that it corrects. */
  optional?: { key?: string };
  edits: (bytes: Uint8Array) => Edit[];
}

/** What a fixer would do, and a sentence for each thing that it cannot fix. */
export interface Repairs {
  repairs: Repair[];
  left: string[];
}

/** Whether a file may get a corrected copy that wins its path. */
export type CanReplace = (copy: Copy) => boolean;

/** The game reads a value's leading digits, so whatever follows them stays. */
export function numberEdit({ value, valueStart }: TdfField, number: number): Edit {
  const digits = /^[-+]?\d*/.exec(value)?.[0] ?? "";
  return { start: valueStart, end: valueStart + digits.length, text: String(number) };
}

/**
 * Of rivals for one place, by name, those that must give way. Any that cannot move stay; if all can, the
 * last one does.
 */
export function chooseMovers<T extends { name: string }>(
  rivals: readonly T[],
  canMove: (rival: T) => boolean,
): { movers: T[][]; stuck: string[] } {
  const byName = [...groupBy(rivals.toReversed(), ({ name }) => foldCase(name)).values()];
  const fixed = byName.filter((same) => !same.every(canMove));
  const movers = fixed.length > 0 ? byName.filter((same) => same.every(canMove)) : byName.slice(1);
  return { movers: movers.reverse(), stuck: fixed.length > 1 ? fixed.map(([{ name }]) => name) : [] };
}
