import { HpiError } from "../bytes/error.ts";
import { formatNumber } from "../bytes/wording.ts";

const MIB = 1024 * 1024;

/** The most that the asset parsers take on. Each is far above what the games' own files need. */
export const ASSET_LIMITS = {
  tdfBytes: 8 * MIB,
  tdfDepth: 64,
  /** Of each severity, so that a flood of notes cannot hide a fatal problem. */
  tdfProblems: 100,
} as const;

/** `what` is a plural, as in "frames". */
export function requireWithin(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  throw new HpiError("limit", `it has ${formatNumber(count)} ${what}; the limit is ${formatNumber(limit)}`);
}
