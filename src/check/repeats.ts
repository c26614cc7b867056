// One mistake that is made many times is reported once, with a count and all its places.
import { distinct, groupBy } from "../collections/collections.ts";
import { countOf, listOf } from "../wording/format.ts";
import { distinctAffected } from "./affected.ts";
import { worstFirst, type Finding } from "./finding.ts";

const MERGES_FROM = 5;

/** Each time that a mistake is made, by itself. */
export function casesOf(findings: readonly Finding[]): Finding[] {
  return findings.flatMap((finding) => finding.cases ?? finding);
}

/** The worst come first, and equal ones keep their order. */
export function mergeRepeats(cases: readonly Finding[]): Finding[] {
  const keyOf = ({ code, severity, impact, pattern, isStock, isFixable, sources }: Finding): string =>
    JSON.stringify([code, severity, impact, pattern, isStock, isFixable, sources.map(({ id }) => id).sort()]);
  const merged = new Map<Finding, Finding | undefined>();
  for (const same of groupBy(cases, keyOf).values()) {
    if (same.length < (same[0].mergesFrom ?? MERGES_FROM)) continue;
    for (const each of same) merged.set(each, undefined);
    merged.set(same[0], asOne(same));
  }
  return worstFirst(cases.flatMap((each) => (merged.has(each) ? (merged.get(each) ?? []) : each)));
}

function asOne(cases: Finding[]): Finding {
  const [first, ...others] = cases;
  const names = distinct(
    others.flatMap(({ affected, places }) => affected.at(0)?.name ?? places.at(0)?.copy.file.path ?? []),
  );
  const isOneAdvice = others.every(({ advice }) => advice === first.advice);
  return {
    ...first,
    message: `${first.message} The same happens ${countOf(others.length, "more time")}${names.length > 0 ? `, for ${listOf(names)}` : ""}.`,
    advice: isOneAdvice ? first.advice : `${first.advice} Do the same for the others.`,
    ids: cases.flatMap(({ ids }) => ids),
    places: cases.flatMap(({ places }) => places),
    affected: distinctAffected(cases.flatMap(({ affected }) => affected)),
    details: cases.map(({ message }) => message),
    isErrorInAMod: cases.some(({ isErrorInAMod }) => isErrorInAMod),
    optionalFix: cases.find(({ optionalFix }) => optionalFix)?.optionalFix,
    cases,
  };
}
