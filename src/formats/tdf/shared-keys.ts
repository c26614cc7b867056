// A game has a few hundred keys, in hundreds of thousands of fields. What follows from a key is worked out once.
import { foldCase } from "../../bytes/letter-case.ts";

export const KEY_HASHES = 1 << 16;
const MEMO_LIMITS = { keys: 4096, keyLength: 64 };

export interface SharedKey {
  readonly key: string;
  readonly folded: string;
  /** The same in any letter case, and below `KEY_HASHES`. */
  readonly hash: number;
  /** The one that followed it last time. */
  next: SharedKey | undefined;
}

export const sharedKey = memoizeByKey((key): SharedKey => {
  let hash = 0;
  for (let index = 0; index < key.length; index++)
    hash = (hash * 131 + (key.charCodeAt(index) | 0x20)) % KEY_HASHES;
  return { key, folded: foldCase(key), hash, next: undefined };
});

/** Remembers what follows from a key alone. A string is copied first, since a slice would hold on to its whole file. */
export function memoizeByKey<T extends object>(make: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    let value = known.get(key);
    if (value) return value;
    if (key.length > MEMO_LIMITS.keyLength) return make(key);
    if (known.size === MEMO_LIMITS.keys) known.clear();
    const copy = key.split("").join("");
    known.set(copy, (value = make(copy)));
    return value;
  };
}
