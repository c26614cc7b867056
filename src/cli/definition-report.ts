import { foldCase } from "../bytes/text.ts";
import type { Work } from "../formats/hapi/runner.ts";
import type { TdfProblem } from "../formats/tdf/tdf-problems.ts";
import { DEFINITION_KINDS, type DefinitionKind } from "../game/definition-files.ts";
import { listedName, readDefinitions, winningDefinitions } from "../game/definitions.ts";
import type { Game } from "../layering/mount-game.ts";
import { sortedBy } from "../layering/source.ts";

export interface DefinitionReport {
  winners: {
    kind: DefinitionKind;
    name: string;
    path: string;
    source: string;
    line: number;
    balance?: "crusades";
  }[];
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
    (each) => `${DEFINITION_KINDS.indexOf(each.kind)}${foldCase(listedName(each))}`,
  );
  return {
    winners: winners.map(({ kind, name, copy, line, balance }) => ({
      kind,
      name,
      path: copy.file.path,
      source: copy.source.name,
      line,
      balance,
    })),
    unreadable: definitions.listed.flatMap(({ document }) => document.error?.message ?? []),
    warnings: definitions.listed.flatMap(({ copy, document }) =>
      document.problems
        .filter(mayCostDefinitions)
        .map(({ line, message }) => `${copy.source.name}: ${copy.file.path}:${line}: ${message}`),
    ),
  };
}
