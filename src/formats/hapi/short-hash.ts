import { sumOf } from "../../collections/collections.ts";
import { crc32 } from "./kernel/checksums.ts";

/** A size and a CRC-32, which tell accidents apart and not forgeries. */
export function hashOf(size: number, digest: number): string {
  return `${size.toString(36)}-${(digest >>> 0).toString(36)}`;
}

export function hashOfParts(parts: readonly Uint8Array[]): string {
  const size = sumOf(parts, ({ length }) => length);
  const digest = parts.reduce((crc, part) => crc32(part, crc), 0);
  return hashOf(size, digest);
}
