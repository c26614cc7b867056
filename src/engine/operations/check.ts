import { decodeText } from "../../bytes/text.ts";
import { checkInstall, countBySeverity, type CheckResult, type Finding } from "../../check/check-install.ts";
import type { CheckOptions, Severity } from "../../check/finding.ts";
import { planFix } from "../../check/fixes/plan-fix.ts";
import {
  findingsMatching,
  groupFindings,
  recordOf,
  type FindingRecord,
  type Grouping,
} from "../../check/report.ts";
import { RULES } from "../../check/rule-table.ts";
import { snippetsAt, type Snippet } from "../../check/snippets.ts";
import { reportAsMarkdown } from "../../check/written-reports.ts";
import type { Work } from "../../formats/hapi/runner.ts";
import { cachedAsync, cacheStore } from "../../jobs/result-cache.ts";
import type { MountedGame } from "../../layering/mount-game.ts";
import { capList, viewOfCopy, type CappedList, type CopyView } from "../views.ts";
import type { Workspace } from "../workspace.ts";
import { changeDraft } from "./draft.ts";
import type { Saved } from "./saving.ts";

export type { Grouping, Severity, Snippet };
export type Counts = Record<Severity, number>;

export type FindingRow = Pick<Finding, "id" | "severity" | "message" | "isFixable">;

export interface GroupView {
  title: string;
  isStock?: boolean;
  counts: Counts;
  findings: FindingRow[];
}

export interface CheckView {
  counts: Counts;
  fixable: number;
  isVerified: boolean;
  groups: GroupView[];
}

export interface PlaceView {
  copy: CopyView;
  line?: number;
  snippet?: Snippet;
}

export interface FindingView extends FindingRow, Pick<Finding, "code" | "advice" | "betterProfile"> {
  title: string;
  basis: string;
  sources: CappedList<{ id: string; name: string }>;
  places: CappedList<PlaceView>;
  details: string[];
}

export interface FixView {
  name: string;
  files: { original: CopyView; changes: string[]; before: string; after: string }[];
  toMove: string[];
  left: string[];
  cautions: string[];
  resolved: number;
  remaining: Counts;
  appeared: string[];
  changedWinners: string[];
}

interface CheckRequest extends CheckOptions {
  grouping: Grouping;
  /** Keeps the findings that mention it. The counts are of all. */
  query?: string;
}

const MAX_PASSAGES = 6;
const quickCheck = cachedAsync((game: MountedGame, work: Work) => checkInstall(game, work));
const fullChecks = cacheStore(() => new WeakMap<MountedGame, CheckResult>());
const fullCheck = cachedAsync((game: MountedGame, work: Work) => checkInstall(game, work, { verify: true }));
const fixFor = cachedAsync((result: CheckResult, work: Work) => planFix(result, work));

/** A game is checked once, and once more if the full verify is asked for. From then on, that is its result. */
export async function checkOf(
  { game }: Workspace,
  { verify }: CheckOptions,
  work: Work,
): Promise<CheckResult> {
  if (verify) fullChecks(work).set(game, await fullCheck(game, work));
  return fullChecks(work).get(game) ?? quickCheck(game, work);
}

/** What `check --json` prints. */
export async function checkReport(
  { game }: Workspace,
  { verify }: CheckOptions,
  work: Work,
): Promise<FindingRecord[]> {
  return (await (verify ? fullCheck : quickCheck)(game, work)).findings.map(recordOf);
}

function rowOf({ id, severity, message, isFixable }: Finding): FindingRow {
  return { id, severity, message, isFixable };
}

export async function check(workspace: Workspace, request: CheckRequest, work: Work): Promise<CheckView> {
  const result = await checkOf(workspace, request, work);
  return {
    counts: countBySeverity(result.findings),
    fixable: result.findings.filter(({ isFixable }) => isFixable).length,
    isVerified: result.isVerified,
    groups: groupFindings(
      { ...result, findings: findingsMatching(result, request.query) },
      request.grouping,
    ).map(({ findings, ...group }) => ({
      ...group,
      counts: countBySeverity(findings),
      findings: findings.map(rowOf),
    })),
  };
}

/** Nothing, if the finding is gone. */
export async function findingDetails(
  workspace: Workspace,
  { id }: { id: string },
  work: Work,
): Promise<FindingView | undefined> {
  const finding = (await checkOf(workspace, {}, work)).findings.find((each) => each.id === id);
  if (!finding) return undefined;
  const { code, advice, betterProfile, sources, places, details } = finding;
  const snippets = await snippetsAt(places.slice(0, MAX_PASSAGES), work);
  return {
    ...rowOf(finding),
    code,
    advice,
    betterProfile,
    details,
    title: RULES[code].title,
    basis: RULES[code].basis,
    sources: capList(sources, (source) => ({ id: source.id, name: source.name }), 20),
    places: capList(places, (place) => ({
      copy: viewOfCopy(place.copy),
      line: place.line,
      snippet: snippets.get(place),
    })),
  };
}

export async function saveCheck(workspace: Workspace, request: CheckRequest, work: Work): Promise<Saved> {
  const text = reportAsMarkdown(await checkOf(workspace, request, work), request.grouping);
  return { name: "install-check.md", blob: new Blob([text]), renamed: [] };
}

/** Puts the fixed files in the draft, and gives it a name that wins them, as one undo step. */
export async function applyFix(workspace: Workspace, _: object, work: Work): Promise<void> {
  const { name, files: fixed } = await fixFor(await checkOf(workspace, {}, work), work);
  const files = fixed.map(({ original, bytes }) => ({ path: original.file.path, blob: new Blob([bytes]) }));
  await changeDraft(workspace, {
    commands: [
      { kind: "setName", name },
      { kind: "put", files },
    ],
  });
}

/** Nothing changes yet. */
export async function previewFix(workspace: Workspace, _: object, work: Work): Promise<FixView> {
  const before = await checkOf(workspace, {}, work);
  const { files, resolved, remaining, appeared, ...plan } = await fixFor(before, work);
  const views: FixView["files"] = [];
  for (const { original, changes, before: old, bytes } of files) {
    const texts = { before: decodeText(old), after: decodeText(bytes) };
    views.push({ original: viewOfCopy(original), changes, ...texts });
    await work.job.pause();
  }
  return {
    ...plan,
    files: views,
    resolved: resolved.length,
    remaining: countBySeverity(remaining),
    appeared: appeared.map(({ message }) => message),
  };
}
