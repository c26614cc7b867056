// A header of u32 fields, where → is a pointer.
// 0   version (4; Kingdoms 6; the game takes any), script count, piece count, words of code, static count, 0
// 24  → script starts, → script names, → piece names, → code, → the names' text
// 44  version 6 only: → sound names, sound count
import type { Cursor } from "../../bytes/cursor.ts";
import { assetCursor, repeat, tableAt } from "../asset-cursor.ts";
import { ASSET_LIMITS, requireWithin } from "../limits.ts";

/** A unit's compiled script. Code is measured in words of 4 bytes. */
export interface Cob {
  version: number;
  scripts: CobScript[];
  /** Pieces of the unit's model. */
  pieces: string[];
  /** Only Kingdoms has any. */
  sounds: string[];
  staticCount: number;
  code: Int32Array;
  /** How many words fewer the header states. Some compilers get that wrong, and the game never reads it. */
  understatedBy: number;
}

export interface CobScript {
  name: string;
  /** It runs until it returns, which may be in the next script. */
  start: number;
}

export const COB_VERSION = { ta: 4, kingdoms: 6 };

export function parseCob(bytes: Uint8Array): Cob {
  const file = assetCursor(bytes, "a COB", 44);
  const [version, scriptCount, pieceCount, statedWords, staticCount] = repeat(6, () => file.u32());
  const [startsOffset, scriptsOffset, piecesOffset, codeOffset, textOffset] = repeat(5, () => file.u32());
  const sounds = version === COB_VERSION.kingdoms ? readNames(file, file.u32(), file.u32(), "sounds") : [];
  const pieces = readNames(file, piecesOffset, pieceCount, "pieces");
  const scriptNames = readNames(file, scriptsOffset, scriptCount, "scripts");
  file.require(codeOffset, statedWords * 4, "the code");

  const startTable = tableAt(file, startsOffset, scriptCount, 4, "the list of script starts");
  const scripts = scriptNames.map((name) => ({ name, start: startTable.u32() }));
  // Whatever its stated length, the code runs up to the next table.
  const later = [startsOffset, scriptsOffset, piecesOffset, textOffset].filter(
    (offset) => offset >= codeOffset,
  );
  const room = Math.floor((Math.min(...later, bytes.length) - codeOffset) / 4);
  const codeWords = Math.max(room, statedWords);
  const stray = scripts.find(({ start }) => start > codeWords);
  if (stray) throw file.error(`the script "${stray.name}" starts past the end of the code`);
  const code = wordsOf(bytes.subarray(codeOffset, codeOffset + codeWords * 4));
  return { version, scripts, pieces, sounds, staticCount, code, understatedBy: codeWords - statedWords };
}

/** Every machine that runs a browser is little-endian, as the file is. */
export function wordsOf(bytes: Uint8Array): Int32Array {
  return new Int32Array(new Uint8Array(bytes).buffer);
}

export function bytesOfWords({ buffer, byteOffset, byteLength }: Int32Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** For one that is to be decompiled or run. */
export function requireScriptSize({ code, staticCount }: Cob): void {
  requireWithin(code.length, ASSET_LIMITS.scriptWords, "words of code");
  requireWithin(staticCount, ASSET_LIMITS.scriptNames, "static variables");
}

/** The scripts in the order of their code, each with its place in the list and the start of the next. */
export function scriptsInCodeOrder({ scripts, code }: Cob): (CobScript & { index: number; end: number })[] {
  return scripts
    .map((script, index) => ({ ...script, index }))
    .sort((a, b) => a.start - b.start)
    .map((script, place, all) => ({ ...script, end: all.at(place + 1)?.start ?? code.length }));
}

function readNames(file: Cursor, offset: number, count: number, what: string): string[] {
  requireWithin(count, ASSET_LIMITS.scriptNames, what);
  const pointers = tableAt(file, offset, count, 4, `the list of ${what}`);
  return repeat(count, () => file.textAt(pointers.u32(), ASSET_LIMITS.nameBytes));
}
