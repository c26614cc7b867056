import type { SkippedRow } from "../layering/mount-list.ts";
import { columns } from "./output.ts";

/** A source's name, marked where its place is not the usual one. */
export function markedName(name: string, { disc, late }: { disc?: boolean; late?: boolean }): string {
  return name + (disc ? " (disc)" : late ? " (late)" : "");
}

export function skippedLines(skipped: readonly SkippedRow[]): string[] {
  if (skipped.length === 0) return [];
  const rows = skipped.map((row) => [markedName(row.name, row), row.reason, `${row.detail}. ${row.advice}`]);
  return ["", "Not mounted:", ...columns(rows).map((line) => `  ${line}`)];
}
