import type { Work } from "../hapi/runner.ts";
import { DEFINITION_KINDS, type DefinitionKind } from "../layering/definition-files.ts";
import { readDefinitions, winningDefinitions } from "../layering/definitions.ts";
import type { Game } from "../layering/game.ts";
import { sortedBy } from "../layering/source.ts";
import { foldCase } from "../bytes/text.ts";

export interface DefinitionReport {
  winners: { kind: DefinitionKind; name: string; path: string; source: string; line: number }[];
  /** Files that the game lists but whose definitions are unknown. */
  unreadable: string[];
  warnings: string[];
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
        .filter(({ kind }) => kind === "utf-16" || kind === "utf-8-bom")
        .map(({ message }) => `${copy.source.name}: ${copy.file.path}: ${message}`),
    ),
  };
}
