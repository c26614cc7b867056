import { foldCase } from "../bytes/letter-case.ts";
import { distinct, groupBy } from "../collections/collections.ts";
import { loadGame, type LoadedGame } from "../game/loaded-game.ts";
import type { Work } from "../jobs/work.ts";
import type { MountedGame } from "../layering/mount-game.ts";
import type { Profile } from "../layering/profiles.ts";
import type { Source } from "../layering/source.ts";
import { SEVERITIES, worstOf, type CheckOptions, type RawFinding, type Severity } from "./finding.ts";
import { RULE_CODES, RULES, type RuleCode } from "./rule-table.ts";

export interface Finding extends Omit<RawFinding, "subject" | "cause" | "explains" | "stopsLaunch"> {
  /** The same for the same fault in another check. */
  id: string;
  code: RuleCode;
  /** Mods before the game's own archives. */
  sources: Source[];
  details: string[];
  /** It blames only the game's own archives. */
  isStock: boolean;
  /** It is a note only because of that. */
  isErrorInAMod: boolean;
  isFixable: boolean;
}

export interface CheckResult {
  loaded: LoadedGame;
  isVerified: boolean;
  /** A clause for the draft, and for each archive that is off or renamed. */
  whatIfs?: string[];
  /** Where one mod was checked: the paths that it loses to the game's other files. */
  hidden?: string[];
  /** Where one mod was checked: the game's profile without it. */
  baseProfile?: Profile;
  /** Errors, then warnings, then notes; each in the order of the rules. */
  findings: Finding[];
}

type Coded = RawFinding & { code: RuleCode };

const STOCK_ADVICE = "You do not need to do anything: the game came this way.";

export async function checkGame(
  game: MountedGame,
  work: Work,
  options: CheckOptions = {},
): Promise<CheckResult> {
  const loaded = await loadGame(game, work);
  const codes = RULE_CODES.filter((code) => game.profile.game === "ta" || RULES[code].forKingdoms);
  const observed: Coded[] = [];
  for (const [done, code] of codes.entries()) {
    work.job.report({ label: "Checking", done, total: codes.length });
    await work.job.pause();
    for (const observation of await RULES[code].find(loaded, work, options))
      observed.push({ ...observation, code });
  }
  const findings: Finding[] = [];
  const uses = new Map<string, number>();
  for (const observation of oneForEachCause(observed)) {
    const id = `${observation.code}:${foldCase(observation.subject)}`;
    const earlier = uses.get(id) ?? 0;
    uses.set(id, earlier + 1);
    findings.push({ id: earlier > 0 ? `${id}:${earlier}` : id, ...toFinding(observation, loaded) });
    await work.job.pause();
  }
  const bySeverity = groupBy(findings, ({ severity }) => severity);
  return {
    loaded,
    isVerified: options.verify ?? false,
    findings: SEVERITIES.flatMap((severity) => bySeverity.get(severity) ?? []),
  };
}

export function countBySeverity(findings: readonly { severity: Severity }[]): Record<Severity, number> {
  const counts = { error: 0, warning: 0, note: 0 };
  for (const { severity } of findings) counts[severity]++;
  return counts;
}

/** The findings that are new or worse, or that lie in one of these sources. */
export function addedFindings(
  before: CheckResult,
  after: CheckResult,
  sources: readonly Source[] = [],
): Finding[] {
  const known = new Map(before.findings.map(({ id, severity }) => [id, SEVERITIES.indexOf(severity)]));
  return after.findings.filter(
    (finding) =>
      SEVERITIES.indexOf(finding.severity) < (known.get(finding.id) ?? Infinity) ||
      finding.sources.some((source) => sources.includes(source)),
  );
}

function blamedBy({ sources, places }: RawFinding): Source[] {
  return distinct(sources ?? places.map(({ copy }) => copy.source));
}

/** What follows from another finding becomes part of it, and lends it its severity. */
function oneForEachCause(observed: Coded[]): Coded[] {
  const explainers = new Map(
    observed.flatMap((each) => (each.explains ?? []).map((cause) => [cause, each] as const)),
  );
  const byExplainer = groupBy(observed, ({ cause }) => cause && explainers.get(cause));
  return (byExplainer.get(undefined) ?? []).map((root) => {
    const effects = byExplainer.get(root);
    if (!effects) return root;
    const severity = worstOf(effects.map((effect) => effect.severity));
    const worst = effects.find((effect) => effect.severity === severity) as Coded;
    return {
      ...root,
      severity: worstOf([root.severity, severity]),
      message: `${root.message} ${worst.message}`,
      sources: blamedBy(root),
      details: [
        ...(root.details ?? []),
        ...effects.flatMap((effect) => (effect === worst ? [] : effect.message)),
      ],
    };
  });
}

function toFinding(observation: Coded, loaded: LoadedGame): Omit<Finding, "id"> {
  const { code, message, places, details = [], betterProfile } = observation;
  const blamed = blamedBy(observation);
  // The game did not come with archives that are broken.
  const isBroken = ["archive-skipped", "archive-damaged"].includes(code) && observation.severity === "error";
  const isStock = !isBroken && !observation.stopsLaunch && blamed.every(loaded.isStock);
  return {
    code,
    severity: isStock ? "note" : observation.severity,
    message,
    advice: isStock && code !== "archive-skipped" ? STOCK_ADVICE : observation.advice,
    sources: [...blamed.filter((source) => !loaded.isStock(source)), ...blamed.filter(loaded.isStock)],
    places: places.map(({ copy, line }) => ({ copy, line })),
    details,
    isStock,
    isErrorInAMod: isStock && observation.severity === "error",
    isFixable: !isStock && (observation.isFixable ?? false),
    optionalFix: isStock ? undefined : observation.optionalFix,
    betterProfile,
  };
}
