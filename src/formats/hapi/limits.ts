import { HpiError } from "../../bytes/error.ts";
import { formatExcess, formatNumber } from "../../wording/format.ts";

const MB = 1024 * 1024;

/** Each is far above real use. docs/reference/limits.md lists them. */
export const LIMITS = {
  directoryBytes: 64 * MB,
  entries: 1_000_000,
  depth: 64,
  nameLength: 1024,
  /** All of an archive's paths together, which shared names could otherwise blow up. */
  pathBytes: 128 * MB,
  /** Deflate cannot do better, and LZ77 does far worse. */
  expansion: 1032,
  /** Version 2 packs a file as one chunk, which must be unpacked whole. */
  chunkBytes: 256 * MB,
  wholeFileBytes: 1024 * MB,
  /** Offsets are 32 bits wide. */
  archiveBytes: 2 ** 32 - 1,
} as const;

export function requireCount(count: number, limit: number, what: string): void {
  if (count > limit) throw new HpiError("limit", `${what} is over the limit of ${formatNumber(limit)}`);
}

export function requireSize(size: number, limit: number, what: string): void {
  if (size <= limit) return;
  const [shown, max] = formatExcess(size, limit);
  throw new HpiError("limit", `${what} (${shown}) is over the limit of ${max}`);
}

export function requirePlausibleSize(size: number, packedBytes: number): void {
  if (size <= Math.max(packedBytes, 0) * LIMITS.expansion) return;
  throw new HpiError(
    "damaged",
    `it declares ${formatNumber(size)} bytes, more than ${formatNumber(Math.max(packedBytes, 0))} packed bytes could hold`,
  );
}
