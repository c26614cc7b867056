import { foldCase } from "../../bytes/letter-case.ts";
import { distinct, getOrCreate, groupBy } from "../../collections/collections.ts";
import type { TdfDocument, TdfSection } from "../../formats/tdf/tdf-document.ts";
import { sideNames } from "../../game/build-menus.ts";
import type { Definition } from "../../game/definitions.ts";
import { fieldChecker, type FieldProblem } from "../../game/field-problems.ts";
import { labelOfUnit, type LoadedGame } from "../../game/loaded-game.ts";
import { cacheBySettings, cachedAsync } from "../../jobs/result-cache.ts";
import type { Work } from "../../jobs/work.ts";
import { listOf } from "../../wording/format.ts";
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

/** One for each archive, key and kind of problem, since one slip is often copied a hundred times. */
async function findingsOf(
  kinds: FieldProblem["kind"][],
  loaded: LoadedGame,
  work: Work,
): Promise<RawFinding[]> {
  const problems = (await fieldProblemsOf(loaded, work)).filter(({ kind }) => kinds.includes(kind));
  const subjectOf = ({ definition, kind, key, severity }: DefinitionProblem): string =>
    `${definition.kind} ${kind} ${foldCase(key)} ${severity}`;
  const labelOf = ({ definition: { kind, name } }: DefinitionProblem): string =>
    kind === "unit" ? labelOfUnit(loaded, name) : name;
  return [
    ...groupBy(problems, (each) => `${each.definition.copy.source.id} ${subjectOf(each)}`).values(),
  ].map((same) => {
    const [first] = same;
    return {
      subject: `${subjectOf(first)} ${first.definition.name}`,
      severity: first.severity,
      message: `In the ${first.definition.kind} ${labelOf(first)}, ${first.message}.${first.kind === "misspelt" ? ` ${first.advice}` : ""}${same.length > 1 ? ` The same mistake is in ${listOf(distinct(same.slice(1).map(labelOf)))}.` : ""}`,
      advice: first.kind === "misspelt" ? "Correct the key, or remove the line." : first.advice,
      places: same.map(({ definition: { copy, line }, field }) => ({ copy, line: field?.line ?? line })),
      details:
        same.length > 1 && first.kind !== "misspelt"
          ? same.map((each) => `${labelOf(each)}: ${each.message}`)
          : [],
      optionalFix: same.some(({ correction }) => correction)
        ? optionalFixName(first.definition.copy, first.key)
        : undefined,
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
