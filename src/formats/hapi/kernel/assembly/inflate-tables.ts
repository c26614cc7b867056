// Tables that turn the next bits of a stream into an entry: value << 16 | flags | code bits << 8 | all
// bits, where "all" adds the extra bits of a length or distance. A code longer than the table's root
// leads through a LINK to a second table, which is indexed by the rest of the 15 bits.
import { NO_CODES, orderByCode, spareCodes, symbolAtRank } from "./code-order";
import {
  distanceBase,
  distanceExtraBits,
  DISTANCE_SYMBOLS,
  END_OF_BLOCK,
  FIXED_DISTANCE_SYMBOLS,
  FIXED_MAIN_SYMBOLS,
  HEADER_SYMBOLS,
  lengthBase,
  lengthExtraBits,
  MAX_CODE_LENGTH,
  MAX_HEADER_CODE_LENGTH,
  MAIN_SYMBOLS,
  nextCode,
} from "./deflate-format";

export const LITERAL = 0x8000;
export const LINK = 0x4000;
export const END = 0x2000;
export const INVALID = 0x1000;

export const MAIN_ROOT = 11;
export const DISTANCE_ROOT = 8;
export const MAIN_TABLE = memory.data(
  4 * ((1 << MAIN_ROOT) + (MAIN_SYMBOLS << (MAX_CODE_LENGTH - MAIN_ROOT))),
  16,
);
export const DISTANCE_TABLE = memory.data(
  4 * ((1 << DISTANCE_ROOT) + (DISTANCE_SYMBOLS << (MAX_CODE_LENGTH - DISTANCE_ROOT))),
  16,
);
export const HEADER_TABLE = memory.data(4 << MAX_HEADER_CODE_LENGTH, 16);

// Each symbol's entry, less its code's length. The header's symbols borrow those of the literals.
const MAIN_MEANINGS = memory.data(4 * FIXED_MAIN_SYMBOLS, 16);
const DISTANCE_MEANINGS = memory.data(4 * FIXED_DISTANCE_SYMBOLS, 16);

function mainMeaning(symbol: i32): i32 {
  if (symbol < END_OF_BLOCK) return (symbol << 16) | LITERAL;
  if (symbol == END_OF_BLOCK) return END;
  return symbol < MAIN_SYMBOLS ? (lengthBase(symbol) << 16) | lengthExtraBits(symbol) : INVALID;
}

function distanceMeaning(symbol: i32): i32 {
  return symbol < DISTANCE_SYMBOLS ? (distanceBase(symbol) << 16) | distanceExtraBits(symbol) : INVALID;
}

for (let symbol = 0; symbol < FIXED_MAIN_SYMBOLS; symbol++) {
  store<i32>(symbol << 2, mainMeaning(symbol), MAIN_MEANINGS);
  if (symbol < FIXED_DISTANCE_SYMBOLS) store<i32>(symbol << 2, distanceMeaning(symbol), DISTANCE_MEANINGS);
}

/** Repeats a table of `bits` until it is one of `wanted` bits. */
function widen(table: i32, bits: i32, wanted: i32): void {
  for (let size = 4 << bits; size < 4 << wanted; size <<= 1) memory.copy(table + size, table, size);
}

/** False if the lengths make no code. As in zlib, only a lone one-bit code, or none, may leave gaps. */
function buildTable(table: i32, root: i32, meanings: i32, lengths: i32, count: i32): bool {
  const firstRank = orderByCode(lengths, count);
  const isLone = firstRank == count - 1 && spareCodes == NO_CODES / 2;
  if (spareCodes != 0 && spareCodes != NO_CODES && !isLone) return false;

  store<i32>(table, INVALID);
  store<i32>(table, INVALID, 4);
  const linkedSize = 1 << (MAX_CODE_LENGTH - root);
  let width = 1;
  let code = 0;
  let linkedPrefix = -1;
  let linked = (1 << root) - linkedSize;
  for (let rank = firstRank; rank < count; rank++) {
    const symbol = symbolAtRank(rank);
    const bits = i32(load<u8>(lengths + symbol));
    const entry = load<i32>(meanings + (symbol << 2)) + bits * 0x101;
    if (width < min(bits, root)) {
      widen(table, width, min(bits, root));
      width = min(bits, root);
    }
    if (bits <= root) store<i32>(table + (code << 2), entry);
    else {
      const prefix = code & ((1 << root) - 1);
      if (prefix != linkedPrefix) {
        linkedPrefix = prefix;
        linked += linkedSize;
        store<i32>(table + (prefix << 2), (linked << 16) | LINK);
      }
      for (let rest = code >> root; rest < linkedSize; rest += 1 << (bits - root)) {
        store<i32>(table + ((linked + rest) << 2), entry);
      }
    }
    code = nextCode(code, bits);
  }
  widen(table, width, root);
  return true;
}

export function buildHeaderTable(lengths: i32): bool {
  const table = i32(HEADER_TABLE);
  return (
    buildTable(table, MAX_HEADER_CODE_LENGTH, i32(MAIN_MEANINGS), lengths, HEADER_SYMBOLS) && spareCodes == 0
  );
}

/** The distances' code lengths follow those of the main alphabet. */
export function buildBlockTables(lengths: i32, mainCount: i32, distanceCount: i32): bool {
  return (
    buildTable(i32(MAIN_TABLE), MAIN_ROOT, i32(MAIN_MEANINGS), lengths, mainCount) &&
    buildTable(i32(DISTANCE_TABLE), DISTANCE_ROOT, i32(DISTANCE_MEANINGS), lengths + mainCount, distanceCount)
  );
}
