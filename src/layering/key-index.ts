// A Map cannot be told its size ahead, and growing one to 300,000 paths is a large part of a merge.

/** So that no archive can be made to fill one run of slots. */
const SEED = Math.floor(Math.random() * 2 ** 30);

/** FNV-1a, with its high bits folded into the low ones. */
function hashOf(key: string): number {
  let hash = SEED;
  for (let index = 0; index < key.length; index++) hash = Math.imul(hash ^ key.charCodeAt(index), 0x01000193);
  return hash ^ (hash >>> 15);
}

/** A hash table of at most `capacity` items by their keys, in the order that they were added. */
export class KeyIndex<T extends { readonly key: string }> {
  private readonly items: T[] = [];
  /** Pairs of a hash and an item's number, from 1. At least half stay empty. */
  private readonly slots: Int32Array;

  constructor(capacity: number) {
    this.slots = new Int32Array(4 << (32 - Math.clz32(capacity)));
  }

  get size(): number {
    return this.items.length;
  }

  get(key: string): T | undefined {
    const number = this.slots[this.slotOf(key, hashOf(key)) + 1];
    return number === 0 ? undefined : this.items[number - 1];
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  /** Where there is one with its key already, gives that one and adds nothing. */
  add(item: T): T | undefined {
    const { slots, items } = this;
    const hash = hashOf(item.key);
    const slot = this.slotOf(item.key, hash);
    if (slots[slot + 1] !== 0) return items[slots[slot + 1] - 1];
    slots[slot] = hash;
    slots[slot + 1] = items.push(item);
    return undefined;
  }

  values(): readonly T[] {
    return this.items;
  }

  /** That of the key, or else the empty one where it belongs. */
  private slotOf(key: string, hash: number): number {
    const { slots, items } = this;
    const mask = slots.length - 2;
    let slot = (hash << 1) & mask;
    while (slots[slot + 1] !== 0 && (slots[slot] !== hash || items[slots[slot + 1] - 1].key !== key))
      slot = (slot + 2) & mask;
    return slot;
  }
}
