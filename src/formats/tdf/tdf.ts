import { ASSET_LIMITS, requireWithin } from "../limits.ts";
import type { Edit, TdfDocument } from "./tdf-document.ts";
import { TdfReader } from "./tdf-reader.ts";

/** As the game reads a file, with what a person would read in it where that differs. */
export interface GameTdf extends TdfDocument {
  forgiving?: TdfDocument;
}

function readerOf(bytes: Uint8Array, isForgiving: boolean): TdfReader {
  requireWithin(bytes.length, ASSET_LIMITS.tdfBytes, "bytes of text");
  return new TdfReader(bytes, isForgiving);
}

/** For viewers and editors: it passes over stray bytes, and goes on where the game would exit. */
export function parseTdf(bytes: Uint8Array): TdfDocument {
  return readerOf(bytes, true).read();
}

/** By the game's own grammar, although it too goes on where the game would exit. */
export function parseTdfAsGame(bytes: Uint8Array): GameTdf {
  const reader = readerOf(bytes, true);
  const forgiving = reader.read();
  return reader.hasForgiven ? { ...readerOf(bytes, false).read(), forgiving } : forgiving;
}

/** The edits that remove stray bytes and add each ";" that is plainly missing. One may uncover the next. */
export function findRepairs(bytes: Uint8Array): Edit[] {
  const reader = readerOf(bytes, true);
  reader.read();
  return reader.repairs;
}
