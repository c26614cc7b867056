import { distinct } from "../collections/collections.ts";
import type { FileLocation } from "../game/target-finder.ts";
import type { Source } from "../layering/source.ts";

/** From the worst to the mildest. */
export const SEVERITIES = ["error", "warning", "note"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** What a rule reports. */
export interface RawFinding {
  /** Tells it from the rule's other findings, and stays the same when its files move to another archive. */
  subject: string;
  severity: Severity;
  /** What is wrong, and what the player will see. */
  message: string;
  advice: string;
  places: FileLocation[];
  /** Those to blame; by default, the sources of `places`. */
  sources?: Source[];
  /** A list that is too long for the message. */
  details?: string[];
  /** The default fix corrects it. */
  isFixable?: boolean;
  /** The name of a fix for it that changes gameplay, and so is made only if it is chosen. */
  optionalFix?: string;
  /** The retail game starts, so this is not its own quirk, whatever archive it is in. */
  stopsLaunch?: boolean;
  /** The id of a profile under which it would not arise. */
  betterProfile?: string;
  /** Where another finding `explains` this `cause`, the two are reported as one. */
  cause?: object;
  explains?: object[];
}

export function worstOf(severities: readonly Severity[]): Severity {
  return SEVERITIES.find((severity) => severities.includes(severity)) ?? "note";
}

/** Each name once, in an order that does not depend on the mount order. */
export function namesOf(named: readonly { name: string }[]): string[] {
  return distinct(named.map(({ name }) => name)).sort();
}

export interface CheckOptions {
  /** Unpacks every file that the game can read. */
  verify?: boolean;
}
