// A slip in a file's text often shows up again as a missing key or name. These trace it back.
import type { TdfDocument, TdfProblem, TdfSection } from "../assets/tdf.ts";
import { obtain } from "../bytes/collections.ts";
import { decodeText, foldCase } from "../bytes/text.ts";
import { readWholeFiles } from "../hapi/read-files.ts";
import { quietly, type Work } from "../hapi/runner.ts";
import { definitionKey, type DefinitionFile } from "../layering/definitions.ts";

const COMMENT = /\/\/[^\r\n]*|\/\*[^]*?(\*\/|$)/g;
const SECTION_NAME = /\[([^[\]{]*)/g;
const UNIT_NAME = /UnitName[ \t]*=[ \t]*([^;\s]+)/gi;

function slipsOf({ problems }: TdfDocument): TdfProblem[] {
  return problems.filter(({ severity, kind }) => severity !== "note" && kind !== "utf-8-bom");
}

/** The first problem that may have cost the file a section. */
export function firstSlip(document: TdfDocument): TdfProblem | undefined {
  return slipsOf(document).at(0);
}

const slipsByWord = new WeakMap<TdfSection, Map<string, TdfProblem>>();

/** The problem that swallowed a section's key, or ran its value into the next line. */
export function slipAround(document: TdfDocument, section: TdfSection, key: string): TdfProblem | undefined {
  if (document.problems.length === 0) return undefined;
  return obtain(slipsByWord, section, () => {
    const byLine = new Map(slipsOf(document).map((slip) => [slip.line, slip]));
    return new Map(
      section.fields.flatMap((field) => {
        const slip = byLine.get(field.line);
        if (!slip) return [];
        const words = foldCase(`${field.key}=${field.value}`).split(/\W+/);
        return words.map((word) => [word, slip] as const);
      }),
    );
  }).get(foldCase(key));
}

/** By `definitionKey`: the names that stand in a file's text at or after a slip, which may have hidden them. */
export async function namesAfterSlips(
  files: readonly DefinitionFile[],
  work: Work,
): Promise<Map<string, TdfProblem>> {
  const slipped = new Map(
    files.flatMap((each) => (firstSlip(each.document) ? [[each.copy.file, each]] : [])),
  );
  const names = new Map<string, TdfProblem>();
  for await (const read of readWholeFiles([...slipped.keys()], quietly(work), { label: "Checking" })) {
    if (read.error) continue;
    const { kind, document } = slipped.get(read.file) as DefinitionFile;
    const slips = slipsOf(document);
    for (const [index, line] of linesAsMeant(read.bytes).entries()) {
      for (const [, name] of line.matchAll(kind === "unit" ? UNIT_NAME : SECTION_NAME)) {
        const slip = slips.findLast((each) => each.line <= index + 1);
        if (slip) names.set(definitionKey(kind, name.trim()), slip);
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
