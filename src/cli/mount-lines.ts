import type { MountedGame } from "../layering/mount-game.ts";
import type { SkippedRow } from "../layering/mount-list.ts";
import { columns } from "./output.ts";

export function profileLine({ profile, settings }: MountedGame): string {
  const rule = profile.game === "kingdoms" ? `, by the ${settings.rule} rule` : "";
  return `Profile: ${profile.name}${settings.profile ? "" : " (detected)"}${rule}`;
}

/** A source's name, marked where its place is not the usual one. */
export function markedName(name: string, { disc, late }: { disc?: boolean; late?: boolean }): string {
  return name + (disc ? " (disc)" : late ? " (late)" : "");
}

export function skippedLines(skipped: readonly SkippedRow[]): string[] {
  if (skipped.length === 0) return [];
  const rows = skipped.map((row) => [markedName(row.name, row), row.reason, `${row.detail}. ${row.advice}`]);
  return ["", "Not mounted:", ...columns(rows).map((line) => `  ${line}`)];
}
