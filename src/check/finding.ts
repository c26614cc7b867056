import { distinct } from "../collections/collections.ts";
import type { FileLocation } from "../game/target-finder.ts";
import type { Source } from "../layering/source.ts";
import type { RuleCode } from "./rule-table.ts";

/** From the worst to the mildest. */
export const SEVERITIES = ["error", "warning", "note"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** The game does not start, or it can crash later. From the worst to the mildest. */
const IMPACTS = ["launch", "crash"] as const;
export type Impact = (typeof IMPACTS)[number];

/** Something of the game that does not work as it should. */
export interface Affected {
  kind: "unit" | "weapon" | "map" | "feature";
  name: string;
}

/** What a rule reports. */
export interface RawFinding {
  /** Tells it from the rule's other findings. It stays the same when its lines move, or its files go to another archive. */
  subject: string;
  /** Where it stands for a list of things that can grow: a name for each, so that one more counts as new. */
  members?: string[];
  severity: Severity;
  /** The retail game starts, so "launch" is never its own quirk, whatever archive it is in. */
  impact?: Impact;
  /** What is wrong, and what the player will see. */
  message: string;
  advice: string;
  places: FileLocation[];
  /** Those to blame; by default, the sources of `places`. */
  sources?: Source[];
  /** By default, what is defined at `places`. */
  affected?: Affected[];
  /** The name of an archive that the game goes without. */
  unloaded?: string;
  /** A list that is too long for the message. */
  details?: string[];
  /** Findings of one rule, archive and `pattern` are one mistake made again. By default the advice is the pattern. */
  pattern?: string;
  /** How many of those it takes to report them as one. */
  mergesFrom?: number;
  /** The default fix corrects it. */
  isFixable?: boolean;
  /** The name of a fix for it that changes gameplay, and so is made only if it is chosen. */
  optionalFix?: string;
  /** Where another finding `explains` this `cause`, the two are reported as one. */
  cause?: object;
  explains?: object[];
}

export interface Finding extends Omit<RawFinding, "subject" | "members" | "cause" | "explains"> {
  /** The same for the same fault in another check. */
  id: string;
  /** Its id, or one for each of its members or cases. Baselines hold these. */
  ids: string[];
  code: RuleCode;
  /** Mods before the game's own archives. */
  sources: Source[];
  affected: Affected[];
  details: string[];
  /** It blames only the game's own archives. */
  isStock: boolean;
  /** It is a note only because of that. */
  isErrorInAMod: boolean;
  isFixable: boolean;
  /** Where it stands for one mistake made many times: each of them. */
  cases?: Finding[];
}

/** Lower is worse: by severity, and then by whether the game stops or crashes. */
export function rankOf({ severity, impact }: Pick<RawFinding, "severity" | "impact">): number {
  return (
    SEVERITIES.indexOf(severity) * (IMPACTS.length + 1) + (impact ? IMPACTS.indexOf(impact) : IMPACTS.length)
  );
}

export function worstFirst<T extends Pick<RawFinding, "severity" | "impact">>(all: readonly T[]): T[] {
  return all.toSorted((a, b) => rankOf(a) - rankOf(b));
}

export function countBySeverity(findings: readonly { severity: Severity }[]): Record<Severity, number> {
  const counts = { error: 0, warning: 0, note: 0 };
  for (const { severity } of findings) counts[severity]++;
  return counts;
}

export function isSerious({ severity }: Pick<RawFinding, "severity">): boolean {
  return severity !== "note";
}

/** Each name once, in an order that does not depend on the mount order. */
export function namesOf(named: readonly { name: string }[]): string[] {
  return distinct(named.map(({ name }) => name)).sort();
}

export interface CheckOptions {
  /** Unpacks every file that the game can read. */
  verify?: boolean;
}
