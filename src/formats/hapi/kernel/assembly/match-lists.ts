// Lists every worthwhile match at every place, for the smallest output. Places that begin alike form a
// binary tree, sorted by their bytes and with the latest at the root, so that a walk down it meets the
// nearest match of each length.
import { commonLength } from "./match-finder";

/** The most bytes whose matches are held at once. */
export const SEGMENT_LENGTH = 65536;
const MATCHES_PER_PLACE = 12;
const MAX_DEPTH = 32;
const PLACE_MASK = 32767;

const ROOTS = memory.data(4 << 16, 16);
/** For each place, the roots of the places that sort before it and after it. */
const CHILDREN = memory.data(8 * (PLACE_MASK + 1), 16);
/** distance << 16 | length. Each place's are side by side, each longer and further than the last. */
const MATCHES = memory.data(4 * MATCHES_PER_PLACE * SEGMENT_LENGTH, 16);
const FIRST_MATCHES = memory.data(4 * (SEGMENT_LENGTH + 1), 16);

export function resetMatchLists(): void {
  memory.fill(ROOTS, 0, 4 << 16);
}

/** The index of the first match at `offset` in the segment. The next offset's ends the list. */
export function firstMatchAt(offset: i32): i32 {
  return load<i32>(offset << 2, FIRST_MATCHES);
}

export function listedMatch(index: i32): i32 {
  return load<i32>(index << 2, MATCHES);
}

/** Makes `at` the root of its tree, lists its matches from index `first`, and gives the next free index. */
function addPlace(at: i32, tooOld: i32, shortest: i32, longest: i32, first: i32): i32 {
  const root = (((load<i32>(at) << (32 - 8 * shortest)) * 0x1e35a7bd) >>> 16) << 2;
  let source = load<i32>(root, ROOTS);
  store<i32>(root, at, ROOTS);
  let before = CHILDREN + ((at & PLACE_MASK) << 3);
  let after = before + 4;
  let sharedBefore = 0;
  let sharedAfter = 0;
  let best = shortest - 1;
  let free = first;
  for (let left = MAX_DEPTH; source > tooOld && left > 0; left--) {
    const known = min(sharedBefore, sharedAfter);
    const length = known + inline.always(commonLength(source + known, at + known, longest - known));
    const node = CHILDREN + ((source & PLACE_MASK) << 3);
    if (length > best) {
      best = length;
      free = min(free, first + MATCHES_PER_PLACE - 1);
      store<i32>(free++ << 2, ((at - source) << 16) | length, MATCHES);
    }
    if (length == longest) {
      store<i32>(before, load<i32>(node));
      store<i32>(after, load<i32>(node + 4));
      return free;
    }
    if (load<u8>(source + length) < load<u8>(at + length)) {
      store<i32>(before, source);
      before = node + 4;
      sharedBefore = length;
      source = load<i32>(before);
    } else {
      store<i32>(after, source);
      after = node;
      sharedAfter = length;
      source = load<i32>(after);
    }
  }
  store<i32>(before, 0);
  store<i32>(after, 0);
  return free;
}

/** Lists the matches of the segment at `start`, and gives its length. They may run past it, up to `end`. */
export function listMatches(start: i32, end: i32, window: i32, shortest: i32, longest: i32): i32 {
  const length = min(end - start, SEGMENT_LENGTH);
  let free = 0;
  for (let offset = 0; offset < length; offset++) {
    const at = start + offset;
    if (end - at >= shortest)
      free = inline.always(addPlace(at, at - window, shortest, min(end - at, longest), free));
    store<i32>((offset + 1) << 2, free, FIRST_MATCHES);
  }
  return length;
}
