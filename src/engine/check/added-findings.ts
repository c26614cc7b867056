import type { CheckResult } from "../../check/check-game.ts";
import { isSerious, type Finding } from "../../check/finding.ts";
import { onlyAdded } from "../../check/known-findings.ts";
import { coverageOf } from "../../check/report.ts";
import { verdictAsLines, verdictOf, type Verdict } from "../../check/verdict.ts";
import { countOf } from "../../wording/format.ts";
import { capList, type CappedList } from "../views.ts";

const MAX_SHOWN = 3;

/** What an export or a change of the folder would bring, in a few lines. */
export interface AddedFindings {
  verdict: Verdict;
  /** The worst errors and warnings. */
  worst: CappedList<Pick<Finding, "severity" | "message">>;
  /** Sentences on what was not checked. */
  limits: string[];
}

/** With nothing before, all of it is new. */
export function describeAdded(before: CheckResult | undefined, after: CheckResult): AddedFindings {
  const [added, { game }] = [before ? onlyAdded(before, after) : after, after.loaded];
  return {
    verdict: verdictOf(added),
    worst: capList(
      added.findings.filter(isSerious),
      ({ severity, message }) => ({ severity, message }),
      MAX_SHOWN,
    ),
    limits: [
      ...(game.profile.id === (before ?? after).loaded.game.profile.id ? [] : [game.profileBasis]),
      ...coverageOf(added),
    ],
  };
}

export function addedAsLines({ verdict, worst, limits }: AddedFindings): string[] {
  const rest = worst.total - worst.items.length;
  return [
    ...verdictAsLines(verdict),
    ...worst.items.map(({ severity, message }) => `  ${severity}: ${message}`),
    ...(rest > 0 ? [`  and ${countOf(rest, "more problem")}, which "hpi-explorer check" lists`] : []),
    ...limits,
  ];
}
