import { countFrom, sumLanes } from "./masks";

const ADLER_MODULUS: u32 = 65521;
/** The most bytes, in whole vectors, whose sums fit in 32 bits. */
const ADLER_RUN = 5552;

export function adler32(start: i32, length: i32): u32 {
  const end = start + length;
  const firstWeights = i16x8(16, 15, 14, 13, 12, 11, 10, 9);
  const lastWeights = i16x8(8, 7, 6, 5, 4, 3, 2, 1);
  let low: u32 = 1;
  let high: u32 = 0;
  let at = start;
  while (at < end) {
    const runEnd = min(at + ADLER_RUN, end);
    let sums = i32x4(low, 0, 0, 0);
    let earlierSums = i32x4.splat(0);
    let weighted = i32x4.splat(0);
    for (; at + 16 <= runEnd; at += 16) {
      const first = v128.load8x8_u(at);
      const last = v128.load8x8_u(at, 8);
      earlierSums = i32x4.add(earlierSums, sums);
      sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_s(i16x8.add(first, last)));
      weighted = i32x4.add(weighted, i32x4.dot_i16x8_s(first, firstWeights));
      weighted = i32x4.add(weighted, i32x4.dot_i16x8_s(last, lastWeights));
    }
    low = sumLanes(sums);
    high += sumLanes(i32x4.add(i32x4.shl(earlierSums, 4), weighted));
    for (; at < runEnd; at++) {
      low += u32(load<u8>(at));
      high += low;
    }
    low %= ADLER_MODULUS;
    high %= ADLER_MODULUS;
  }
  return (high << 16) | low;
}

const CRC_POLYNOMIAL: u32 = 0xedb88320;
const CRC_STRIDE = 16;
/** Table n holds the remainder of each byte followed by n zero bytes. */
const CRC_TABLES = memory.data(CRC_STRIDE * 1024, 16);
let hasCrcTables = false;

function buildCrcTables(): void {
  for (let byte = 0; byte < 256; byte++) {
    let remainder = u32(byte);
    for (let table = 0; table < CRC_STRIDE; table++) {
      for (let bit = 0; bit < 8; bit++) remainder = (remainder >> 1) ^ (remainder & 1 ? CRC_POLYNOMIAL : 0);
      store<u32>(table * 1024 + byte * 4, remainder, CRC_TABLES);
    }
  }
  hasCrcTables = true;
}

/** The remainder of four bytes followed by `zeros` zero bytes. */
function crcOfWord(word: u32, zeros: i32): u32 {
  const tables = zeros * 1024;
  return (
    load<u32>(tables + ((word << 2) & 0x3fc), CRC_TABLES + 3072) ^
    load<u32>(tables + ((word >> 6) & 0x3fc), CRC_TABLES + 2048) ^
    load<u32>(tables + ((word >> 14) & 0x3fc), CRC_TABLES + 1024) ^
    load<u32>(tables + ((word >> 22) & 0x3fc), CRC_TABLES)
  );
}

export function crc32(start: i32, length: i32, previous: u32): u32 {
  if (!hasCrcTables) buildCrcTables();
  const end = start + length;
  let crc = ~previous;
  let at = start;
  for (; at + CRC_STRIDE <= end; at += CRC_STRIDE) {
    crc =
      inline.always(crcOfWord(load<u32>(at, 12), 0)) ^
      inline.always(crcOfWord(load<u32>(at, 8), 4)) ^
      inline.always(crcOfWord(load<u32>(at, 4), 8)) ^
      inline.always(crcOfWord(load<u32>(at) ^ crc, 12));
  }
  for (; at < end; at++) crc = (crc >> 8) ^ load<u32>(((crc ^ u32(load<u8>(at))) & 255) << 2, CRC_TABLES);
  return ~crc;
}

const LANES = memory.data(64, 16);

/** Folds value v at index i into the four bytes of a file checksum: Σv, ⊕v, Σ(v ^ i), ⊕(v + i). */
function foldIn(checksum: i32, sum: i32, xor: i32, mixedSum: i32, mixedXor: i32): i32 {
  const sums = ((checksum & 0xff00ff) + (sum | ((mixedSum & 255) << 16))) & 0xff00ff;
  return sums | ((checksum & ~0xff00ff) ^ (xor << 8) ^ (mixedXor << 24));
}

/** Version 2's checksum of an unpacked file. */
export function fileChecksum(start: i32, length: i32, firstIndex: i32, previous: i32): i32 {
  let sums = i8x16.splat(0);
  let xors = sums;
  let mixedSums = sums;
  let mixedXors = sums;
  let indices = countFrom(firstIndex);
  let done = 0;
  for (; done + 16 <= length; done += 16) {
    const values = v128.load(start + done);
    sums = i8x16.add(sums, values);
    xors = v128.xor(xors, values);
    mixedSums = i8x16.add(mixedSums, v128.xor(values, indices));
    mixedXors = v128.xor(mixedXors, i8x16.add(values, indices));
    indices = i8x16.add(indices, i8x16.splat(16));
  }
  v128.store(LANES, sums);
  v128.store(LANES, xors, 16);
  v128.store(LANES, mixedSums, 32);
  v128.store(LANES, mixedXors, 48);
  let checksum = previous;
  for (let lane = LANES; lane < LANES + 16; lane++) {
    checksum = foldIn(checksum, load<u8>(lane), load<u8>(lane, 16), load<u8>(lane, 32), load<u8>(lane, 48));
  }
  for (; done < length; done++) {
    const value = i32(load<u8>(start + done));
    const index = firstIndex + done;
    checksum = foldIn(checksum, value, value, value ^ index, value + index);
  }
  return checksum;
}
