// Gathers the literals and matches of one block, and writes it in whichever kind is smallest.
import { finishByte, putBits, putBytes, putCode } from "./bit-writer";
import {
  DISTANCE_SYMBOLS,
  distanceExtraBits,
  DYNAMIC_BLOCK,
  END_OF_BLOCK,
  FIRST_LENGTH,
  FIXED_BLOCK,
  FIXED_DISTANCE_BITS,
  FIXED_DISTANCE_SYMBOLS,
  FIXED_MAIN_SYMBOLS,
  fixedMainBits,
  lengthBase,
  lengthExtraBits,
  MAX_CODE_LENGTH,
  MAX_MATCH_LENGTH,
  MAIN_SYMBOLS,
  STORED_BLOCK,
} from "./deflate-format";
import { planHeader, putHeader } from "./deflate-header";
import { addTo, assignCodes, chooseLengths, codedSize } from "./huffman";
import { SEGMENT_LENGTH } from "./match-lists";

/** What a stored block can hold. */
export const MAX_STORED_LENGTH = 65535;
/** What a symbol would cost if it had a code. */
const UNUSED_SYMBOL_BITS = 11;
/** A literal's byte, or distance << 16 | length. */
const TOKENS = memory.data(4 * SEGMENT_LENGTH, 16);

// These hold the main alphabet and then the distances.
const DISTANCES = FIXED_MAIN_SYMBOLS;
export const ALL_SYMBOLS = DISTANCES + FIXED_DISTANCE_SYMBOLS;
const COUNTS = memory.data(4 * ALL_SYMBOLS, 16);
const CODES = memory.data(4 * ALL_SYMBOLS, 16);
const DYNAMIC_LENGTHS = memory.data(ALL_SYMBOLS, 16);
const FIXED_LENGTHS = memory.data(ALL_SYMBOLS, 16);
const EXTRA_BITS = memory.data(ALL_SYMBOLS, 16);
/** For each match length, the value of its extra bits << 16 | its symbol. */
const LENGTH_SYMBOLS = memory.data(4 * (MAX_MATCH_LENGTH + 1), 16);

for (let symbol = 0; symbol < ALL_SYMBOLS; symbol++) {
  const isMain = symbol < DISTANCES;
  store<u8>(symbol, isMain ? fixedMainBits(symbol) : FIXED_DISTANCE_BITS, FIXED_LENGTHS);
  store<u8>(symbol, isMain ? lengthExtraBits(symbol) : distanceExtraBits(symbol - DISTANCES), EXTRA_BITS);
}
for (let symbol = FIRST_LENGTH; symbol < MAIN_SYMBOLS; symbol++) {
  for (let extra = 0; extra < 1 << lengthExtraBits(symbol); extra++) {
    store<i32>((lengthBase(symbol) + extra) << 2, (extra << 16) | symbol, LENGTH_SYMBOLS);
  }
}

export let tokenCount = 0;
let plannedKind = STORED_BLOCK;

export function lengthSymbol(length: i32): i32 {
  return load<u16>(length << 2, LENGTH_SYMBOLS);
}

export function distanceSymbol(distance: i32): i32 {
  const extraBits = 30 - clz((distance - 1) | 2);
  return DISTANCES + 2 * extraBits + ((distance - 1) >> extraBits);
}

export function addLiteral(byte: i32): void {
  store<i32>(tokenCount++ << 2, byte, TOKENS);
  addTo(COUNTS, byte, 1);
}

export function addMatch(length: i32, distance: i32): void {
  store<i32>(tokenCount++ << 2, (distance << 16) | length, TOKENS);
  addTo(COUNTS, lengthSymbol(length), 1);
  addTo(COUNTS, distanceSymbol(distance), 1);
}

function putWithExtra(symbol: i32, extra: i32): void {
  const code = load<i32>(symbol << 2, CODES);
  const bits = code & 255;
  inline.always(putBits((code >> 8) | (extra << bits), bits + i32(load<u8>(symbol, EXTRA_BITS))));
}

function putTokens(lengths: usize): void {
  assignCodes(lengths, FIXED_MAIN_SYMBOLS, CODES);
  assignCodes(lengths + DISTANCES, FIXED_DISTANCE_SYMBOLS, CODES + 4 * DISTANCES);
  for (let index = 0; index < tokenCount; index++) {
    const token = load<i32>(index << 2, TOKENS);
    const distance = token >>> 16;
    if (distance == 0) {
      inline.always(putCode(CODES, token));
      continue;
    }
    const length = load<i32>((token & 0xffff) << 2, LENGTH_SYMBOLS);
    inline.always(putWithExtra(length & 0xffff, length >> 16));
    const symbol = distanceSymbol(distance);
    const extraBits = i32(load<u8>(symbol, EXTRA_BITS));
    inline.always(putWithExtra(symbol, (distance - 1) & ((1 << extraBits) - 1)));
  }
  putCode(CODES, END_OF_BLOCK);
}

function putBlockKind(kind: i32, isFinal: bool): void {
  putBits((kind << 1) | i32(isFinal), 3);
}

export function putStoredBlock(start: i32, length: i32, isFinal: bool): void {
  if (length > MAX_STORED_LENGTH) {
    putStoredBlock(start, MAX_STORED_LENGTH, false);
    putStoredBlock(start + MAX_STORED_LENGTH, length - MAX_STORED_LENGTH, isFinal);
    return;
  }
  putBlockKind(STORED_BLOCK, isFinal);
  finishByte();
  putBits(u32(length | (~length << 16)), 32);
  putBytes(start, length);
}

/** Chooses the kind and the codes of a block of `length` bytes, and gives its size in bits. */
export function planBlock(counts: usize, length: i32): i32 {
  chooseLengths(counts, MAIN_SYMBOLS, MAX_CODE_LENGTH, DYNAMIC_LENGTHS);
  chooseLengths(counts + 4 * DISTANCES, DISTANCE_SYMBOLS, MAX_CODE_LENGTH, DYNAMIC_LENGTHS + DISTANCES);
  const headerSize = planHeader(DYNAMIC_LENGTHS, DYNAMIC_LENGTHS + DISTANCES);
  const dynamicSize = headerSize + codedSize(counts, DYNAMIC_LENGTHS, ALL_SYMBOLS);
  const fixedSize = codedSize(counts, FIXED_LENGTHS, ALL_SYMBOLS);
  const packedSize = min(dynamicSize, fixedSize) + codedSize(counts, EXTRA_BITS, ALL_SYMBOLS);
  const storedSize = 8 * (length + 4);
  plannedKind =
    storedSize <= packedSize ? STORED_BLOCK : fixedSize <= dynamicSize ? FIXED_BLOCK : DYNAMIC_BLOCK;
  return min(storedSize, packedSize);
}

/** In the block that was last planned, with its extra bits. */
export function bitsOfSymbol(symbol: i32): i32 {
  const bits = i32(load<u8>((plannedKind == FIXED_BLOCK ? FIXED_LENGTHS : DYNAMIC_LENGTHS) + symbol));
  return (bits == 0 ? UNUSED_SYMBOL_BITS : bits) + i32(load<u8>(symbol, EXTRA_BITS));
}

/** Writes what was added since the last block, which covers `length` bytes at `start`: a segment at most. */
export function putBlock(start: i32, length: i32, isFinal: bool): void {
  addTo(COUNTS, END_OF_BLOCK, 1);
  planBlock(COUNTS, length);
  if (plannedKind == STORED_BLOCK) putStoredBlock(start, length, isFinal);
  else {
    putBlockKind(plannedKind, isFinal);
    if (plannedKind == DYNAMIC_BLOCK) putHeader();
    putTokens(plannedKind == DYNAMIC_BLOCK ? DYNAMIC_LENGTHS : FIXED_LENGTHS);
  }
  memory.fill(COUNTS, 0, 4 * ALL_SYMBOLS);
  tokenCount = 0;
}
