import { foldCase } from "../../bytes/letter-case.ts";
import type { TdfProblem } from "./tdf-problems.ts";

/** A TDF, FBI, OTA or GUI file. Lines count from 1; offsets are bytes of the file, and ends are exclusive. */
export interface TdfDocument {
  sections: TdfSection[];
  problems: TdfProblem[];
}

/** Puts `text` in place of the bytes from `start` up to `end`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

export interface TdfSection {
  name: string;
  line: number;
  /** At the `[`. */
  start: number;
  /** Just after the `{`. */
  bodyStart: number;
  /** Just after the `}`, or where the text ends if there is none. */
  end: number;
  fields: TdfField[];
  sections: TdfSection[];
}

export interface TdfField {
  key: string;
  /** Trimmed, with one space for each break between lines. */
  value: string;
  line: number;
  /** At the key. */
  start: number;
  valueStart: number;
  valueEnd: number;
}

const CASE_BIT = 0x20;

/** Of a repeated key, the last wins. */
export function findField(section: TdfSection, key: string): TdfField | undefined {
  const { fields } = section;
  // The check asks this most of all, so few keys get as far as being folded.
  const initial = key.charCodeAt(0) | CASE_BIT;
  for (let index = fields.length - 1; index >= 0; index--) {
    const other = fields[index].key;
    if (
      other.length === key.length &&
      (other.charCodeAt(0) | CASE_BIT) === initial &&
      (other === key || foldCase(other) === foldCase(key))
    )
      return fields[index];
  }
  return undefined;
}

export function fieldValue(section: TdfSection, key: string): string | undefined {
  return findField(section, key)?.value;
}

/** Of a repeated section, the first wins. */
export function findSection(parent: { sections: TdfSection[] }, name: string): TdfSection | undefined {
  return parent.sections.find(
    (each) =>
      each.name.length === name.length && (each.name === name || foldCase(each.name) === foldCase(name)),
  );
}

/** The leading digits, as the game reads them: `12abc` is 12, `.4` is 0.4, and anything else is 0. */
export function tdfNumber(value: string): number {
  return Number(/^\s*[-+]?(\d+\.?\d*|\.\d+)/.exec(value)?.[0] ?? 0);
}

/** The same for two sections that the game reads alike. */
export function sectionContents({ fields, sections }: TdfSection): string {
  const values = new Map(fields.map(({ key, value }) => [foldCase(key), value]));
  const children = sections.map((child) => foldCase(child.name) + sectionContents(child));
  return `{${[...[...values].map((pair) => pair.join("=")).sort(), ...children].join(";")}}`;
}

const MEMO_LIMITS = { keys: 4096, keyLength: 64 };

/** Remembers what follows from a key alone. A string is copied first, since a slice would hold on to its whole file. */
export function memoizeByKey<T extends object>(make: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    let value = known.get(key);
    if (value) return value;
    if (key.length > MEMO_LIMITS.keyLength) return make(key);
    if (known.size === MEMO_LIMITS.keys) known.clear();
    const copy = key.split("").join("");
    known.set(copy, (value = make(copy)));
    return value;
  };
}
