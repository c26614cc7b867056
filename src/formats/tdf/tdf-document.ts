import { foldCase } from "../../bytes/letter-case.ts";
import type { FieldList, TdfField } from "./field-list.ts";
import type { TdfProblem } from "./tdf-problems.ts";

export type { TdfField };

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
  fields: FieldList;
  sections: TdfSection[];
}

/** Of a repeated key, the last wins. */
export function findField({ fields }: TdfSection, key: string): TdfField | undefined {
  const index = fields.indexOf(key);
  return index < 0 ? undefined : fields.fieldAt(index);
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

const DIGITS = /^\d*$/;

/** The leading digits, as the game reads them: `12abc` is 12, `.4` is 0.4, and anything else is 0. */
export function tdfNumber(value: string): number {
  // Most are plain digits, which need no match to be cut out.
  if (DIGITS.test(value)) return Number(value);
  return Number(/^\s*[-+]?(\d+\.?\d*|\.\d+)/.exec(value)?.[0] ?? 0);
}

/** The same for two sections that the game reads alike, but for the `ignored` keys, which are in lower case. */
export function sectionContents({ fields, sections }: TdfSection, ignored: readonly string[] = []): string {
  const values = new Map(fields.toArray().map(({ key, value }) => [foldCase(key), value]));
  for (const key of ignored) values.delete(key);
  const children = sections.map((child) => foldCase(child.name) + sectionContents(child));
  return `{${[...[...values].map((pair) => pair.join("=")).sort(), ...children].join(";")}}`;
}
