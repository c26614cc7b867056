// The constants of RFC 1951.
export const STORED_BLOCK = 0;
export const FIXED_BLOCK = 1;
export const DYNAMIC_BLOCK = 2;

export const WINDOW_SIZE = 32768;
export const SHORTEST_MATCH = 3;
export const MAX_MATCH_LENGTH = 258;
export const MAX_CODE_LENGTH = 15;

// The main alphabet is the literals, the end of the block and the match lengths. It and the alphabet of
// distances each have two more symbols in the fixed code, which no stream may use.
export const END_OF_BLOCK = 256;
export const FIRST_LENGTH = 257;
export const MAIN_SYMBOLS = 286;
export const DISTANCE_SYMBOLS = 30;
export const FIXED_MAIN_SYMBOLS = 288;
export const FIXED_DISTANCE_SYMBOLS = 32;
export const FIXED_DISTANCE_BITS = 5;

// The alphabet in which a dynamic block's header gives the code lengths.
export const HEADER_SYMBOLS = 19;
export const MAX_HEADER_CODE_LENGTH = 7;
export const REPEAT_LAST = 16;
export const FEW_ZEROS = 17;
export const MANY_ZEROS = 18;
export const HEADER_ORDER = memory.data<u8>([
  16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15,
]);

export function repeatExtraBits(symbol: i32): i32 {
  return symbol == MANY_ZEROS ? 7 : symbol < REPEAT_LAST ? 0 : symbol - 14;
}

export function repeatBase(symbol: i32): i32 {
  return symbol == MANY_ZEROS ? 11 : 3;
}

export function lengthExtraBits(symbol: i32): i32 {
  return symbol < 265 || symbol == 285 ? 0 : (symbol - 261) >> 2;
}

export function lengthBase(symbol: i32): i32 {
  if (symbol == 285) return MAX_MATCH_LENGTH;
  const rank = symbol - FIRST_LENGTH;
  return SHORTEST_MATCH + (rank < 4 ? rank : (4 | (rank & 3)) << lengthExtraBits(symbol));
}

export function distanceExtraBits(symbol: i32): i32 {
  return max((symbol >> 1) - 1, 0);
}

export function distanceBase(symbol: i32): i32 {
  return 1 + (symbol < 2 ? symbol : (2 | (symbol & 1)) << distanceExtraBits(symbol));
}

export function fixedMainBits(symbol: i32): i32 {
  return symbol < 144 ? 8 : symbol < 256 ? 9 : symbol < 280 ? 7 : 8;
}

/** The canonical code after `code`. Both are bit-reversed, as they lie in the stream. */
export function nextCode(code: i32, bits: i32): i32 {
  const carry = i32(u32(0x80000000) >>> clz(code ^ ((1 << bits) - 1)));
  return (code & (carry - 1)) | carry;
}
