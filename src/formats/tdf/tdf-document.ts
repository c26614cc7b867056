import { foldCase, isSameName } from "../../bytes/letter-case.ts";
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

/** Of a repeated key, the last wins. */
export function findField({ fields }: TdfSection, key: string): TdfField | undefined {
  return fields.findLast((field) => isSameName(field.key, key));
}

/** The last field of each key, in the order of their lines, by key in lower case. */
export function winningFields({ fields }: TdfSection): Map<string, TdfField> {
  const byKey = new Map<string, TdfField>();
  for (const field of fields) {
    const key = foldCase(field.key);
    byKey.delete(key);
    byKey.set(key, field);
  }
  return byKey;
}

export function fieldValue(section: TdfSection, key: string): string | undefined {
  return findField(section, key)?.value;
}

/** Of a repeated section, the first wins. */
export function findSection(parent: { sections: TdfSection[] }, name: string): TdfSection | undefined {
  return parent.sections.find((section) => isSameName(section.name, name));
}

/** The leading digits, as the game reads them: `12abc` is 12, `.4` is 0.4, and anything else is 0. */
export function tdfNumber(value: string): number {
  return Number(/^\s*[-+]?(\d+\.?\d*|\.\d+)/.exec(value)?.[0] ?? 0);
}

/** The same for two sections that the game reads alike, but for the `ignored` keys, which are in lower case. */
export function sectionContents({ fields, sections }: TdfSection, ignored: readonly string[] = []): string {
  const values = new Map(fields.map(({ key, value }) => [foldCase(key), value]));
  for (const key of ignored) values.delete(key);
  const children = sections.map((child) => foldCase(child.name) + sectionContents(child));
  return `{${[...[...values].map((pair) => pair.join("=")).sort(), ...children].join(";")}}`;
}
