// A comparison in a player's words.
import { foldCase } from "../bytes/letter-case.ts";
import { groupBy } from "../collections/collections.ts";
import { definitionKey, DEFINITION_KINDS, type DefinitionKind } from "../game/definition-files.ts";
import { escapeMarkdown } from "../wording/escape.ts";
import { diffRecord, lobbyBasis, type Diff, type Multiplayer } from "./compare-sides.ts";
import type { DefinitionDiff } from "./definition-diff.ts";
import type { Mismatch } from "./lobby-mismatches.ts";

/** By key in lower case. Any other key goes by its own name. */
const WORDS = new Map(
  Object.entries({
    buildcostmetal: "metal",
    buildcostenergy: "energy",
    buildcost: "cost",
    buildtime: "build time",
    maxdamage: "health",
    maxvelocity: "max velocity",
    turnrate: "turn rate",
    brakerate: "brake rate",
    sightdistance: "sight",
    radardistance: "radar",
    sonardistance: "sonar",
    workertime: "build power",
    energymake: "energy made",
    energyuse: "energy used",
    metalmake: "metal made",
    energystorage: "energy storage",
    metalstorage: "metal storage",
    reloadtime: "reload time",
    areaofeffect: "area of effect",
    weaponvelocity: "velocity",
    energypershot: "energy per shot",
    metalpershot: "metal per shot",
    "damage.default": "damage",
  }),
);

const HEADINGS = { unit: "Units", weapon: "Weapons", feature: "Features" };

function wordForKey(kind: DefinitionKind, key: string): string {
  if (kind === "feature" && foldCase(key) === "damage") return "health";
  return WORDS.get(foldCase(key)) ?? key.replace(/^damage\./i, "damage to ");
}

function shown(value: string | null): string {
  return value === null ? "(not set)" : value || "(empty)";
}

/** "metal 151 → 136, health 800 → 900". */
export function describeChange({ kind, change, fields, note }: DefinitionDiff): string {
  const parts = fields.map(
    ({ key, before, after }) => `${wordForKey(kind, key)} ${shown(before)} → ${shown(after)}`,
  );
  return [parts.join(", ") || (change === "changed" && note ? "" : change), note].filter(Boolean).join("; ");
}

/** Gives "Hammer", with the code where the name alone would not tell them apart. Many weapons and features share theirs. */
export function titlesAmong(diffs: readonly DefinitionDiff[]): (diff: DefinitionDiff) => string {
  const byTitle = groupBy(diffs, ({ kind, displayName }) => definitionKey(kind, displayName));
  return ({ kind, name, displayName }) => {
    if (!displayName || foldCase(displayName) === foldCase(name)) return displayName || name;
    const isClear = kind === "unit" && byTitle.get(definitionKey(kind, displayName))?.length === 1;
    return isClear ? displayName : `${displayName} (${name})`;
  };
}

export interface ChangelogSection {
  heading: string;
  lines: string[];
}

export function unnoticedLines({ unnoticed }: Multiplayer): string[] {
  return [...unnoticed.definitions.map(({ kind, name }) => `${kind} ${name}`), ...unnoticed.files];
}

function lobbySections({ multiplayer, hasLobby }: Diff): ChangelogSection[] {
  const { units, maps } = multiplayer;
  const linesOf = (mismatches: Mismatch[]): string[] => mismatches.map(({ name, why }) => `${name}: ${why}`);
  const verdict =
    hasLobby && units.length + maps.length === 0
      ? ["The lobby would disable no unit, and every map would match."]
      : [];
  return [
    { heading: "Multiplayer", lines: [...verdict, lobbyBasis(hasLobby)] },
    { heading: "Units that the lobby would disable", lines: linesOf(units) },
    { heading: "Maps that would not match", lines: linesOf(maps) },
    { heading: "Differences that the lobby does not notice", lines: unnoticedLines(multiplayer) },
  ];
}

/** None of the sections is empty. */
export function changelogOf(diff: Diff, withLobby: boolean): ChangelogSection[] {
  const titleOf = titlesAmong(diff.definitions);
  const { files } = diffRecord(diff);
  const apart = new Set([...files.layoutOnly, ...files.unreadable]);
  const isSame = diff.files.length + diff.definitions.length === 0;
  const culprits = { heading: "Archives to remove or share", lines: [...diff.advice, ...diff.caveats] };
  return [
    ...(diff.isBetweenPlayers ? [culprits] : []),
    { heading: "Result", lines: isSame ? ["No file differs."] : [] },
    ...DEFINITION_KINDS.map((kind) => ({
      heading: HEADINGS[kind],
      lines: diff.definitions
        .filter((each) => each.kind === kind)
        .map((each) => `${titleOf(each)}: ${describeChange(each)}`),
    })),
    { heading: "Added files", lines: files.added },
    { heading: "Removed files", lines: files.removed },
    { heading: "Changed files", lines: files.changed.filter((path) => !apart.has(path)) },
    { heading: "Changed only in layout or comments", lines: files.layoutOnly },
    ...(withLobby && !diff.isBetweenPlayers ? [culprits] : []),
    ...(withLobby ? lobbySections(diff) : []),
    { heading: "Notes", lines: diff.notices },
  ].filter(({ lines }) => lines.length > 0);
}

/** The lobby's own lists are in it only where a side is a fingerprint. */
export function changelogAsMarkdown(diff: Diff): string {
  const { before, after } = diff.labels;
  // A line that starts like a list would become one.
  const item = (line: string): string =>
    `- ${escapeMarkdown(line).replace(/^(\d*)([-+.)])(?=[ -])/, "$1\\$2")}\n`;
  const sections = changelogOf(diff, diff.hasFingerprint).map(
    ({ heading, lines }) => `\n## ${heading}\n\n${lines.map(item).join("")}`,
  );
  return `# Changes from ${escapeMarkdown(before)} to ${escapeMarkdown(after)}\n${sections.join("")}`;
}
