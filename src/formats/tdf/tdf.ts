import { ASSET_LIMITS, requireWithin } from "../limits.ts";
import type { TdfDocument } from "./tdf-document.ts";
import { TdfReader } from "./tdf-reader.ts";

/** Reads what the game would read, and goes on where the game would exit. */
export function parseTdf(bytes: Uint8Array): TdfDocument {
  requireWithin(bytes.length, ASSET_LIMITS.tdfBytes, "bytes of text");
  return new TdfReader(bytes).read();
}
