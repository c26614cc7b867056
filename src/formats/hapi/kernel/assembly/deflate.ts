import { finishByte, startBits } from "./bit-writer";
import {
  addLiteral,
  addMatch,
  MAX_STORED_LENGTH,
  putBlock,
  putStoredBlock,
  tokenCount,
} from "./deflate-block";
import { MAX_MATCH_LENGTH, SHORTEST_MATCH, WINDOW_SIZE } from "./deflate-format";
import { bytesToSkip, findMatch, matchSource, remember, resetMatches } from "./match-finder";

const TRIES = 12;
const LAZY_TRIES = 6;
/** A match this long is taken without a look at the next byte. */
const GOOD_LENGTH = 32;
/** From further off, the shortest match costs more than its literals. */
const NEAR = 1024;
const TOKENS_PER_BLOCK = 8192;
const NO_MATCH = SHORTEST_MATCH - 1;

/** Fills one block from `start`, and gives where it stopped. */
function gatherBlock(start: i32, end: i32): i32 {
  const searchEnd = end - 3;
  // One round below takes at most a few dozen literals and a match.
  const blockEnd = min(start + MAX_STORED_LENGTH - 2 * MAX_MATCH_LENGTH, searchEnd);
  let at = start;
  let misses = 0;
  while (at < blockEnd && tokenCount < TOKENS_PER_BLOCK) {
    let best = inline.always(
      findMatch(at, at - WINDOW_SIZE, NO_MATCH, min(end - at, MAX_MATCH_LENGTH), TRIES),
    );
    let distance = at - matchSource;
    inline.always(remember(at));
    if (best == NO_MATCH || (best == SHORTEST_MATCH && distance > NEAR)) {
      const literalsEnd = min(at + 1 + bytesToSkip(++misses), end);
      while (at < literalsEnd) inline.always(addLiteral(load<u8>(at++)));
      continue;
    }
    misses = 0;

    let next = at + 1;
    while (best < GOOD_LENGTH && next < searchEnd) {
      const longest = min(end - next, MAX_MATCH_LENGTH);
      const later = inline.always(findMatch(next, next - WINDOW_SIZE, best, longest, LAZY_TRIES));
      // A byte more is worth about four bits, and each doubling of the distance costs one.
      if (later == best || 4 * (later - best) + clz(next - matchSource) - clz(distance) <= 2) break;
      inline.always(addLiteral(load<u8>(at++)));
      best = later;
      distance = at - matchSource;
      inline.always(remember(next++));
    }
    inline.always(addMatch(best, distance));
    at += best;
    for (const stop = min(at, searchEnd); next < stop; next++) inline.always(remember(next));
  }
  if (at >= searchEnd) while (at < end) addLiteral(load<u8>(at++));
  return at;
}

/**
 * Writes raw deflate blocks and gives their length: at most the input's, 6 bytes a block and 5 more.
 * Unless `isFinal`, an empty stored block closes them, so that others can follow on the next byte.
 */
export function deflate(input: i32, length: i32, output: i32, isFinal: bool): i32 {
  resetMatches(length);
  startBits(output);
  const end = input + length;
  let at = input;
  do {
    const start = at;
    at = gatherBlock(start, end);
    putBlock(start, at - start, isFinal && at == end);
  } while (at < end);
  if (!isFinal) putStoredBlock(end, 0, false);
  return finishByte() - output;
}
