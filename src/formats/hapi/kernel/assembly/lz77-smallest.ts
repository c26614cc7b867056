// Every match costs the same, so the longest at each place is all that the cheapest path needs.
import { bitsFrom, chooseStep, LITERAL_STEP, stepAt } from "./cheapest-path";
import { MAX_MATCH_LENGTH, RING_SIZE, SHORTEST_MATCH } from "./lz77-format";
import { canBeSource, finishItems, putLiteral, putMatch, startItems } from "./lz77-writer";
import { firstMatchAt, listedMatch, listMatches, resetMatchLists } from "./match-lists";

const LITERAL_BITS = 9;
const MATCH_BITS = 17;

function longestMatchAt(start: i32, offset: i32): i32 {
  for (let index = firstMatchAt(offset + 1) - 1; index >= firstMatchAt(offset); index--) {
    const match = listedMatch(index);
    if (canBeSource(start + offset - (match >>> 16))) return match;
  }
  return 0;
}

function findPath(start: i32, length: i32): void {
  chooseStep(length, 0, 0);
  for (let offset = length - 1; offset >= 0; offset--) {
    const match = inline.always(longestMatchAt(start, offset));
    let step = LITERAL_STEP;
    let best = LITERAL_BITS + bitsFrom(offset + 1);
    for (let taken = min(match & 0xffff, length - offset); taken >= SHORTEST_MATCH; taken--) {
      const bits = MATCH_BITS + bitsFrom(offset + taken);
      step = select((match & ~0xffff) | taken, step, bits < best);
      best = min(bits, best);
    }
    chooseStep(offset, step, best);
  }
}

/** Like `encodeLz77`. */
export function encodeSmallestLz77(input: i32, length: i32, output: i32): i32 {
  resetMatchLists();
  startItems(input, output);
  const end = input + length;
  for (let at = input; at < end;) {
    const start = at;
    const segmentLength = listMatches(start, end, RING_SIZE, SHORTEST_MATCH, MAX_MATCH_LENGTH);
    findPath(start, segmentLength);
    while (at < start + segmentLength) {
      const step = stepAt(at - start);
      if (step == LITERAL_STEP) putLiteral(at);
      else putMatch(at - (step >>> 16), step & 0xffff);
      at += step & 0xffff;
    }
  }
  return finishItems() - output;
}
