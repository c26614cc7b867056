// Finds earlier copies of the bytes at an address: through chains of places whose first four bytes hash
// alike, and the latest place whose first three do. Reads up to 16 bytes past the piece, to no effect.

const HASH_BITS = 15;
const CHAIN_MASK = 32767;
const LATEST_OF_FOUR = memory.data(4 << HASH_BITS, 16);
const LATEST_OF_THREE = memory.data(4 << HASH_BITS, 16);
const EARLIER = memory.data(4 * (CHAIN_MASK + 1), 16);

/** Where the last match that `findMatch` gave begins. */
export let matchSource = 0;
let hashShift = 0;

/** Forgets every place. A short piece uses, and so clears, only part of the tables. */
export function resetMatches(pieceLength: i32): void {
  const bits = min(33 - clz(pieceLength | 255), HASH_BITS);
  hashShift = 32 - bits;
  memory.fill(LATEST_OF_FOUR, 0, 4 << bits);
  memory.fill(LATEST_OF_THREE, 0, 4 << bits);
}

function slotOf(bytes: i32): i32 {
  return ((bytes * 0x1e35a7bd) >>> hashShift) << 2;
}

/** Four bytes of the piece must lie at `at`. */
export function remember(at: i32): void {
  const bytes = load<i32>(at);
  const slot = slotOf(bytes);
  store<i32>((at & CHAIN_MASK) << 2, load<i32>(slot, LATEST_OF_FOUR), EARLIER);
  store<i32>(slot, at, LATEST_OF_FOUR);
  store<i32>(slotOf(bytes << 8), at, LATEST_OF_THREE);
}

export function commonLength(source: i32, at: i32, longest: i32): i32 {
  let length = 0;
  let same: i32;
  do {
    same = ctz(~i8x16.bitmask(i8x16.eq(v128.load(source + length), v128.load(at + length))));
    length += same;
  } while (same == 16 && length < longest);
  return min(length, longest);
}

/**
 * The length of the best match among `tries` places after `tooOld`, or `toBeat` (2 or more) if none is
 * longer. `longest` is 4 or more.
 */
export function findMatch(at: i32, tooOld: i32, toBeat: i32, longest: i32, tries: i32): i32 {
  const bytes = load<i32>(at);
  let best = toBeat;
  if (best < 3) {
    const latest = load<i32>(slotOf(bytes << 8), LATEST_OF_THREE);
    if (latest <= tooOld) return best;
    if ((load<i32>(latest) ^ bytes) << 8 == 0) {
      best = 3;
      matchSource = latest;
    }
  }
  let source = load<i32>(slotOf(bytes), LATEST_OF_FOUR);
  // Only a place that agrees on the byte after the best so far, and the three before it, can do better.
  let probe = max(best - 3, 0);
  for (let left = tries; source > tooOld && left > 0; left--) {
    if (load<i32>(source + probe) == load<i32>(at + probe)) {
      const length = inline.always(commonLength(source, at, longest));
      if (length > best) {
        best = length;
        matchSource = source;
        if (length == longest) break;
        probe = length - 3;
      }
    }
    source = load<i32>((source & CHAIN_MASK) << 2, EARLIER);
  }
  return best;
}

/** How many bytes to pass over unsearched after `misses` vain searches, so that noise packs quickly. */
export function bytesToSkip(misses: i32): i32 {
  return min(misses >> 5, 32);
}
