// Plain data about what is open, which can cross to another thread.
import type { Damage } from "../formats/hapi/verify.ts";
import type { DefinitionKind } from "../game/definition-files.ts";
import type { Definition } from "../game/definitions.ts";
import { labelOfSource, type Copy } from "../layering/source.ts";
import { refTo, type CopyRef } from "./workspace.ts";

export interface CopyView {
  ref: CopyRef;
  path: string;
  size: number;
  date?: number;
  sourceName: string;
}

export interface DefinitionView {
  kind: DefinitionKind;
  name: string;
  copy: CopyView;
  line: number;
}

export interface DamageView {
  copy: CopyView;
  reason: string;
}

/** The first of a list that may be long, and its whole length. */
export interface CappedList<T> {
  items: T[];
  total: number;
}

export function viewOfCopy(copy: Copy): CopyView {
  const { path, size, date } = copy.file;
  return { ref: refTo(copy), path, size, date, sourceName: labelOfSource(copy.source) };
}

export function viewOfDefinition({ kind, name, copy, line }: Definition): DefinitionView {
  return { kind, name, line, copy: viewOfCopy(copy) };
}

export function viewsOfDamage(damaged: readonly Damage[], copies: readonly Copy[]): DamageView[] {
  const reasons = new Map(damaged.map(({ file, error }) => [file, error.reason]));
  return copies.flatMap((copy) => {
    const reason = reasons.get(copy.file);
    return reason === undefined ? [] : [{ copy: viewOfCopy(copy), reason }];
  });
}

export function capList<T, V>(all: readonly T[], view: (item: T) => V, max = 1000): CappedList<V> {
  return { items: all.slice(0, max).map((item) => view(item)), total: all.length };
}
