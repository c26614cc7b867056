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
  codeWords: number;
}

export interface CobScript {
  name: string;
  start: number;
  /** Up to the next script or the end of the code. */
  words: number;
}

export function parseCob(bytes: Uint8Array): Cob {
  const file = assetCursor(bytes, "a COB", 44);
  const [version, scriptCount, pieceCount, statedWords, staticCount] = repeat(6, () => file.u32());
  const [startsOffset, scriptsOffset, piecesOffset, codeOffset, textOffset] = repeat(5, () => file.u32());
  const sounds = version === 6 ? readNames(file, file.u32(), file.u32(), "sounds") : [];
  const pieces = readNames(file, piecesOffset, pieceCount, "pieces");
  const names = readNames(file, scriptsOffset, scriptCount, "scripts");
  file.require(codeOffset, statedWords * 4, "the code");

  const startTable = tableAt(file, startsOffset, scriptCount, 4, "the list of script starts");
  const starts = repeat(scriptCount, () => startTable.u32());
  const ordered = starts.toSorted((a, b) => a - b);
  // Some compilers understate the length, which the game never reads. The code then runs up to the next table.
  const later = [startsOffset, scriptsOffset, piecesOffset, textOffset].filter(
    (offset) => offset > codeOffset,
  );
  const room = Math.floor((Math.min(...later, bytes.length) - codeOffset) / 4);
  const codeWords = (ordered.at(-1) ?? -1) >= statedWords ? Math.max(room, statedWords) : statedWords;
  const ends = new Map(ordered.map((start, index) => [start, ordered.at(index + 1)]));
  const scripts = starts.map((start, index) => {
    if (start > codeWords) throw file.error(`the script "${names[index]}" starts past the end of the code`);
    return { name: names[index], start, words: (ends.get(start) ?? codeWords) - start };
  });
  return { version, scripts, pieces, sounds, staticCount, codeWords };
}

function readNames(file: Cursor, offset: number, count: number, what: string): string[] {
  requireWithin(count, ASSET_LIMITS.scriptNames, what);
  const pointers = tableAt(file, offset, count, 4, `the list of ${what}`);
  return repeat(count, () => file.textAt(pointers.u32(), ASSET_LIMITS.nameBytes));
}
