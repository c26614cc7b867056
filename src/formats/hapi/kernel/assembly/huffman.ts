// Builds the length-limited Huffman codes that deflate writes.
import { orderByCode, symbolAtRank } from "./code-order";
import { FIXED_MAIN_SYMBOLS, MAX_CODE_LENGTH, nextCode } from "./deflate-format";

/** count << 16 | symbol, for each symbol in use. */
const LEAVES = memory.data(4 * FIXED_MAIN_SYMBOLS, 16);
/** In turn: room for sorting, then each inner node's weight, its parent and its depth. */
const NODES = memory.data(4 * FIXED_MAIN_SYMBOLS, 16);
const BUCKETS = memory.data(4 * 256, 16);
const LEAVES_AT_DEPTH = memory.data(4 * (MAX_CODE_LENGTH + 2), 16);

export function get(array: usize, index: i32): i32 {
  return load<i32>(array + (index << 2));
}

export function set(array: usize, index: i32, value: i32): void {
  store<i32>(array + (index << 2), value);
}

export function addTo(array: usize, index: i32, amount: i32): void {
  set(array, index, get(array, index) + amount);
}

/** One pass of a radix sort. */
function sortByByte(from: usize, to: usize, count: i32, shift: i32): void {
  memory.fill(BUCKETS, 0, 4 * 256);
  for (let index = 0; index < count; index++) addTo(BUCKETS, (get(from, index) >> shift) & 255, 1);
  for (let bucket = 1; bucket < 256; bucket++) addTo(BUCKETS, bucket, get(BUCKETS, bucket - 1));
  for (let index = count - 1; index >= 0; index--) {
    const bucket = (get(from, index) >> shift) & 255;
    addTo(BUCKETS, bucket, -1);
    set(to, get(BUCKETS, bucket), get(from, index));
  }
}

/** Gives how many leaves there are: two at least, as some decoders accept only complete codes. */
function gatherLeaves(counts: usize, symbols: i32): i32 {
  let leaves = 0;
  for (let symbol = 0; symbol < symbols; symbol++) {
    if (get(counts, symbol) > 0) set(LEAVES, leaves++, (get(counts, symbol) << 16) | symbol);
  }
  for (let symbol = 0; leaves < 2; symbol++) if (get(counts, symbol) == 0) set(LEAVES, leaves++, symbol);
  sortByByte(LEAVES, NODES, leaves, 16);
  sortByByte(NODES, LEAVES, leaves, 24);
  return leaves;
}

/** Joins the two lightest until one is left. Nodes arise in order of weight, so two queues will do. */
function linkNodes(leaves: i32): void {
  let leaf = 0;
  let node = 0;
  for (let parent = 0; parent < leaves - 1; parent++) {
    let weight = 0;
    for (let child = 0; child < 2; child++) {
      if (leaf < leaves && (node == parent || get(LEAVES, leaf) >>> 16 <= get(NODES, node))) {
        weight += get(LEAVES, leaf++) >>> 16;
      } else {
        weight += get(NODES, node);
        set(NODES, node++, parent);
      }
    }
    set(NODES, parent, weight);
  }
}

/** From the root down, each node splits a leaf in two: the deepest with room, if its own is too deep. */
function countDepths(leaves: i32, limit: i32): void {
  memory.fill(LEAVES_AT_DEPTH, 0, 4 * (MAX_CODE_LENGTH + 2));
  set(LEAVES_AT_DEPTH, 1, 2);
  set(NODES, leaves - 2, 0);
  for (let node = leaves - 3; node >= 0; node--) {
    set(NODES, node, get(NODES, get(NODES, node)) + 1);
    let depth = min(get(NODES, node), limit - 1);
    while (get(LEAVES_AT_DEPTH, depth) == 0) depth--;
    addTo(LEAVES_AT_DEPTH, depth, -1);
    addTo(LEAVES_AT_DEPTH, depth + 1, 2);
  }
}

/** From i32 counts below 65,536 to u8 code lengths. */
export function chooseLengths(counts: usize, symbols: i32, limit: i32, lengths: usize): void {
  const leaves = gatherLeaves(counts, symbols);
  linkNodes(leaves);
  countDepths(leaves, limit);
  memory.fill(lengths, 0, symbols);
  let leaf = 0;
  for (let depth = limit; depth > 0; depth--) {
    for (let left = get(LEAVES_AT_DEPTH, depth); left > 0; left--) {
      store<u8>(lengths + (get(LEAVES, leaf++) & 0xffff), depth);
    }
  }
}

/** From u8 code lengths to i32 of code << 8 | length. */
export function assignCodes(lengths: usize, symbols: i32, codes: usize): void {
  let code = 0;
  for (let rank = orderByCode(i32(lengths), symbols); rank < symbols; rank++) {
    const symbol = symbolAtRank(rank);
    const bits = i32(load<u8>(lengths + symbol));
    set(codes, symbol, (code << 8) | bits);
    code = nextCode(code, bits);
  }
}

/** How many bits the counted symbols take. */
export function codedSize(counts: usize, lengths: usize, symbols: i32): i32 {
  let bits = 0;
  for (let symbol = 0; symbol < symbols; symbol++)
    bits += get(counts, symbol) * i32(load<u8>(lengths + symbol));
  return bits;
}
