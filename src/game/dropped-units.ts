import { foldCase } from "../bytes/letter-case.ts";
import { findField, findSection, tdfNumber } from "../formats/tdf/tdf-document.ts";
import { excerpt } from "../formats/tdf/tdf-problems.ts";
import type { Profile } from "../layering/profiles.ts";
import type { DefinitionFile } from "./definitions.ts";

const ACCEPTED_COPYRIGHT = /^Copyright .{4} Humongous Entertainment\. All rights reserved\.$/;

export function copyrightLine(year = "1997"): string {
  return `Copyright ${year} Humongous Entertainment. All rights reserved.`;
}

export interface DropReason {
  key: "UnitName" | "Copyright" | "Version";
  line: number;
  /** To follow "because". */
  reason: string;
  advice: string;
}

/** What in a file's [UNITINFO] makes the game throw the unit away. */
export function whyDropped({ document }: DefinitionFile, profile: Profile): DropReason[] {
  const section = findSection(document, "UNITINFO");
  if (!section) return [];
  const reasons: DropReason[] = [];
  if (!findField(section, "UnitName")?.value) {
    const advice = "Give it a UnitName that matches its file's name.";
    reasons.push({ key: "UnitName", line: section.line, reason: "it has no UnitName", advice });
  }
  const copyright = findField(section, "Copyright");
  if (!ACCEPTED_COPYRIGHT.test(copyright?.value ?? "")) {
    reasons.push({
      key: "Copyright",
      line: (copyright ?? section).line,
      reason: copyright ? faultOfCopyright(copyright.value) : "it has no Copyright line",
      advice: `Write exactly "Copyright=${copyrightLine()};", with any year.`,
    });
  }
  const version = findField(section, "Version");
  const { maxUnitVersion: highest } = profile;
  // The game compares only the first decimal.
  if (highest !== undefined && version && tdfNumber(version.value) >= (Math.round(highest * 10) + 1) / 10) {
    reasons.push({
      key: "Version",
      line: version.line,
      reason: `its Version, ${excerpt(version.value)}, is above ${highest}`,
      advice: `Set Version to ${highest} or less.`,
    });
  }
  return reasons;
}

/** A non-breaking space or a lost full stop is hard to see, so the message points at it. */
function faultOfCopyright(value: string): string {
  const lettersOf = (text: string): string => foldCase(text).replace(/[^a-z]/g, "");
  return lettersOf(value) === lettersOf(copyrightLine())
    ? "its Copyright line is not quite the one that the game demands: a space, a capital, a full stop or the year is wrong"
    : "its Copyright line is not the one that the game demands";
}

/** Whether a new Copyright line is all that the unit needs. */
export function lacksOnlyCopyright(reasons: readonly DropReason[]): boolean {
  return reasons.length === 1 && reasons[0].key === "Copyright";
}
