// The cheapest literals and matches for a stretch of a segment. What a symbol costs depends on how often
// it is used, so each search takes its prices from the path before.
import { bitsFrom, chooseStep, LITERAL_STEP, stepAt } from "./cheapest-path";
import { ALL_SYMBOLS, bitsOfSymbol, distanceSymbol, lengthSymbol } from "./deflate-block";
import { MAX_MATCH_LENGTH, SHORTEST_MATCH } from "./deflate-format";
import { addTo } from "./huffman";
import { firstMatchAt, listedMatch } from "./match-lists";

/** A match this long is taken whole or not at all, which keeps long repeats quick. */
const LONG_MATCH = 96;
/** The first path leaves out shorter matches: priced low from the start, they would never be given up. */
const SURE_MATCH = 5;

const SYMBOL_PRICES = memory.data(ALL_SYMBOLS, 16);
const LENGTH_PRICES = memory.data(MAX_MATCH_LENGTH + 1, 16);

/** A first path, with no prices: the longest match wherever there is one. */
export function guessPath(length: i32): void {
  for (let offset = 0; offset < length; offset += stepAt(offset) & 0xffff) {
    const last = firstMatchAt(offset + 1) - 1;
    const match = last < firstMatchAt(offset) ? 0 : listedMatch(last);
    const taken = min(match & 0xffff, length - offset);
    chooseStep(offset, taken < SURE_MATCH ? LITERAL_STEP : (match & ~0xffff) | taken, 0);
  }
}

/** Adds the path's symbols to `counts` until it reaches `to`, and gives the offset where it stopped. */
export function countPath(start: i32, from: i32, to: i32, counts: usize): i32 {
  let offset = from;
  while (offset < to) {
    const step = stepAt(offset);
    if (step == LITERAL_STEP) addTo(counts, load<u8>(start + offset), 1);
    else {
      addTo(counts, lengthSymbol(step & 0xffff), 1);
      addTo(counts, distanceSymbol(step >>> 16), 1);
    }
    offset += step & 0xffff;
  }
  return offset;
}

function priceOf(symbol: i32): i32 {
  return load<u8>(symbol, SYMBOL_PRICES);
}

/** Finds the path by the codes of the block that was last planned. */
export function findPath(start: i32, from: i32, to: i32): void {
  for (let symbol = 0; symbol < ALL_SYMBOLS; symbol++) store<u8>(symbol, bitsOfSymbol(symbol), SYMBOL_PRICES);
  for (let length = SHORTEST_MATCH; length <= MAX_MATCH_LENGTH; length++)
    store<u8>(length, priceOf(lengthSymbol(length)), LENGTH_PRICES);

  chooseStep(to, stepAt(to), 0);
  for (let offset = to - 1; offset >= from; offset--) {
    let step = LITERAL_STEP;
    let best = priceOf(load<u8>(start + offset)) + bitsFrom(offset + 1);
    let taken = SHORTEST_MATCH;
    for (let index = firstMatchAt(offset), stop = firstMatchAt(offset + 1); index < stop; index++) {
      const match = listedMatch(index);
      const length = min(match & 0xffff, to - offset);
      const distancePrice = priceOf(distanceSymbol(match >>> 16));
      if (length >= LONG_MATCH) taken = length;
      for (; taken <= length; taken++) {
        const bits = distancePrice + i32(load<u8>(taken, LENGTH_PRICES)) + bitsFrom(offset + taken);
        step = select((match & ~0xffff) | taken, step, bits < best);
        best = min(bits, best);
      }
    }
    chooseStep(offset, step, best);
  }
}
