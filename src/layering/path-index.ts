// A Map cannot be told its size ahead, and needs a folded copy of every path. Both take long for 300,000 paths.
import { foldCharCode } from "../bytes/letter-case.ts";

/** So that no archive can be made to fill one run of slots. */
const SEED = Math.floor(Math.random() * 2 ** 30);

/** A larger number would take an allocation of its own. */
const SMALL_INTEGER = 2 ** 30 - 1;

/** FNV-1a of the path without case, with its high bits folded into the low ones. */
export function hashOf(path: string): number {
  let hash = SEED;
  for (let index = 0; index < path.length; index++)
    hash = Math.imul(hash ^ foldCharCode(path.charCodeAt(index)), 0x01000193);
  return (hash ^ (hash >>> 15)) & SMALL_INTEGER;
}

/** A hash table from at most `capacity` paths, without case, to numbers. */
export class PathIndex {
  /** Pairs of a hash and a number plus one. At least a quarter stay empty. */
  private readonly slots: Int32Array;

  constructor(
    capacity: number,
    /** The folded path of a number. It is asked only when hashes match. */
    private readonly keyAt: (number: number) => string,
  ) {
    this.slots = new Int32Array(2 << (32 - Math.clz32(Math.ceil((capacity * 4) / 3))));
  }

  /** -1 where the key, a folded path, is not there. */
  find(key: string): number {
    return this.slots[this.slotOf(hashOf(key), key) + 1] - 1;
  }

  /** Where its path is there already, adds nothing and gives the number that it has. Otherwise -1. */
  add(number: number, hash: number): number {
    const slot = this.slotOf(hash, number);
    const known = this.slots[slot + 1] - 1;
    if (known < 0) {
      this.slots[slot] = hash;
      this.slots[slot + 1] = number + 1;
    }
    return known;
  }

  /** That of a key or of a number's key, or else the empty one where it belongs. */
  private slotOf(hash: number, sought: string | number): number {
    const { slots, keyAt } = this;
    const mask = slots.length - 2;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask)
      if (
        slots[slot] === hash &&
        keyAt(slots[slot + 1] - 1) === (typeof sought === "string" ? sought : keyAt(sought))
      )
        break;
    return slot;
  }
}
