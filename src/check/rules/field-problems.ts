import { foldCase } from "../../bytes/letter-case.ts";
import { getOrCreate } from "../../collections/collections.ts";
import type { TdfDocument, TdfSection } from "../../formats/tdf/tdf-document.ts";
import { excerpt } from "../../formats/tdf/tdf-problems.ts";
import type { Definition } from "../../game/definitions.ts";
import { fieldChecker, type FieldProblem } from "../../game/field-problems.ts";
import { labelOfUnit, type LoadedGame } from "../../game/loaded-game.ts";
import { sideNames } from "../../game/sides.ts";
import { cacheBySettings, cachedAsync } from "../../jobs/result-cache.ts";
import type { Work } from "../../jobs/work.ts";
import type { RawFinding } from "../finding.ts";
import { optionalFixName } from "../fixes/optional-fixes.ts";
import { syntaxErrorAround } from "../syntax-causes.ts";
import { findMisreadSlots } from "./menu-entries.ts";

export interface DefinitionProblem extends FieldProblem {
  definition: Definition;
}

/** A check after an edit has nearly the same sections as the one before. */
const knownProblems = cacheBySettings<TdfSection, FieldProblem[]>();

/** Of loose and dropped files too: it matters as soon as they are made to load. */
export const fieldProblemsOf = cachedAsync(
  async (loaded: LoadedGame, work: Work): Promise<DefinitionProblem[]> => {
    const sides = sideNames(loaded);
    const check = fieldChecker(sides);
    const known = knownProblems([loaded.game.profile, sides], work);
    const problems: DefinitionProblem[] = [];
    for (const { document, definitions } of loaded.definitions.listed) {
      for (const definition of definitions)
        for (const problem of getOrCreate(known, definition.section, () =>
          check(definition.kind, definition.section),
        ))
          if (!followsFromSyntax(problem, document, definition.section))
            problems.push({ ...problem, definition });
      await work.job.pause();
    }
    return problems;
  },
);

/** A brace that is swallowed in [DAMAGE] leaves the next weapon's keys in there. */
function followsFromSyntax(
  { key, field }: FieldProblem,
  document: TdfDocument,
  section: TdfSection,
): boolean {
  const inner = field && section.sections.find(({ start, end }) => field.start > start && field.start < end);
  return Boolean(
    syntaxErrorAround(document, inner ?? section, key) ?? (inner && syntaxErrorAround(document, inner, "{")),
  );
}

async function findingsOf(
  kinds: FieldProblem["kind"][],
  loaded: LoadedGame,
  work: Work,
): Promise<RawFinding[]> {
  const problems = (await fieldProblemsOf(loaded, work)).filter(({ kind }) => kinds.includes(kind));
  return problems.map(({ definition, kind, key, field, severity, message, advice, correction }) => {
    const { copy, name } = definition;
    const pattern = `${definition.kind} ${kind} ${foldCase(key)}`;
    const isMisspelt = kind === "misspelt";
    return {
      subject: `${pattern} ${name}${isMisspelt ? "" : ` ${excerpt(field?.value ?? "")}`}`,
      severity,
      impact: kind === "zero" ? "crash" : undefined,
      message: `In the ${definition.kind} ${definition.kind === "unit" ? labelOfUnit(loaded, name) : name}, ${message}.${isMisspelt ? ` ${advice}` : ""}`,
      advice: isMisspelt ? "Correct the key, or remove the line." : advice,
      places: [{ copy, line: field?.line ?? definition.line }],
      affected: [{ kind: definition.kind, name }],
      pattern,
      // One slip is often copied a hundred times.
      mergesFrom: 2,
      optionalFix: correction ? optionalFixName(copy, key) : undefined,
    };
  });
}

export function findMisspeltKeys(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  return findingsOf(["misspelt"], loaded, work);
}

export async function findBadValues(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  return [
    ...(await findingsOf(["not-a-number", "wraps", "zero", "side"], loaded, work)),
    ...(await findMisreadSlots(loaded, work)),
  ];
}
