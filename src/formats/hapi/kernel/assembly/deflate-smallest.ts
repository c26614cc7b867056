// Cuts each segment into the blocks that cost least, and searches each block's path with its own prices.
import { finishByte, startBits } from "./bit-writer";
import { LITERAL_STEP, stepAt } from "./cheapest-path";
import { addLiteral, addMatch, ALL_SYMBOLS, planBlock, putBlock } from "./deflate-block";
import { END_OF_BLOCK, MAX_MATCH_LENGTH, SHORTEST_MATCH, WINDOW_SIZE } from "./deflate-format";
import { countPath, findPath, guessPath } from "./deflate-path";
import { addTo, get, set } from "./huffman";
import { listMatches, resetMatchLists, SEGMENT_LENGTH } from "./match-lists";

const BLOCK_SEARCHES = 2;
/** Blocks end only where a cell does. */
const CELL_LENGTH = 4096;
const MAX_CELLS = SEGMENT_LENGTH / CELL_LENGTH;
const COUNTS_SIZE = 4 * ALL_SYMBOLS;

const COUNTS = memory.data(COUNTS_SIZE, 16);
const CELL_COUNTS = memory.data(COUNTS_SIZE * MAX_CELLS, 16);
const CELL_STARTS = memory.data(4 * (MAX_CELLS + 1), 16);
/** For each cell, the cell after the best block that starts there, and the bits from there to the end. */
const BLOCK_ENDS = memory.data(4 * (MAX_CELLS + 1), 16);
const BITS_TO_END = memory.data(4 * (MAX_CELLS + 1), 16);

function clearCounts(): void {
  memory.fill(COUNTS, 0, COUNTS_SIZE);
  addTo(COUNTS, END_OF_BLOCK, 1);
}

function improvePath(start: i32, from: i32, to: i32): void {
  clearCounts();
  countPath(start, from, to, COUNTS);
  planBlock(COUNTS, to - from);
  findPath(start, from, to);
}

/** Gives how many cells there are. Each starts on a step of the path. */
function countCells(start: i32, length: i32): i32 {
  let cells = 0;
  for (let offset = 0; offset < length;) {
    const counts = CELL_COUNTS + cells++ * COUNTS_SIZE;
    memory.fill(counts, 0, COUNTS_SIZE);
    offset = countPath(start, offset, min(cells * CELL_LENGTH, length), counts);
    set(CELL_STARTS, cells, offset);
  }
  return cells;
}

function chooseBlocks(cells: i32): void {
  set(BITS_TO_END, cells, 0);
  for (let first = cells - 1; first >= 0; first--) {
    clearCounts();
    set(BITS_TO_END, first, i32.MAX_VALUE);
    for (let end = first + 1; end <= cells; end++) {
      const counts = CELL_COUNTS + (end - 1) * COUNTS_SIZE;
      for (let symbol = 0; symbol < ALL_SYMBOLS; symbol++) addTo(COUNTS, symbol, get(counts, symbol));
      const bits = planBlock(COUNTS, get(CELL_STARTS, end) - get(CELL_STARTS, first)) + get(BITS_TO_END, end);
      if (bits > get(BITS_TO_END, first)) continue;
      set(BITS_TO_END, first, bits);
      set(BLOCK_ENDS, first, end);
    }
  }
}

function putSegment(start: i32, length: i32, isFinal: bool): void {
  guessPath(length);
  improvePath(start, 0, length);
  const cells = countCells(start, length);
  chooseBlocks(cells);
  for (let cell = 0; cell < cells; cell = get(BLOCK_ENDS, cell)) {
    const from = get(CELL_STARTS, cell);
    const to = get(CELL_STARTS, get(BLOCK_ENDS, cell));
    for (let search = 0; search < BLOCK_SEARCHES; search++) improvePath(start, from, to);
    for (let offset = from; offset < to; offset += stepAt(offset) & 0xffff) {
      const step = stepAt(offset);
      if (step == LITERAL_STEP) addLiteral(load<u8>(start + offset));
      else addMatch(step & 0xffff, step >>> 16);
    }
    putBlock(start + from, to - from, isFinal && to == length);
  }
}

/** Writes a whole raw deflate stream and gives its length: at most the input's and 10 bytes a block. */
export function deflateSmallest(input: i32, length: i32, output: i32): i32 {
  resetMatchLists();
  startBits(output);
  if (length == 0) putBlock(input, 0, true);
  const end = input + length;
  for (let at = input; at < end; at += SEGMENT_LENGTH) {
    const segmentLength = listMatches(at, end, WINDOW_SIZE, SHORTEST_MATCH, MAX_MATCH_LENGTH);
    putSegment(at, segmentLength, at + segmentLength == end);
  }
  return finishByte() - output;
}
