// The tables of a search from a segment's end back to its start.
import { SEGMENT_LENGTH } from "./match-lists";

const BITS_TO_END = memory.data(4 * (SEGMENT_LENGTH + 1), 16);
const STEPS = memory.data(4 * (SEGMENT_LENGTH + 1), 16);

/** A step is distance << 16 | length, and a literal has no distance. */
export const LITERAL_STEP = 1;

export function bitsFrom(offset: i32): i32 {
  return load<i32>(offset << 2, BITS_TO_END);
}

export function stepAt(offset: i32): i32 {
  return load<i32>(offset << 2, STEPS);
}

export function chooseStep(offset: i32, step: i32, bitsToEnd: i32): void {
  store<i32>(offset << 2, step, STEPS);
  store<i32>(offset << 2, bitsToEnd, BITS_TO_END);
}
