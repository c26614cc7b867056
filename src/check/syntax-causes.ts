// A syntax error in a file's text often shows up again as a missing key or name. These trace it back.
import { foldCase } from "../bytes/letter-case.ts";
import { decodeText } from "../bytes/text.ts";
import { getOrCreate } from "../collections/collections.ts";
import { readWholeFiles } from "../formats/hapi/read-files.ts";
import type { TdfDocument, TdfField, TdfSection } from "../formats/tdf/tdf-document.ts";
import type { TdfProblem } from "../formats/tdf/tdf-problems.ts";
import { definitionKey } from "../game/definition-files.ts";
import type { DefinitionFile } from "../game/definitions.ts";
import { withoutProgress, type Work } from "../jobs/work.ts";

const COMMENT = /\/\/[^\r\n]*|\/\*[^]*?(\*\/|$)/g;
/** Either bracket, or the "=", may be what was lost. */
const SECTION_NAME = /(?:\[|^(?=[^[\]]*\]))([^[\]{]*)/g;
const UNIT_NAME = /UnitName[ \t=]*([^;\s]+)/gi;
const MAX_KEY_LENGTH = 24;

function syntaxErrorsOf({ problems }: TdfDocument): TdfProblem[] {
  return problems.filter(({ severity }) => severity !== "note");
}

/** The first problem that may have cost the file a section. */
export function firstSyntaxError(document: TdfDocument): TdfProblem | undefined {
  return syntaxErrorsOf(document).at(0);
}

/** Follows from the section alone and goes with it. */
const errorsByWord = new WeakMap<TdfSection, Map<string, TdfProblem>>();

/** The problem that swallowed a section's key, or ran it into its value, or ran that into the next line. */
export function syntaxErrorAround(
  document: TdfDocument,
  section: TdfSection,
  key: string,
): TdfProblem | undefined {
  if (document.problems.length === 0) return undefined;
  return getOrCreate(errorsByWord, section, () => {
    const byLine = new Map(syntaxErrorsOf(document).map((mistake) => [mistake.line, mistake]));
    return new Map(
      section.fields.flatMap((field) => {
        const mistake = byLine.get(field.line);
        return mistake ? wordsOf(field).map((word) => [word, mistake] as const) : [];
      }),
    );
  }).get(foldCase(key));
}

/** A brace counts as a word. So does each start of the first word, since "ID9" may be "ID=9". */
function wordsOf({ key, value }: TdfField): string[] {
  const [first = "", ...rest] = foldCase(`${key}=${value}`).match(/\w+|\{/g) ?? [];
  const starts = Array.from(first.slice(0, MAX_KEY_LENGTH), (_, index) => first.slice(0, index + 1));
  return [...starts, ...rest];
}

/** The problem that ran the section around this line together with the next, so that their keys repeat. */
export function syntaxErrorJoining(document: TdfDocument, line: number): TdfProblem | undefined {
  const section = document.sections.findLast((each) => each.line <= line);
  const mistake = section && syntaxErrorAround(document, section, "{");
  return mistake && mistake.line < line ? mistake : undefined;
}

/** By `definitionKey`: the names that stand in a file's text at or after a syntax error, which may have hidden them. */
export async function namesAfterSyntaxErrors(
  files: readonly DefinitionFile[],
  work: Work,
): Promise<Map<string, TdfProblem>> {
  const faulty = new Map(
    files.flatMap((each) => (firstSyntaxError(each.document) ? [[each.copy.file, each]] : [])),
  );
  const names = new Map<string, TdfProblem>();
  for await (const read of readWholeFiles([...faulty.keys()], withoutProgress(work), { label: "Checking" })) {
    if (read.error) continue;
    const { kind, document } = faulty.get(read.file) as DefinitionFile;
    const mistakes = syntaxErrorsOf(document);
    for (const [index, line] of linesAsMeant(read.bytes).entries()) {
      for (const [, name] of line.matchAll(kind === "unit" ? UNIT_NAME : SECTION_NAME)) {
        const mistake = mistakes.findLast((each) => each.line <= index + 1);
        if (mistake) names.set(definitionKey(kind, name.trim()), mistake);
      }
    }
    await work.job.pause();
  }
  return names;
}

/** Without the comments that are closed, and without the NULs of UTF-16. */
function linesAsMeant(bytes: Uint8Array): string[] {
  return decodeText(bytes)
    .replaceAll("\0", "")
    .replace(COMMENT, (comment, closer) => (closer === "" ? comment : comment.replace(/[^\r\n]+/g, "")))
    .split(/\r\n|\r|\n/);
}
