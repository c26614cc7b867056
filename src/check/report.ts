import { groupBy } from "../bytes/collections.ts";
import { countOf, escapeMarkdown, formatNumber } from "../bytes/wording.ts";
import type { Location } from "../layering/target-finder.ts";
import { countBySeverity, type CheckResult, type Finding } from "./check-install.ts";
import { distinct, SEVERITIES, type Severity } from "./finding.ts";
import { RULES, type RuleCode } from "./rule-table.ts";

export type Grouping = "archive" | "rule";

export interface FindingGroup {
  title: string;
  /** Where the group is one rule's. */
  code?: RuleCode;
  findings: Finding[];
}

/** What a command prints as JSON. */
export interface FindingRecord {
  code: RuleCode;
  severity: Severity;
  message: string;
  sources: string[];
  paths: string[];
}

const STOCK_TITLE = "The game's own archives";
/** A forum post must stay short enough to be read. */
const MOST_LISTED = { places: 6, details: 20, notes: 20 };

export function recordOf({ code, severity, message, sources, places }: Finding): FindingRecord {
  const paths = distinct(places.map(({ copy }) => copy.file.path));
  return { code, severity, message, sources: sources.map(({ name }) => name), paths };
}

/** The groups with the worst findings come first. A finding stands under each mod that it blames. */
export function groupFindings({ findings, install }: CheckResult, grouping: Grouping): FindingGroup[] {
  const ofMods = findings.filter(({ isStock }) => !isStock);
  const stock = findings.filter(({ isStock }) => isStock);
  const blames = ofMods.flatMap((finding) =>
    finding.sources.flatMap((source) => (install.isStock(source) ? [] : { source, finding })),
  );
  const groups: FindingGroup[] =
    grouping === "rule"
      ? [...groupBy(ofMods, ({ code }) => code)].map(([code, own]) => ({
          title: RULES[code].title,
          code,
          findings: own,
        }))
      : [...groupBy(blames, ({ source }) => source)].map(([{ kind, name }, own]) => ({
          title: kind === "loose" ? "Loose files" : name,
          findings: own.map(({ finding }) => finding),
        }));
  return stock.length > 0 ? [...groups, { title: STOCK_TITLE, findings: stock }] : groups;
}

/** "2 errors, 0 warnings, 1 note". */
export function tally(findings: readonly Finding[]): string {
  const counts = countBySeverity(findings);
  return SEVERITIES.map((severity) => countOf(counts[severity], severity)).join(", ");
}

/** What the check left out. */
export function limitsOf({ install, isVerified }: CheckResult): string[] {
  return [
    install.game.profile.game === "kingdoms" &&
      "For TA: Kingdoms only three rules apply: skipped, hidden and damaged archives.",
    !isVerified && "Damaged files are looked for only in a full verify.",
  ].filter((line) => line !== false);
}

export function describePlace({ copy, line }: Location): string {
  return `${copy.source.name}: ${copy.file.path}${line ? `:${line}` : ""}`;
}

export function firstOf(lines: readonly string[], most: number): string[] {
  return lines.length > most
    ? [...lines.slice(0, most), `and ${formatNumber(lines.length - most)} more`]
    : [...lines];
}

export function reportAsMarkdown(result: CheckResult, grouping: Grouping): string {
  const { findings, install } = result;
  const bases = groupBy(distinct(findings.map(({ code }) => code)), (code) => RULES[code].basis);
  const blocks = [
    "# Install check",
    [`${escapeMarkdown(install.game.profile.name)}: ${tally(findings)}.`, ...limitsOf(result)].join(" "),
    ...groupFindings(result, grouping).flatMap(groupAsMarkdown),
    ...(bases.size > 0 ? ["## What the rules rest on"] : []),
    ...[...bases].map(([basis, codes]) => `${codes.map((code) => `\`${code}\``).join(", ")}: ${basis}`),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function groupAsMarkdown({ title, findings }: FindingGroup): string[] {
  const notes = findings.filter(({ severity }) => severity === "note");
  const shown = [
    ...findings.filter(({ severity }) => severity !== "note"),
    ...notes.slice(0, MOST_LISTED.notes),
  ];
  const rest = findings.length - shown.length;
  const items = shown.flatMap(({ severity, code, message, advice, places, sources, details }) => [
    `- **${severity}** \`${code}\`: ${escapeMarkdown(message)}`,
    ...[
      `Where: ${firstOf(places.length > 0 ? places.map(describePlace) : sources.map(({ name }) => name), MOST_LISTED.places).join("; ")}`,
      `What to do: ${advice}`,
      ...firstOf(details, MOST_LISTED.details).map((detail) => `Also: ${detail}`),
    ].map((line) => `  - ${escapeMarkdown(line)}`),
  ]);
  return [
    `## ${escapeMarkdown(title)}`,
    [...items, ...(rest > 0 ? [`- and ${countOf(rest, "more note")}`] : [])].join("\n"),
  ];
}
