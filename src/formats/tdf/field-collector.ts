import { FieldList, PLACE_SIZE, type TdfField } from "./field-list.ts";
import { KEY_HASHES, type SharedKey } from "./shared-keys.ts";

const MAX_KEPT_ROOM = 10_000;

/** The fields of all open sections, the innermost last. Arrays that grew for each section would be mostly waste. */
const keys: SharedKey[] = [];
const places: number[] = [];

/** By hash: the number of the last section that had such a key. */
const lastSections = new Float64Array(KEY_HASHES);
let sectionCount = 0;

/** Gathers the fields of one section as they are read. One inside it must be finished before it goes on. */
export class FieldCollector {
  private readonly number = ++sectionCount;
  private readonly first: number;
  private end: number;
  /** Few sections repeat a key, so this is made only once a hash comes up again. */
  private indexes?: Map<string, number>;
  private mapped: number;
  private overridden?: Set<number>;

  constructor(
    private readonly text: string,
    parent?: FieldCollector,
  ) {
    this.first = this.end = this.mapped = parent?.end ?? 0;
  }

  /** Where the key is a repeated one, gives the last field before with that key, and this one. */
  add(key: SharedKey, line: number, start: number, end: number): [TdfField, TdfField] | undefined {
    const earlier = this.findEarlier(key);
    const index = this.end++;
    keys[index] = key;
    places[index * PLACE_SIZE] = line;
    places[index * PLACE_SIZE + 1] = start;
    places[index * PLACE_SIZE + 2] = end;
    if (earlier === undefined) return undefined;
    (this.overridden ??= new Set()).add(earlier - this.first);
    const all = new FieldList(this.text, keys, places);
    return [all.fieldAt(earlier), all.fieldAt(index)];
  }

  finish(): FieldList {
    const { text, first, end, overridden } = this;
    const own = places.slice(first * PLACE_SIZE, end * PLACE_SIZE);
    const list = new FieldList(text, keys.slice(first, end), own, overridden);
    if (keys.length > first + MAX_KEPT_ROOM) [keys.length, places.length] = [first, first * PLACE_SIZE];
    return list;
  }

  private findEarlier({ folded, hash }: SharedKey): number | undefined {
    // A section inside this one has a higher number, and may have written over this one's.
    if (lastSections[hash] < this.number) {
      lastSections[hash] = this.number;
      return undefined;
    }
    this.indexes ??= new Map();
    for (; this.mapped < this.end; this.mapped++) this.indexes.set(keys[this.mapped].folded, this.mapped);
    return this.indexes.get(folded);
  }
}
