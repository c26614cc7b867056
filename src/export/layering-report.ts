import { kingdomsRuleOf } from "../layering/kingdoms-rules.ts";
import { totalSizeOf } from "../layering/merged-files.ts";
import type { MountedGame } from "../layering/mount-game.ts";
import { mountList, type MountedRow, type MountList } from "../layering/mount-list.ts";
import { labelOfSource } from "../layering/source.ts";
import { escapeMarkdown } from "../wording/escape.ts";
import { countOf, formatNumber, formatSize } from "../wording/format.ts";

export interface LayeringReport extends Omit<MountList, "mounted"> {
  profile: string;
  /** These two are of the winning files. */
  files: number;
  bytes: number;
  /** Kingdoms only. */
  rule?: string;
  mounted: MountedRow[];
  /** The what-ifs and the draft, which make it differ from the folder on disk. Scripts know it by this name. */
  supposing: string[];
  /** Each path that has several copies, with their sources, winner first. */
  conflicts: { path: string; sources: string[] }[];
}

export function layeringReport(game: MountedGame, supposing: string[]): LayeringReport {
  const conflicts = game.files.sorted
    .filter(({ copies }) => copies.length > 1)
    .map(({ copies }) => ({
      path: copies[0].file.path,
      sources: copies.map(({ source }) => labelOfSource(source)),
    }));
  const { mounted, skipped } = mountList(game);
  const rule = kingdomsRuleOf(game.profile, game.settings);
  return {
    profile: game.profile.name,
    rule,
    files: game.files.byKey.size,
    bytes: totalSizeOf(game.files.sorted),
    mounted: mounted.map(({ row }) => row),
    skipped,
    supposing,
    conflicts,
  };
}

export function reportAsMarkdown(report: LayeringReport): string {
  const { profile, rule, supposing, files, bytes, mounted, skipped, conflicts } = report;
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
