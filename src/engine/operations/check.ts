import { obtain } from "../../bytes/collections.ts";
import { decodeText } from "../../bytes/text.ts";
import { checkInstall, countBySeverity, type CheckResult, type Finding } from "../../check/check-install.ts";
import type { Severity } from "../../check/finding.ts";
import { planFix } from "../../check/fixes/plan-fix.ts";
import { groupFindings, limitsOf, reportAsMarkdown, type Grouping } from "../../check/report.ts";
import { RULES, type CheckOptions, type RuleCode } from "../../check/rule-table.ts";
import type { Work } from "../../hapi/runner.ts";
import type { Game } from "../../layering/game.ts";
import { excerpt, viewOfCopy, type CopyView, type Excerpt } from "../views.ts";
import type { Workspace } from "../workspace.ts";
import type { Saved } from "./saving.ts";

export type { Grouping, Severity };

export interface FindingView {
  id: string;
  code: RuleCode;
  severity: Severity;
  message: string;
  advice: string;
  basis: string;
  sources: { id: string; name: string }[];
  places: Excerpt<{ copy: CopyView; line?: number }>;
  details: string[];
  isFixable: boolean;
  betterProfile?: string;
}

export interface CheckView {
  counts: Record<Severity, number>;
  fixable: number;
  isVerified: boolean;
  limits: string[];
  groups: { title: string; findings: FindingView[] }[];
}

export interface FixView {
  name: string;
  files: { original: CopyView; changes: string[]; before: string; after: string; blob: Blob }[];
  toMove: string[];
  left: string[];
  cautions: string[];
  resolved: number;
  remaining: Record<Severity, number>;
  appeared: string[];
  changedWinners: string[];
}

interface CheckRequest extends CheckOptions {
  grouping: Grouping;
}

const MOST_PLACES = 200;
const results = new WeakMap<Game, CheckResult>();

/** A game is checked once, and once more if the full verify is asked for. */
export async function checkOf({ game }: Workspace, options: CheckOptions, work: Work): Promise<CheckResult> {
  const known = results.get(game);
  if (known && (known.isVerified || !options.verify)) return known;
  const result = await checkInstall(game, work, options);
  results.set(game, result);
  return result;
}

function viewOfFinding({ sources, places, ...finding }: Finding): FindingView {
  return {
    ...finding,
    basis: RULES[finding.code].basis,
    sources: sources.map(({ id, name }) => ({ id, name })),
    places: excerpt(places, ({ copy, line }) => ({ copy: viewOfCopy(copy), line }), MOST_PLACES),
  };
}

export async function check(workspace: Workspace, request: CheckRequest, work: Work): Promise<CheckView> {
  const result = await checkOf(workspace, request, work);
  const views = new Map<Finding, FindingView>();
  return {
    counts: countBySeverity(result.findings),
    fixable: result.findings.filter(({ isFixable }) => isFixable).length,
    isVerified: result.isVerified,
    limits: limitsOf(result),
    groups: groupFindings(result, request.grouping).map(({ title, findings }) => ({
      title,
      findings: findings.map((finding) => obtain(views, finding, () => viewOfFinding(finding))),
    })),
  };
}

export async function saveCheck(workspace: Workspace, request: CheckRequest, work: Work): Promise<Saved> {
  const text = reportAsMarkdown(await checkOf(workspace, request, work), request.grouping);
  return { name: "install-check.md", blob: new Blob([text]), renamed: [] };
}

/** The files to put into the draft, and the name to give it. Nothing changes yet. */
export async function previewFix(workspace: Workspace, _: object, work: Work): Promise<FixView> {
  const { files, resolved, remaining, appeared, ...plan } = await planFix(
    await checkOf(workspace, {}, work),
    work,
  );
  return {
    ...plan,
    files: files.map(({ original, changes, before, bytes }) => ({
      original: viewOfCopy(original),
      changes,
      before: decodeText(before),
      after: decodeText(bytes),
      blob: new Blob([bytes]),
    })),
    resolved: resolved.length,
    remaining: countBySeverity(remaining),
    appeared: appeared.map(({ message }) => message),
  };
}
