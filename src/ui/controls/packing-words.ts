import type { Method } from "../../formats/hapi/archive.ts";

export const METHOD_NAMES: Record<Method, string> = { lz77: "LZ77", zlib: "zlib", stored: "Stored" };

export function formatKey(key: number): string {
  return `0x${key.toString(16).toUpperCase().padStart(2, "0")}`;
}
