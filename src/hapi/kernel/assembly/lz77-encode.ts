import { LONGEST_MATCH, RING_MASK, RING_SIZE, SHORTEST_MATCH } from "./lz77-format";
import { bytesToSkip, findMatch, matchSource, remember, resetMatches } from "./match-finder";

const TRIES = 8;
const LAZY_TRIES = 4;
/** The latest place of each hashed pair of bytes. A match of two saves just one bit, but there are many. */
const PAIR_BITS = 13;
const LATEST_OF_TWO = memory.data(4 << PAIR_BITS, 16);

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

function pairSlot(at: i32): i32 {
  return ((i32(load<u16>(at)) * 0x1e35a7bd) >>> (32 - PAIR_BITS)) << 2;
}

/** A match at ring position 0 would end the stream, so that place is never on offer. */
function offer(at: i32): void {
  if (ringPosition(at) == 0) return;
  inline.always(remember(at));
  store<i32>(pairSlot(at), at, LATEST_OF_TWO);
}

/** Gives the packed length: at most 9/8 of the input, and 4 bytes. */
export function encodeLz77(input: i32, length: i32, output: i32): i32 {
  resetMatches(length);
  memory.fill(LATEST_OF_TWO, 0, 4 << PAIR_BITS);
  pieceStart = input;
  nextOutput = output;
  beginGroup();

  const end = input + length;
  const searchEnd = end - 3;
  let at = input;
  let misses = 0;
  while (at < searchEnd) {
    let best = inline.always(findMatch(at, at - RING_SIZE, 2, min(end - at, LONGEST_MATCH), TRIES));
    let source = matchSource;
    if (best == 2) {
      source = load<i32>(pairSlot(at), LATEST_OF_TWO);
      if (source <= at - RING_SIZE || load<u16>(source) != load<u16>(at)) best = 1;
    } else misses = 0;
    inline.always(offer(at));

    let offered = at + 1;
    while (best > 1 && best < LONGEST_MATCH && offered < searchEnd) {
      const longest = min(end - offered, LONGEST_MATCH);
      const later = inline.always(findMatch(offered, offered - RING_SIZE, best, longest, LAZY_TRIES));
      if (later == best) break;
      inline.always(putItem(0, load<u8>(at++)));
      best = later;
      source = matchSource;
      inline.always(offer(offered++));
    }

    if (best == 1) {
      const literalsEnd = min(at + 1 + bytesToSkip(++misses), end);
      while (at < literalsEnd) inline.always(putItem(0, load<u8>(at++)));
    } else {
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
