import type { FileInMemory } from "../../formats/hapi/pack-files.ts";

export function filesOf(bytesByPath: Record<string, Uint8Array>): FileInMemory[] {
  return Object.entries(bytesByPath).map(([path, bytes]) => ({ path, bytes }));
}
