import {
  DISTANCE_SYMBOLS,
  DYNAMIC_BLOCK,
  END_OF_BLOCK,
  FIRST_LENGTH,
  FIXED_BLOCK,
  FIXED_DISTANCE_BITS,
  FIXED_DISTANCE_SYMBOLS,
  FIXED_MAIN_SYMBOLS,
  fixedMainBits,
  HEADER_ORDER,
  HEADER_SYMBOLS,
  MAX_CODE_LENGTH,
  MAX_HEADER_CODE_LENGTH,
  MAIN_SYMBOLS,
  REPEAT_LAST,
  repeatBase,
  repeatExtraBits,
  STORED_BLOCK,
} from "./deflate-format";
import { BAD_BLOCK, BAD_CODE, BAD_DISTANCE, ENDS_EARLY, TOO_LONG } from "./faults";
import {
  buildBlockTables,
  buildHeaderTable,
  DISTANCE_ROOT,
  DISTANCE_TABLE,
  END,
  HEADER_TABLE,
  INVALID,
  LINK,
  LITERAL,
  MAIN_ROOT,
  MAIN_TABLE,
} from "./inflate-tables";
import { copyMatch } from "./match-copy";

const DONE = 0;
const PAUSED = 1;
/** Engines swap in optimised code only between calls, so a long block is decoded in stretches. */
const STRETCH = 16384;
const CODE_LENGTHS = memory.data(FIXED_MAIN_SYMBOLS + FIXED_DISTANCE_SYMBOLS, 16);

/** The address of the next bit, times eight. */
let bitAddress: u64 = 0;
let inputEnd = 0;
let outputStart = 0;
let outputEnd = 0;
let nextOutput = 0;
let hasFixedTables = false;

/** At least 57 bits. */
function bitsAt(address: u64): u64 {
  return load<u64>(i32(address >> 3)) >> (address & 7);
}

function lowBits(bits: u64, count: i32): i32 {
  return i32(bits) & ((1 << count) - 1);
}

function take(count: i32): i32 {
  const value = lowBits(bitsAt(bitAddress), count);
  bitAddress += count;
  return value;
}

/** The address after the last byte that `inflate` used. */
export function inflatedInputEnd(): i32 {
  return i32((bitAddress + 7) >> 3);
}

function copyStoredBlock(): i32 {
  const header = inflatedInputEnd();
  const length = i32(load<u16>(header));
  bitAddress = u64(header + 4) << 3;
  if ((length ^ i32(load<u16>(header, 2))) != 0xffff) return BAD_BLOCK;
  if (header + 4 + length > inputEnd) return ENDS_EARLY;
  if (nextOutput + length > outputEnd) return TOO_LONG;
  memory.copy(nextOutput, header + 4, length);
  nextOutput += length;
  bitAddress += length << 3;
  return DONE;
}

function useFixedCodes(): void {
  if (hasFixedTables) return;
  for (let symbol = 0; symbol < FIXED_MAIN_SYMBOLS; symbol++)
    store<u8>(symbol, fixedMainBits(symbol), CODE_LENGTHS);
  memory.fill(CODE_LENGTHS + FIXED_MAIN_SYMBOLS, u8(FIXED_DISTANCE_BITS), FIXED_DISTANCE_SYMBOLS);
  hasFixedTables = buildBlockTables(i32(CODE_LENGTHS), FIXED_MAIN_SYMBOLS, FIXED_DISTANCE_SYMBOLS);
}

function readDynamicCodes(): bool {
  hasFixedTables = false;
  const mainCount = FIRST_LENGTH + take(5);
  const distanceCount = 1 + take(5);
  const headerCount = 4 + take(4);
  if (mainCount > MAIN_SYMBOLS || distanceCount > DISTANCE_SYMBOLS) return false;
  for (let index = 0; index < HEADER_SYMBOLS; index++) {
    store<u8>(load<u8>(index, HEADER_ORDER), index < headerCount ? take(3) : 0, CODE_LENGTHS);
  }
  if (!buildHeaderTable(i32(CODE_LENGTHS))) return false;

  const count = mainCount + distanceCount;
  for (let index = 0; index < count;) {
    const entry = load<i32>(lowBits(bitsAt(bitAddress), MAX_HEADER_CODE_LENGTH) << 2, HEADER_TABLE);
    const symbol = entry >> 16;
    bitAddress += entry & 63;
    if (symbol < REPEAT_LAST) {
      store<u8>(index++, symbol, CODE_LENGTHS);
      continue;
    }
    const runEnd = index + repeatBase(symbol) + take(repeatExtraBits(symbol));
    if (runEnd > count || (symbol == REPEAT_LAST && index == 0)) return false;
    const repeated = symbol == REPEAT_LAST ? load<u8>(index, CODE_LENGTHS - 1) : 0;
    while (index < runEnd) store<u8>(index++, repeated, CODE_LENGTHS);
  }
  return (
    load<u8>(END_OF_BLOCK, CODE_LENGTHS) != 0 && buildBlockTables(i32(CODE_LENGTHS), mainCount, distanceCount)
  );
}

function mainEntry(bits: u64): i32 {
  return load<i32>(lowBits(bits, MAIN_ROOT) << 2, MAIN_TABLE);
}

function linkedSlot(link: i32, bits: u64, root: i32): i32 {
  return ((link >> 16) + lowBits(bits >> root, MAX_CODE_LENGTH - root)) << 2;
}

/** A length or distance: the entry's base, and the extra bits that follow its code. */
function valueOf(entry: i32, bits: u64): i32 {
  return (entry >> 16) + (lowBits(bits, entry) >> ((entry >> 8) & 15));
}

/** Decodes up to the end of the block, a fault, or just past the end of the input or `outputLimit`. */
function decodeSymbols(outputLimit: i32): i32 {
  const addressLimit = u64(inputEnd) << 3;
  let address = bitAddress;
  let to = nextOutput;
  let outcome = PAUSED;
  let entry = mainEntry(bitsAt(address));
  do {
    // Enough for a whole match (48 bits), or for four literals from the root table and the next entry.
    let bits = bitsAt(address);
    if (entry & LITERAL) {
      store<u8>(to++, entry >> 16);
      bits >>= entry;
      address += u8(entry);
      entry = mainEntry(bits);
      if (entry & LITERAL) {
        store<u8>(to++, entry >> 16);
        bits >>= entry;
        address += u8(entry);
        entry = mainEntry(bits);
        if (entry & LITERAL) {
          store<u8>(to++, entry >> 16);
          address += u8(entry);
          entry = mainEntry(bits >> entry);
          continue;
        }
      }
      bits = bitsAt(address);
    }
    if (entry & (LINK | END | INVALID)) {
      if (entry & LINK) {
        entry = load<i32>(linkedSlot(entry, bits, MAIN_ROOT), MAIN_TABLE);
        continue;
      }
      address += u8(entry);
      outcome = entry & END ? DONE : BAD_CODE;
      break;
    }
    const length = valueOf(entry, bits);
    bits >>= entry;
    address += u8(entry);

    entry = load<i32>(lowBits(bits, DISTANCE_ROOT) << 2, DISTANCE_TABLE);
    if (entry & LINK) entry = load<i32>(linkedSlot(entry, bits, DISTANCE_ROOT), DISTANCE_TABLE);
    const distance = valueOf(entry, bits);
    address += u8(entry);
    // An invalid entry gives a distance of 0.
    if (u32(distance - 1) >= u32(to - outputStart)) {
      outcome = distance == 0 ? BAD_CODE : BAD_DISTANCE;
      break;
    }
    entry = mainEntry(bitsAt(address));
    inline.always(copyMatch(to, distance, length));
    to += length;
  } while (to <= outputLimit && address <= addressLimit);
  bitAddress = address;
  nextOutput = to;
  return outcome;
}

function decodeBlock(kind: i32): i32 {
  if (kind == STORED_BLOCK) return copyStoredBlock();
  if (kind == FIXED_BLOCK) useFixedCodes();
  else if (kind != DYNAMIC_BLOCK || !readDynamicCodes()) return BAD_BLOCK;
  let outcome = PAUSED;
  while (outcome == PAUSED && inflatedInputEnd() <= inputEnd) {
    outcome = decodeSymbols(min(nextOutput + STRETCH, outputEnd));
    if (nextOutput > outputEnd) return TOO_LONG;
  }
  return outcome;
}

/**
 * Decodes a raw deflate stream, and gives the unpacked length or a fault. Strays up to 300 bytes past
 * the input (a header's worth) and the output (a match's). What it reads there never counts.
 */
export function inflate(input: i32, inputLength: i32, output: i32, capacity: i32): i32 {
  bitAddress = u64(input) << 3;
  inputEnd = input + inputLength;
  outputStart = nextOutput = output;
  outputEnd = output + capacity;
  memory.fill(inputEnd, 0, 16);
  while (true) {
    const isLast = take(1) == 1;
    const outcome = decodeBlock(take(2));
    if (inflatedInputEnd() > inputEnd) return ENDS_EARLY;
    if (outcome != DONE) return outcome;
    if (isLast) return nextOutput - output;
  }
}
