// Leaves out what is known already: from an earlier check, from a baseline, or because the user dismissed it.
import { groupBy } from "../collections/collections.ts";
import type { Source } from "../layering/source.ts";
import type { CheckResult } from "./check-game.ts";
import { SEVERITIES, worstFirst, type Finding } from "./finding.ts";
import { casesOf, mergeRepeats } from "./repeats.ts";

export type KnownReason = "before" | "baseline" | "dismissed";

/** All that is needed to know a finding again. No message or line number is part of it. */
export type KnownFinding = Pick<Finding, "severity" | "ids">;

/** Whether all of a finding was known, and is no worse than it was. */
export function knownTest(known: readonly KnownFinding[]): (finding: Finding) => boolean {
  const worst = new Map(
    worstFirst(known)
      .toReversed()
      .flatMap(({ severity, ids }) => ids.map((id) => [id, SEVERITIES.indexOf(severity)] as const)),
  );
  return ({ severity, ids }) =>
    ids.every((id) => (worst.get(id) ?? Infinity) <= SEVERITIES.indexOf(severity));
}

export function withoutKnown(
  result: CheckResult,
  isKnown: (finding: Finding) => boolean,
  reason: KnownReason,
): CheckResult {
  const cases = groupBy(casesOf(result.findings), isKnown);
  const known = [...casesOf(result.known?.findings ?? []), ...(cases.get(true) ?? [])];
  if (!cases.has(true)) return result;
  return {
    ...result,
    findings: mergeRepeats(cases.get(false) ?? []),
    known: { findings: mergeRepeats(known), reason },
  };
}

/** Keeps the findings that are new or worse, or that lie in one of these sources. */
export function onlyAdded(
  before: CheckResult,
  after: CheckResult,
  sources: readonly Source[] = [],
): CheckResult {
  const wasKnown = knownTest(before.findings);
  const isKnown = (finding: Finding): boolean =>
    wasKnown(finding) && !finding.sources.some((source) => sources.includes(source));
  return withoutKnown(after, isKnown, "before");
}
