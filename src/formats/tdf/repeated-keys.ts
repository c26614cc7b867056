// Few sections repeat a key, so a map of a section's keys is made only once a hash comes up again.
import { foldCase } from "../../bytes/letter-case.ts";
import type { TdfField } from "./tdf-document.ts";

const HASHES = 1 << 16;

/** By hash: the number of the last section that had such a key. */
const lastSections = new Float64Array(HASHES);
let sectionCount = 0;

/** The same in any letter case. */
export function keyHash(key: string): number {
  let hash = 0;
  for (let index = 0; index < key.length; index++)
    hash = (hash * 131 + (key.charCodeAt(index) | 0x20)) % HASHES;
  return hash;
}

/** Watches the fields of one section as they are added. */
export class RepeatedKeys {
  private readonly number = ++sectionCount;
  private byKey?: Map<string, TdfField>;
  private mapped = 0;

  constructor(private readonly fields: readonly TdfField[]) {}

  /** The last field so far with the key of the one that is about to be added. */
  findEarlier(key: string, hash: number): TdfField | undefined {
    // A section inside this one has a higher number, and may have written over this one's.
    if (lastSections[hash] < this.number) {
      lastSections[hash] = this.number;
      return undefined;
    }
    const { fields } = this;
    this.byKey ??= new Map();
    for (; this.mapped < fields.length; this.mapped++)
      this.byKey.set(foldCase(fields[this.mapped].key), fields[this.mapped]);
    return this.byKey.get(foldCase(key));
  }
}
