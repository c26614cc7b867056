import type { TdfProblem } from "../assets/tdf-problems.ts";
import { foldCase } from "../bytes/text.ts";
import type { Work } from "../hapi/runner.ts";
import { DEFINITION_KINDS, type DefinitionKind } from "../layering/definition-files.ts";
import { readDefinitions, winningDefinitions } from "../layering/definitions.ts";
import type { Game } from "../layering/game.ts";
import { sortedBy } from "../layering/source.ts";

export interface DefinitionReport {
  winners: { kind: DefinitionKind; name: string; path: string; source: string; line: number }[];
  /** Files that the game lists but whose definitions are unknown. */
  unreadable: string[];
  warnings: string[];
}

/** Slips in single keys are common in real mods, and are left to the install check. */
function mayCostDefinitions({ kind, severity }: TdfProblem): boolean {
  return (
    severity === "fatal" || ["swallowed-section", "unclosed-comment", "nul-byte", "utf-8-bom"].includes(kind)
  );
}

/** The winners by kind, then by name. */
export async function definitionReport(game: Game, work: Work): Promise<DefinitionReport> {
  const definitions = await readDefinitions(game, work);
  const winners = sortedBy(
    winningDefinitions(definitions),
    ({ kind, name }) => `${DEFINITION_KINDS.indexOf(kind)}${foldCase(name)}`,
  );
  return {
    winners: winners.map(({ kind, name, copy, line }) => ({
      kind,
      name,
      path: copy.file.path,
      source: copy.source.name,
      line,
    })),
    unreadable: definitions.listed.flatMap(({ document }) => document.error?.message ?? []),
    warnings: definitions.listed.flatMap(({ copy, document }) =>
      document.problems
        .filter(mayCostDefinitions)
        .map(({ line, message }) => `${copy.source.name}: ${copy.file.path}:${line}: ${message}`),
    ),
  };
}
