// A check for the command, the library and MCP.
import { foldCase } from "../../bytes/letter-case.ts";
import { countBySeverity, type CheckResult } from "../../check/check-game.ts";
import { findingsMatching, limitsOf, recordOf, type FindingRecord } from "../../check/report.ts";
import { reportAsSarif } from "../../check/sarif.ts";
import { reportAsLines } from "../../check/written-reports.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import type { Counts } from "./check.ts";

export interface CheckReport {
  /** What `check --json` prints. */
  findings: FindingRecord[];
  /** Sentences on what was not checked. */
  limits: string[];
  hasErrors: boolean;
  /** Of the archives that were named as mods, those that are not there. */
  unknownMods: string[];
  lines: (isVerbose?: boolean) => string[];
  /** `pathOf` gives where a file lies on the disk, if it is loose. */
  sarif: (tool: { name: string; version: string }, pathOf: (file: GameFile) => string | undefined) => object;
}

export function checkReport(result: CheckResult): CheckReport {
  const { sources, settings } = result.loaded.game;
  return {
    findings: result.findings.map(recordOf),
    limits: limitsOf(result),
    hasErrors: result.findings.some(({ severity }) => severity === "error"),
    unknownMods:
      settings.mods?.filter((mod) => !sources.some(({ name }) => foldCase(name) === foldCase(mod))) ?? [],
    lines: (isVerbose) => reportAsLines(result, isVerbose),
    sarif: (tool, pathOf) => reportAsSarif(result, tool, pathOf),
  };
}

/** The findings that mention `query`, each with its advice. The counts are of all. */
export function findingsWithAdvice(
  result: CheckResult,
  query?: string,
): { counts: Counts; findings: (FindingRecord & { advice: string })[] } {
  return {
    counts: countBySeverity(result.findings),
    findings: findingsMatching(result, query).map((finding) => ({
      ...recordOf(finding),
      advice: finding.advice,
    })),
  };
}
