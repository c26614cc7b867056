import { FIXED_MAIN_SYMBOLS, MAX_CODE_LENGTH } from "./deflate-format";

const ORDERED = memory.data(2 * FIXED_MAIN_SYMBOLS, 16);
const PLACES = memory.data(4 * (MAX_CODE_LENGTH + 1), 16);

/** The share of all bit strings that no code begins, where `NO_CODES` is all. Negative if overdrawn. */
export let spareCodes = 0;
export const NO_CODES = 1 << MAX_CODE_LENGTH;

/** Puts symbols in the order of their canonical codes, and gives the rank of the first that has one. */
export function orderByCode(lengths: i32, count: i32): i32 {
  memory.fill(PLACES, 0, 4 * (MAX_CODE_LENGTH + 1));
  for (let symbol = 0; symbol < count; symbol++) {
    const slot = i32(load<u8>(lengths + symbol)) << 2;
    store<i32>(slot, load<i32>(slot, PLACES) + 1, PLACES);
  }
  const unused = load<i32>(PLACES);
  let place = unused;
  spareCodes = NO_CODES;
  for (let bits = 1; bits <= MAX_CODE_LENGTH; bits++) {
    const codes = load<i32>(bits << 2, PLACES);
    store<i32>(bits << 2, place, PLACES);
    place += codes;
    spareCodes -= codes << (MAX_CODE_LENGTH - bits);
  }
  for (let symbol = 0; symbol < count; symbol++) {
    const slot = i32(load<u8>(lengths + symbol)) << 2;
    if (slot == 0) continue;
    const rank = load<i32>(slot, PLACES);
    store<u16>(rank << 1, symbol, ORDERED);
    store<i32>(slot, rank + 1, PLACES);
  }
  return unused;
}

export function symbolAtRank(rank: i32): i32 {
  return load<u16>(rank << 1, ORDERED);
}
