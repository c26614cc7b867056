import { MAX_MATCH_LENGTH, RING_MASK, RING_SIZE, SHORTEST_MATCH } from "./lz77-format";
import { bytesToSkip, findMatch, matchSource, remember, resetMatches } from "./match-finder";

const TRIES = 8;
const LAZY_TRIES = 4;
/** A match of two bytes would save one bit, and slow down both packing and unpacking. */
const NO_MATCH = 2;

let pieceStart = 0;
let nextOutput = 0;
let tagAddress = 0;
/** The tag so far, shifted in from the top, above a marker bit that reaches the bottom when it is full. */
let tag = 0;

function beginGroup(): void {
  tagAddress = nextOutput++;
  tag = 0x100;
}

function putItem(isMatch: i32, item: i32): void {
  store<u16>(nextOutput, item);
  nextOutput += 1 + isMatch;
  tag = (tag >> 1) | (isMatch << 8);
  if (tag & 1) {
    store<u8>(tagAddress, tag >> 1);
    beginGroup();
  }
}

function ringPosition(at: i32): i32 {
  return (at - pieceStart + 1) & RING_MASK;
}

/** A match at ring position 0 would end the stream, so that place is never on offer. */
function offer(at: i32): void {
  if (ringPosition(at) != 0) inline.always(remember(at));
}

/** Gives the packed length: at most 9/8 of the input, and 4 bytes. */
export function encodeLz77(input: i32, length: i32, output: i32): i32 {
  resetMatches(length);
  pieceStart = input;
  nextOutput = output;
  beginGroup();

  const end = input + length;
  const searchEnd = end - 3;
  let at = input;
  let misses = 0;
  while (at < searchEnd) {
    let best = inline.always(findMatch(at, at - RING_SIZE, NO_MATCH, min(end - at, MAX_MATCH_LENGTH), TRIES));
    let source = matchSource;
    inline.always(offer(at));

    let offered = at + 1;
    while (best > NO_MATCH && best < MAX_MATCH_LENGTH && offered < searchEnd) {
      const longest = min(end - offered, MAX_MATCH_LENGTH);
      const later = inline.always(findMatch(offered, offered - RING_SIZE, best, longest, LAZY_TRIES));
      if (later == best) break;
      inline.always(putItem(0, load<u8>(at++)));
      best = later;
      source = matchSource;
      inline.always(offer(offered++));
    }

    if (best == NO_MATCH) {
      const literalsEnd = min(at + 1 + bytesToSkip(++misses), end);
      while (at < literalsEnd) inline.always(putItem(0, load<u8>(at++)));
    } else {
      misses = 0;
      inline.always(putItem(1, (ringPosition(source) << 4) | (best - SHORTEST_MATCH)));
      at += best;
      for (const stop = min(at, searchEnd); offered < stop; offered++) inline.always(offer(offered));
    }
  }
  while (at < end) putItem(0, load<u8>(at++));

  store<u16>(nextOutput, 0);
  store<u8>(tagAddress, (tag | 0x200) >> (ctz(tag) + 1));
  return nextOutput + 2 - output;
}
