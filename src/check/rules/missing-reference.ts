import { groupBy, obtain } from "../../bytes/collections.ts";
import { foldCase } from "../../bytes/text.ts";
import { countOf, listOf } from "../../bytes/wording.ts";
import type { Work } from "../../hapi/runner.ts";
import { definitionKey } from "../../layering/definitions.ts";
import { isIgnoredLoose } from "../../layering/explain-winner.ts";
import { targetKey, type Target } from "../../layering/references.ts";
import type { Copy } from "../../layering/source.ts";
import { findTarget } from "../../layering/target-finder.ts";
import { distinct, nameOfCopy, namesOf, SEVERITIES, type Observation } from "../finding.ts";
import type { Install } from "../install.ts";
import { effectOf, type Effect } from "../missing-effects.ts";
import { needsOf, type Need } from "../needs.ts";
import { namesAfterSlips, slipAround } from "../syntax-causes.ts";

/** One thing that is not there, and all that ask for it. */
interface Gap {
  target: Target;
  needs: Need[];
  /** What another rule reports, if the gap follows from that. */
  cause?: object;
  /** The file that took the place of one that had it. */
  hider?: Copy;
}

export async function findMissingReferences(install: Install, work: Work): Promise<Observation[]> {
  const gaps = await findGaps(install, work);
  const mayBeInBase = ({ cause }: Gap): boolean => !install.hasBaseGame && !cause;
  const forBase = gaps.filter(mayBeInBase);
  const byCause = groupBy(
    gaps.filter((gap) => !mayBeInBase(gap)),
    (gap) => gap.hider ?? gap,
  );
  const found = forBase.length > 0 ? [needsBaseGame(forBase)] : [];
  for (const same of byCause.values()) {
    found.push(same[0].hider ? hiddenBy(same[0].hider, same) : missing(same[0]));
    await work.job.pause();
  }
  return found;
}

async function findGaps(install: Install, work: Work): Promise<Gap[]> {
  const { files } = install.game;
  const explain = await explainerFor(install, work);
  const gaps = new Map<string, Gap>();
  for await (const needs of needsOf(install, work)) {
    for (const need of needs) {
      if (await isMet(need, install, work)) continue;
      // Where a whole file is missing, so is everything in it.
      const isFileMissing = "path" in need.target && !files.winner(need.target.path);
      const target: Target =
        isFileMissing && "path" in need.target ? { kind: "file", path: need.target.path } : need.target;
      const gap = obtain(gaps, targetKey(target), () => ({ target, needs: [], ...explain(target) }));
      gap.needs.push({ ...need, target });
      gap.cause ??= slipBehind(need);
    }
    await work.job.pause();
  }
  return [...gaps.values()];
}

/** A unit whose Objectname is swallowed asks for the model of its own name. */
function slipBehind({ text, owner, role }: Need): object | undefined {
  if (!text) return undefined;
  const around = (key: string): object | undefined => slipAround(text.document, text.section, key);
  return around(text.key) ?? (owner === "unit" && role === "model" ? around("Objectname") : undefined);
}

async function isMet({ target, copy }: Need, install: Install, work: Work): Promise<boolean> {
  const { game, definitions, weapons, isStock } = install;
  if (target.kind === "gaf-entry") {
    // The key that names the GAF reports a missing one. The game's own are large, and are not read for its own sake.
    const gaf = game.files.winner(target.path);
    if (!gaf || (isStock(gaf.source) && isStock(copy.source))) return true;
  }
  const found = await findTarget(target, game.files, definitions, work);
  if (!found || target.kind !== "weapon" || !isIgnoredLoose(game, found.copy)) return found !== undefined;
  return isIgnoredLoose(game, copy) || weapons.inUse.has(foldCase(target.name));
}

async function explainerFor(
  { game, definitions, read, isStock }: Install,
  work: Work,
): Promise<(target: Target) => Pick<Gap, "cause" | "hider">> {
  const buried = await namesAfterSlips(Object.values(read).flat(), work);
  const unread = new Map(
    definitions.listed.flatMap(({ kind, copy, document }) =>
      document.error ? [[kind, copy.file] as const] : [],
    ),
  );
  return (target) => {
    if ("path" in target) {
      const copies = target.kind === "file" ? [] : (game.files.find(target.path)?.copies ?? []);
      return copies.length > 1 && !isStock(copies[0].source) ? { hider: copies[0] } : {};
    }
    const key = definitionKey(target.kind, target.name);
    const { winner, ignored = [] } = definitions.byName.get(key) ?? {};
    const hidden = ignored.find(({ why }) => why === "hidden");
    const hider = hidden && game.files.winner(hidden.copy.file.path);
    const cause = winner?.copy.file ?? buried.get(key) ?? unread.get(target.kind);
    if (cause || !hider) return { cause };
    return isIgnoredLoose(game, hider) ? { cause: hider.file } : { hider };
  };
}

function nameOf({ target, needs: [{ role }] }: Gap): string {
  if (target.kind === "file") return target.path;
  if (target.kind === "gaf-entry") return `the entry ${target.name} of ${target.path}`;
  return `the ${role} ${target.name}`;
}

function askersOf(needs: readonly Need[]): string {
  const kinds = [...groupBy(needs, ({ owner }) => owner)].map(([owner, own]) => {
    const names = namesOf(own);
    if (owner === "menu-entry") return listOf(names);
    const [one, many] =
      owner === "sound-category" ? ["sound category", "sound categories"] : [owner, `${owner}s`];
    return `the ${names.length === 1 ? one : many} ${listOf(names)}`;
  });
  return kinds.join("; ");
}

function worstEffect(needs: readonly Need[]): Effect {
  const rank = ({ severity }: Effect): number => SEVERITIES.indexOf(severity);
  return needs.map(effectOf).reduce((worst, effect) => (rank(effect) < rank(worst) ? effect : worst));
}

const lineFor = (gap: Gap): string => `${nameOf(gap)}, for ${askersOf(gap.needs)}`;

function missing(gap: Gap): Observation {
  const { target, needs, cause } = gap;
  const { severity, sentence } = worstEffect(needs);
  return {
    subject: targetKey(target),
    severity,
    message: `Missing: ${lineFor(gap)}. ${sentence}`,
    advice:
      needs[0].role === "unit file"
        ? `Rename the unit's file to ${nameOf(gap)}, or change its UnitName.`
        : "Install the archive that has it, or correct the name.",
    places: needs,
    cause,
  };
}

function hiddenBy(hider: Copy, gaps: Gap[]): Observation {
  const needs = gaps.flatMap((gap) => gap.needs);
  const { severity, sentence } = worstEffect(needs);
  return {
    subject: `hidden by ${hider.file.path}`,
    severity,
    message: `Missing from ${nameOfCopy(hider)}, which hides another file of that name: ${listOf(gaps.map(nameOf))}, for ${askersOf(needs)}. ${sentence}`,
    advice: "Add what is missing to that file, or rename it so that it hides nothing.",
    places: [{ copy: hider }, ...needs],
    sources: [hider.source],
    details: gaps.length > 1 ? gaps.map(lineFor) : [],
  };
}

function needsBaseGame(gaps: Gap[]): Observation {
  const sources = distinct(gaps.flatMap(({ needs }) => needs.map(({ copy }) => copy.source)));
  const isOneArchive = sources.length === 1 && sources[0].kind !== "loose";
  return {
    subject: "base game",
    severity: "note",
    message: `${isOneArchive ? sources[0].name : "What is open"} needs the base game: it names ${countOf(gaps.length, "thing")} that it does not ship, and totala1.hpi is not open.`,
    advice: "Check it together with the game's folder to learn whether any of them is really missing.",
    places: [],
    sources,
    details: gaps.map(lineFor).sort(),
  };
}
