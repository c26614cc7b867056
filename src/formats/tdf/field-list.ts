// A game has hundreds of thousands of fields, and few are ever asked for. So they stay in their text until then.
import { onOneLine, skipBlanks, trimEnd } from "./blanks.ts";
import { sharedKey, type SharedKey } from "./shared-keys.ts";

export interface TdfField {
  key: string;
  /** Trimmed, with one space for each break between lines. */
  value: string;
  line: number;
  /** At the key. */
  start: number;
  valueStart: number;
  valueEnd: number;
}

const [ZERO, EQUALS] = [0x30, 0x3d];

/** For each field: its line, where its key starts, and where its ";" is or belongs. */
export const PLACE_SIZE = 3;

/** The fields of one section, in the order of their lines. A field is a new object each time; its `start` tells it apart. */
export class FieldList implements Iterable<TdfField> {
  constructor(
    private readonly text: string,
    private readonly keys: readonly SharedKey[],
    private readonly places: readonly number[],
    /** The indexes of those whose key comes again. */
    private readonly overridden?: ReadonlySet<number>,
  ) {}

  get length(): number {
    return this.keys.length;
  }

  /** Of a repeated key, the last wins. -1 where there is none. */
  indexOf(key: string): number {
    const { keys } = this;
    const { hash, folded } = sharedKey(key);
    let index = keys.length - 1;
    while (index >= 0 && (keys[index].hash !== hash || keys[index].folded !== folded)) index--;
    return index;
  }

  /** Whether it is the one of its key that counts. */
  isLastOfKey(index: number): boolean {
    return !this.overridden?.has(index);
  }

  keyAt(index: number): string {
    return this.keys[index].key;
  }

  fieldAt(index: number): TdfField {
    const { text, places } = this;
    const start = places[index * PLACE_SIZE + 1];
    const afterEquals = text.indexOf("=", start) + 1;
    const valueEnd = trimEnd(text, afterEquals, places[index * PLACE_SIZE + 2]);
    const valueStart = skipBlanks(text, afterEquals, valueEnd);
    const value = onOneLine(text.slice(valueStart, valueEnd));
    return { key: this.keyAt(index), value, line: places[index * PLACE_SIZE], start, valueStart, valueEnd };
  }

  /** The value of a field that is written `key=digits;`, and NaN for any other. Far quicker than asking for the field. */
  digitsAt(index: number): number {
    const { text, places } = this;
    const { length } = this.keys[index].key;
    let at = places[index * PLACE_SIZE + 1] + length;
    const end = places[index * PLACE_SIZE + 2];
    if (text.charCodeAt(at++) !== EQUALS || at >= end) return NaN;
    let number = 0;
    for (; at < end; at++) {
      const digit = text.charCodeAt(at) - ZERO;
      if (digit < 0 || digit > 9) return NaN;
      number = number * 10 + digit;
    }
    return number;
  }

  toArray(): TdfField[] {
    return this.keys.map((_, index) => this.fieldAt(index));
  }

  [Symbol.iterator](): Iterator<TdfField> {
    return this.toArray().values();
  }
}
