// The header of a dynamic block: both alphabets' code lengths, in runs, under a code of their own.
import { putBits, putCode } from "./bit-writer";
import {
  DISTANCE_SYMBOLS,
  FEW_ZEROS,
  FIRST_LENGTH,
  HEADER_ORDER,
  HEADER_SYMBOLS,
  MAX_HEADER_CODE_LENGTH,
  MAIN_SYMBOLS,
  MANY_ZEROS,
  REPEAT_LAST,
  repeatBase,
  repeatExtraBits,
} from "./deflate-format";
import { addTo, assignCodes, chooseLengths, codedSize } from "./huffman";

/** Pairs of bytes: a symbol and its extra bits. */
const RUNS = memory.data(2 * (MAIN_SYMBOLS + DISTANCE_SYMBOLS), 16);
const COUNTS = memory.data(4 * HEADER_SYMBOLS, 16);
const LENGTHS = memory.data(HEADER_SYMBOLS, 16);
const CODES = memory.data(4 * HEADER_SYMBOLS, 16);

let runCount = 0;
let extraBits = 0;
let mainCount = 0;
let distanceCount = 0;
let headerCount = 0;

function addRun(symbol: i32, extra: i32): void {
  store<u16>(runCount++ << 1, symbol | (extra << 8), RUNS);
  addTo(COUNTS, symbol, 1);
  extraBits += repeatExtraBits(symbol);
}

/** Gives how many lengths are left once the closing zeros are dropped. */
function addLengths(lengths: usize, symbols: i32, fewest: i32): i32 {
  let count = symbols;
  while (count > fewest && load<u8>(lengths + count - 1) == 0) count--;
  let last = -1;
  for (let index = 0; index < count;) {
    const bits = i32(load<u8>(lengths + index));
    const most = min(count - index, bits == 0 ? 138 : bits == last ? 6 : 1);
    let run = 1;
    while (run < most && i32(load<u8>(lengths + index + run)) == bits) run++;
    if (run < 3) {
      addRun(bits, 0);
      index++;
    } else {
      const symbol = bits != 0 ? REPEAT_LAST : run < repeatBase(MANY_ZEROS) ? FEW_ZEROS : MANY_ZEROS;
      addRun(symbol, run - repeatBase(symbol));
      index += run;
    }
    last = bits;
  }
  return count;
}

function lengthInOrder(index: i32): i32 {
  return load<u8>(load<u8>(index, HEADER_ORDER), LENGTHS);
}

/** Gives the size in bits of what `putHeader` will write. */
export function planHeader(mainLengths: usize, distanceLengths: usize): i32 {
  memory.fill(COUNTS, 0, 4 * HEADER_SYMBOLS);
  runCount = extraBits = 0;
  mainCount = addLengths(mainLengths, MAIN_SYMBOLS, FIRST_LENGTH);
  distanceCount = addLengths(distanceLengths, DISTANCE_SYMBOLS, 1);
  chooseLengths(COUNTS, HEADER_SYMBOLS, MAX_HEADER_CODE_LENGTH, LENGTHS);
  headerCount = HEADER_SYMBOLS;
  while (headerCount > 4 && lengthInOrder(headerCount - 1) == 0) headerCount--;
  return 14 + 3 * headerCount + codedSize(COUNTS, LENGTHS, HEADER_SYMBOLS) + extraBits;
}

export function putHeader(): void {
  putBits(mainCount - FIRST_LENGTH, 5);
  putBits(distanceCount - 1, 5);
  putBits(headerCount - 4, 4);
  for (let index = 0; index < headerCount; index++) putBits(lengthInOrder(index), 3);
  assignCodes(LENGTHS, HEADER_SYMBOLS, CODES);
  for (let index = 0; index < runCount; index++) {
    const symbol = i32(load<u8>(index << 1, RUNS));
    putCode(CODES, symbol);
    putBits(load<u8>(index << 1, RUNS + 1), repeatExtraBits(symbol));
  }
}
