import { HpiError } from "../../bytes/error.ts";
import { foldCase, raiseCase } from "../../bytes/letter-case.ts";
import { concatBytes, type Bytes } from "../../bytes/source.ts";
import { decodeText, encodeText } from "../../bytes/text.ts";
import { ASSET_LIMITS } from "../limits.ts";
import {
  fieldValue,
  findField,
  findSection,
  type Edit,
  type TdfDocument,
  type TdfSection,
} from "./tdf-document.ts";
import { excerpt } from "./tdf-problems.ts";
import { findRepairs, parseTdf, parseTdfAsGame } from "./tdf.ts";
export function applyEdits(bytes: Uint8Array, edits: readonly Edit[]): Bytes {
  const parts: Uint8Array[] = [];
  let position = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    parts.push(bytes.subarray(position, start), encodeText(text));
    position = end;
  }
  return concatBytes([...parts, bytes.subarray(position)]);
}

/** Sets one key of a section, given by its names from the top. Every other byte stays as it is. */
export function setTdfField(
  bytes: Uint8Array,
  sectionPath: readonly string[],
  key: string,
  value: string,
): Bytes {
  const document = parseTdf(bytes);
  const change = { section: requireSection(document, sectionPath), key, value: value.trim() };
  requireSettable(document, change);
  return setTdfFields(bytes, document, [change], parseTdf).bytes;
}

export interface FieldChange {
  section: TdfSection;
  key: string;
  /** Trimmed. */
  value: string;
}

/** Refuses a key or a value that would break the file, and a field that is broken already. */
export function requireSettable({ problems }: TdfDocument, { section, key, value }: FieldChange): void {
  if (!/^[^\s=;{}[\]/]+$/.test(key)) throw new HpiError("bad-option", `"${excerpt(key)}" cannot be a key`);
  const breaking = /[;{}\r\n\0]|\/[/*]/.exec(value);
  if (breaking) throw new HpiError("bad-option", `a value cannot hold ${JSON.stringify(breaking[0])}`);
  encodeText(key + value);
  // A value that has run into the next line would take that line with it.
  const line = findField(section, key)?.line;
  const mistake = problems.find(
    (problem) => problem.severity !== "note" && problem.kind !== "utf-8-bom" && problem.line === line,
  );
  if (mistake)
    throw new HpiError("damaged", `line ${mistake.line} must be corrected first: ${mistake.message}`);
}

function allSections({ sections }: { sections: TdfSection[] }): TdfSection[] {
  return sections.flatMap((section) => [section, ...allSections(section)]);
}

/**
 * Makes changes that `requireSettable` has passed, and reads the result again with the parser that gave `document`.
 * `sections` leads from each old section to what it has become.
 */
export function setTdfFields(
  bytes: Uint8Array,
  document: TdfDocument,
  changes: readonly FieldChange[],
  parse: (bytes: Uint8Array) => TdfDocument,
): { bytes: Bytes; document: TdfDocument; sections: Map<TdfSection, TdfSection> } {
  const text = decodeText(bytes);
  const edits = changes.map(({ section, key, value }) => fieldEdit(text, section, key, value));
  const edited = applyEdits(bytes, edits);
  const after = parse(edited);
  const [oldSections, newSections] = [allSections(document), allSections(after)];
  const sections = new Map(oldSections.map((section, index) => [section, newSections[index]]));
  const mistakesIn = ({ problems }: TdfDocument): number =>
    problems.filter(({ kind }) => kind !== "repeated-key").length;
  const isUpset = oldSections.length !== newSections.length || mistakesIn(after) > mistakesIn(document);
  const lost = changes.find(
    ({ section, key, value }) => isUpset || fieldValue(sections.get(section) ?? section, key) !== value,
  );
  if (lost)
    throw new HpiError(
      "damaged",
      `${lost.key} cannot be set without changing how the text around it is read`,
    );
  return { bytes: edited, document: after, sections };
}

function requireSection(document: TdfDocument, path: readonly string[]): TdfSection {
  let section: TdfSection | undefined;
  for (const name of path) {
    section = findSection(section ?? document, name);
    if (!section) break;
  }
  if (section) return section;
  throw new HpiError("not-found", `there is no section [${path.join("] > [")}]`);
}

/** In lower or upper case where most of the section's keys are. */
export function inCaseOfNeighbours({ fields }: TdfSection, key: string): string {
  const keys = fields.map((field) => field.key);
  const style = [foldCase, raiseCase].find(
    (recase) => 2 * keys.filter((each) => recase(each) === each).length > keys.length,
  );
  return style ? style(key) : key;
}

/** Of a repeated key it changes the last. A new key goes after the last one, in that one's style. */
export function fieldEdit(text: string, section: TdfSection, key: string, value: string): Edit {
  const field = findField(section, key);
  if (field) return { start: field.valueStart, end: field.valueEnd, text: value };

  const last = section.fields.at(-1);
  const after = last ? text.indexOf(";", last.valueEnd) + 1 : section.bodyStart;
  const equals = last && /[ \t]*=[ \t]*$/.exec(text.slice(last.start, last.valueStart))?.[0];
  const entry = `${key}${equals ?? "="}${value};`;
  const [, rest, lineEnd] = /^([ \t]*(?:\/\/[^\r\n]*)?)(\r\n|\r|\n)/.exec(text.slice(after)) ?? [];
  if (!lineEnd) return { start: after, end: after, text: ` ${entry}` };
  const indent = last ? /[ \t]*$/.exec(text.slice(Math.max(last.start - 200, 0), last.start))?.[0] : "\t";
  return { start: after + rest.length, end: after + rest.length, text: `${lineEnd}${indent ?? ""}${entry}` };
}

/** The text without its mistakes, or undefined if some would be left. */
export function repairTdf(bytes: Uint8Array): Bytes | undefined {
  let repaired = applyEdits(bytes, []);
  // Each round gets past one more ";" in a run of lines that all lack theirs.
  for (let round = 0, edits; round < 200 && (edits = findRepairs(repaired)).length > 0; round++) {
    if (round * bytes.length > 4 * ASSET_LIMITS.tdfBytes) return undefined;
    repaired = applyEdits(repaired, edits);
  }
  return parseTdfAsGame(repaired).problems.every(({ severity }) => severity === "note")
    ? repaired
    : undefined;
}
