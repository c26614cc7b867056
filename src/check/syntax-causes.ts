// A slip in a file's text often shows up again as a missing key or name. These trace it back.
import type { TdfDocument, TdfProblem, TdfSection } from "../assets/tdf.ts";
import { foldCase } from "../bytes/text.ts";
import { definitionKey, type DefinitionFile } from "../layering/definitions.ts";

function slipsOf({ problems }: TdfDocument): TdfProblem[] {
  return problems.filter(({ severity, kind }) => severity !== "note" && kind !== "utf-8-bom");
}

/** The first problem that may have cost the file a section. */
export function firstSlip(document: TdfDocument): TdfProblem | undefined {
  return slipsOf(document).at(0);
}

/** The problem that swallowed a section's key, or ran its value into the next line. */
export function slipAround(document: TdfDocument, section: TdfSection, key: string): TdfProblem | undefined {
  const slips = slipsOf(document);
  if (slips.length === 0) return undefined;
  const wanted = foldCase(key);
  for (const field of section.fields) {
    const words = foldCase(`${field.key}=${field.value}`).split(/[^\w]+/);
    const slip = words.includes(wanted) && slips.find(({ line }) => line === field.line);
    if (slip) return slip;
  }
  return undefined;
}

/** By `definitionKey`: the sections that a slip has buried in another section, a key or a value. */
export function buriedDefinitions(files: readonly DefinitionFile[]): Map<string, TdfProblem> {
  const buried = new Map<string, TdfProblem>();
  for (const { kind, document } of files) {
    const slips = slipsOf(document);
    const visit = (section: TdfSection, isNested: boolean): void => {
      const texts = [{ line: section.line, text: `${section.name}]` }].concat(
        section.fields.map(({ line, key, value }) => ({ line, text: key + value })),
      );
      const bury = (name: string, line: number): void => {
        buried.set(definitionKey(kind, name.trim()), slips.findLast((slip) => slip.line <= line) ?? slips[0]);
      };
      if (isNested) bury(section.name, section.line);
      for (const { line, text } of texts)
        for (const [, name] of text.matchAll(/\[([^[\]]*)\]/g)) bury(name, line);
      for (const child of section.sections) visit(child, true);
    };
    if (slips.length > 0) for (const section of document.sections) visit(section, false);
  }
  return buried;
}
