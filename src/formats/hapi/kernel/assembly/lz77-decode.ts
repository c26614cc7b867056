import { ENDS_EARLY, TOO_LONG } from "./faults";
import { RING_MASK, RING_SIZE, SHORTEST_MATCH } from "./lz77-format";
import { copyMatch } from "./match-copy";

/** Engines swap in optimised code only between calls, so a long stream is decoded in stretches. */
const STRETCH = 16384;

let nextInput = 0;
let nextOutput = 0;

/** Decodes whole groups of eight items up to either limit. True once it meets the terminator. */
function decodeGroups(inputLimit: i32, output: i32, outputLimit: i32): bool {
  let from = nextInput;
  let to = nextOutput;
  let isEnded = false;
  do {
    // The ninth bit marks the end of the group.
    let tag = i32(load<u8>(from++)) | 0x100;
    while (true) {
      const literals = ctz(tag);
      store<u64>(to, load<u64>(from));
      from += literals;
      to += literals;
      tag >>= literals + 1;
      if (tag == 0) break;
      const item = i32(load<u16>(from));
      from += 2;
      if (item < 16) {
        isEnded = true;
        break;
      }
      const length = (item & 15) + SHORTEST_MATCH;
      const distance = ((to - output - (item >> 4)) & RING_MASK) + 1;
      if (distance >= length) {
        // The usual case, with no loop to mispredict: the longest match is a vector and a byte.
        const last = load<u8>(to - distance, 16);
        v128.store(to, v128.load(to - distance));
        store<u8>(to, last, 16);
      } else inline.always(copyMatch(to, distance, length));
      to += length;
    }
  } while (!isEnded && from < inputLimit && to <= outputLimit);
  nextInput = from;
  nextOutput = to;
  return isEnded;
}

/**
 * Gives the unpacked length or a fault. The output is its own ring, so the 4,096 bytes before it are
 * zeroed. Strays up to 32 bytes past the input and 168 past the output.
 */
export function decodeLz77(input: i32, inputLength: i32, output: i32, capacity: i32): i32 {
  const inputEnd = input + inputLength;
  const outputEnd = output + capacity;
  memory.fill(output - RING_SIZE, 0, RING_SIZE);
  memory.fill(inputEnd, 0, 32);
  nextInput = input;
  nextOutput = output;
  while (true) {
    const isEnded = decodeGroups(inputEnd, output, min(nextOutput + STRETCH, outputEnd));
    if (nextInput > inputEnd) return ENDS_EARLY;
    if (nextOutput > outputEnd) return TOO_LONG;
    if (isEnded) return nextOutput - output;
  }
}
