import { MAX_MATCH_LENGTH, RING_SIZE } from "./lz77-format";
import { canBeSource, finishItems, putLiteral, putMatch, startItems } from "./lz77-writer";
import { bytesToSkip, findMatch, matchSource, remember, resetMatches } from "./match-finder";

const TRIES = 8;
const LAZY_TRIES = 4;
/** A match of two bytes would save one bit, and slow down both packing and unpacking. */
const NO_MATCH = 2;

function offer(at: i32): void {
  if (canBeSource(at)) inline.always(remember(at));
}

/** Gives the packed length: at most 9/8 of the input, and 4 bytes. */
export function encodeLz77(input: i32, length: i32, output: i32): i32 {
  resetMatches(length);
  startItems(input, output);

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
      inline.always(putLiteral(at++));
      best = later;
      source = matchSource;
      inline.always(offer(offered++));
    }

    if (best == NO_MATCH) {
      const literalsEnd = min(at + 1 + bytesToSkip(++misses), end);
      while (at < literalsEnd) inline.always(putLiteral(at++));
    } else {
      misses = 0;
      inline.always(putMatch(source, best));
      at += best;
      for (const stop = min(at, searchEnd); offered < stop; offered++) inline.always(offer(offered));
    }
  }
  while (at < end) putLiteral(at++);
  return finishItems() - output;
}
