// A check's findings for a terminal and for a forum post. Both must stay short enough to be read.
import { distinct, groupBy } from "../collections/collections.ts";
import { escapeMarkdown } from "../wording/escape.ts";
import { countOf, formatNumber } from "../wording/format.ts";
import type { CheckResult } from "./check-game.ts";
import type { Finding } from "./finding.ts";
import type { OptionalFix } from "./fixes/optional-fixes.ts";
import { groupFindings, limitsOf, summarizeCounts, type FindingGroup, type Grouping } from "./report.ts";
import { RULES } from "./rule-table.ts";
import { verdictAsLines, verdictOf } from "./verdict.ts";

const BRIEF = { lines: 6, notes: 10 };
const WHOLE = { lines: Infinity, notes: Infinity };

export function reportAsLines(result: CheckResult, isWhole = false): string[] {
  const max = isWhole ? WHOLE : BRIEF;
  const groups = groupFindings(result, "rule").map((group) => abridge(group, max.notes, isWhole));
  const shown = new Set(groups.flatMap((group) => group.shown));
  const unlisted = result.findings.length - shown.size;
  const lines: string[] = [];
  for (const finding of result.findings.filter((each) => shown.has(each))) {
    lines.push(`${finding.severity} ${finding.code}: ${finding.message}`);
    for (const line of placesOf(finding, max.lines).concat(
      firstOf(isWhole || !finding.cases ? finding.details : [], max.lines),
    ))
      lines.push(`    ${line}`);
    lines.push(`  What to do: ${finding.advice}`);
    if (finding.optionalFix)
      lines.push(`  Its fix changes gameplay, so --fix makes it only with ${optionFor(finding.optionalFix)}`);
    lines.push("");
  }
  return [
    ...verdictAsLines(verdictOf(result)),
    ...limitsOf(result),
    "",
    ...lines,
    summaryOf(result),
    ...(unlisted > 0 ? [`--verbose lists ${countOf(unlisted, "more note")}.`] : []),
    ...(shown.size > 0 ? ["The rules rest on published notes and analyses, not on tests in the game."] : []),
  ];
}

/** What a fix leaves out because it was not chosen. */
export function unchosenFixesAsLines(optional: readonly OptionalFix[]): string[] {
  const unchosen = optional.filter(({ isChosen }) => !isChosen);
  if (unchosen.length === 0) return [];
  return [
    `The fix leaves out ${countOf(unchosen.length, "correction")} that would change gameplay. To make one, add its option:`,
    ...unchosen.flatMap(({ name, changes }) => [
      `  ${optionFor(name)}`,
      ...firstOf(changes, BRIEF.lines).map((change) => `    ${change}`),
    ]),
  ];
}

function optionFor(fixName: string): string {
  return `--also ${/^[\w./:-]+$/.test(fixName) ? fixName : `"${fixName}"`}`;
}

export function reportAsMarkdown(result: CheckResult, grouping: Grouping): string {
  const codes = distinct(result.findings.flatMap(({ code, isStock }) => (isStock ? [] : code)));
  const bases = [...groupBy(codes, (code) => RULES[code].basis)];
  const blocks = [
    "# Install check",
    ...verdictAsLines(verdictOf(result)).map(escapeMarkdown),
    escapeMarkdown([summaryOf(result), ...limitsOf(result)].join(" ")),
    ...groupFindings(result, grouping).flatMap(groupAsMarkdown),
    ...(bases.length > 0 ? ["## What the rules rest on"] : []),
    ...bases.map(([basis, own]) => `${own.map((code) => `\`${code}\``).join(", ")}: ${basis}`),
  ];
  return `${blocks.join("\n\n")}\n`;
}

/** Each line starts with words of ours, so that no name can open a list or a quotation. */
function groupAsMarkdown(group: FindingGroup): string[] {
  const { shown, rest } = abridge(group, BRIEF.notes);
  const items = shown.flatMap((finding) => [
    `- **${finding.severity}** \`${finding.code}\`: ${escapeMarkdown(finding.message)}`,
    ...[
      `Where: ${placesOf(finding, BRIEF.lines).join("; ")}`,
      ...(finding.details.length > 0 && !finding.cases
        ? [`Details: ${firstOf(finding.details, BRIEF.lines).join("; ")}`]
        : []),
      `What to do: ${finding.advice}`,
    ].map((line) => `  - ${escapeMarkdown(line)}`),
  ]);
  if (rest > 0) items.push(`- ${countOf(rest, shown.length > 0 ? "more note" : "note")}, not listed`);
  return [`## ${escapeMarkdown(group.title)}`, items.join("\n")];
}

function summaryOf({ loaded, findings, known }: CheckResult): string {
  const others =
    known && known.reason !== "before"
      ? `, and ${formatNumber(known.findings.length)} ${known.reason === "dismissed" ? "dismissed" : "known"}`
      : "";
  return `${loaded.game.profile.name}: ${summarizeCounts(findings)}${others}.`;
}

/** Every error and warning, and the first notes. */
function abridge(
  { findings, isStock }: FindingGroup,
  maxNotes: number,
  showsStock = false,
): { shown: Finding[]; rest: number } {
  const serious = findings.filter(({ severity }) => severity !== "note").length;
  const shown = isStock && !showsStock ? [] : findings.slice(0, serious + maxNotes);
  return { shown, rest: findings.length - shown.length };
}

function placesOf({ places, sources }: Finding, max: number): string[] {
  if (places.length === 0) return firstOf(sources, max, ({ name }) => name);
  return firstOf(
    places,
    max,
    ({ copy, line }) => `${copy.source.name}: ${copy.file.path}${line ? `:${line}` : ""}`,
  );
}

function firstOf<T>(items: readonly T[], max: number, lineOf: (item: T) => string = String): string[] {
  return items.length > max + 1
    ? [...items.slice(0, max).map(lineOf), `and ${formatNumber(items.length - max)} more`]
    : items.map(lineOf);
}
