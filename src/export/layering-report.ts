import { sumOf } from "../collections/collections.ts";
import type { Game } from "../layering/mount-game.ts";
import type { Group } from "../layering/mount-order.ts";
import type { SkipReason } from "../layering/skip-reasons.ts";
import { scoresOf, type Score } from "../layering/source-scores.ts";
import { labelOfSource } from "../layering/source.ts";
import { escapeMarkdown } from "../wording/escape.ts";
import { countOf, formatNumber, formatSize } from "../wording/format.ts";

export interface MountedRow {
  name: string;
  group: Group;
  late: boolean;
  disc: boolean;
  files: number;
  won: number;
  lost: number;
  unique: number;
}

export interface SkippedRow {
  name: string;
  disc: boolean;
  reason: SkipReason;
  detail: string;
  advice: string;
}

export interface LayeringSummary {
  profile: string;
  /** Kingdoms only. */
  rule?: string;
  files: number;
  bytes: number;
  /** The loose files too, where there are any. */
  mounted: MountedRow[];
  skipped: SkippedRow[];
}

export interface LayeringReport extends LayeringSummary {
  /** The trials and the draft, which make it differ from the folder on disk. */
  supposing: string[];
  /** Each path that has several copies, with their sources, winner first. */
  conflicts: { path: string; sources: string[] }[];
}

export function layeringSummary({ profile, settings, files, layers, skipped }: Game): LayeringSummary {
  const scores = scoresOf(files);
  return {
    profile: profile.name,
    rule: profile.game === "kingdoms" ? settings.rule : undefined,
    files: files.byKey.size,
    bytes: sumOf(files.byKey.values(), ({ copies }) => copies[0].file.size),
    mounted: layers
      .filter(({ group }) => group !== "browsed")
      .map(({ source, group }) => {
        const { won, lost, unique } = scores.get(source) as Score;
        const place = { group, late: group === "late", disc: source.onDisc ?? false };
        return { name: source.name, ...place, files: source.files.length, won, lost, unique };
      }),
    skipped: skipped.map(({ source, reason, detail, advice }) => ({
      name: source.name,
      disc: source.onDisc ?? false,
      reason,
      detail,
      advice,
    })),
  };
}

export function layeringReport(game: Game, supposing: string[]): LayeringReport {
  const conflicts = game.files.sorted
    .filter(({ copies }) => copies.length > 1)
    .map(({ copies }) => ({
      path: copies[0].file.path,
      sources: copies.map(({ source }) => labelOfSource(source)),
    }));
  return { ...layeringSummary(game), supposing, conflicts };
}

export function reportAsMarkdown({
  profile,
  rule,
  supposing,
  files,
  bytes,
  mounted,
  skipped,
  conflicts,
}: LayeringReport): string {
  return [
    "# Layering report",
    `${escapeMarkdown(profile)}${rule ? `, by the ${rule} rule` : ""}: ${countOf(files, "file")}, ${formatSize(bytes)}.`,
    ...(supposing.length > 0
      ? [`This is not the folder as it is on disk: ${escapeMarkdown(supposing.join("; "))}.`]
      : []),
    ...table(
      "Mount order",
      ["Source", "Group", "Files", "Won", "Lost", "Unique"],
      mounted.map((row) => [
        row.name,
        row.group,
        ...[row.files, row.won, row.lost, row.unique].map(formatNumber),
      ]),
    ),
    ...table(
      "Not mounted",
      ["Archive", "Reason", "Cause", "What to do"],
      skipped.map((row) => [row.name, row.reason, row.detail, row.advice]),
    ),
    ...table(
      "Paths with several copies",
      ["Path", "Winner", "Hidden"],
      conflicts.map(({ path, sources }) => [path, sources[0], sources.slice(1).join(", ")]),
    ),
  ]
    .map((block) => `${block}\n`)
    .join("\n");
}

function table(title: string, headings: string[], rows: string[][]): string[] {
  const lines = [headings, headings.map(() => "---"), ...rows.map((row) => row.map(escapeMarkdown))];
  return [
    `## ${title}`,
    rows.length > 0 ? lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n") : "None.",
  ];
}
