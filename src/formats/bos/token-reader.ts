import { formatNumber } from "../../wording/format.ts";
import { ASSET_LIMITS } from "../limits.ts";
import { RESERVED_WORDS } from "./grammar.ts";
import { describeToken, SourceError, type Token } from "./tokens.ts";

/** Longer numbers are out of range, and slow to convert. */
const MAX_DIGITS = 40;

export class TokenReader {
  position = 0;
  private depth = 0;

  /** The last token is of the kind "end". */
  constructor(readonly tokens: Token[]) {}

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.position + ahead, this.tokens.length - 1)];
  }

  next(): Token {
    const token = this.peek();
    if (token.kind !== "end") this.position++;
    return token;
  }

  accept(key: string): boolean {
    if (this.peek().key !== key) return false;
    this.position++;
    return true;
  }

  expect(key: string): void {
    if (this.accept(key)) return;
    // What is left off the end of a line is missed there, not on the next.
    const last = this.tokens.at(this.position - 1);
    if (last && this.peek().startsLine && ";)".includes(key))
      throw new SourceError({ ...last, from: last.to - 1 }, `expected "${key}" after ${describeToken(last)}`);
    throw this.expected(`"${key}"`);
  }

  expected(what: string): SourceError {
    return new SourceError(this.peek(), `expected ${what}, but found ${describeToken(this.peek())}`);
  }

  name(what: string): Token {
    const { kind, key } = this.peek();
    if (kind !== "word" || RESERVED_WORDS.has(key) || key.includes("-")) throw this.expected(what);
    if (key.length > ASSET_LIMITS.nameBytes)
      throw new SourceError(this.peek(), `a name may have ${ASSET_LIMITS.nameBytes} characters at most`);
    return this.next();
  }

  /** One or more, between commas. */
  list<T>(read: () => T): T[] {
    const items = [read()];
    while (this.accept(",")) items.push(read());
    return items;
  }

  /** Any number of them, in round brackets. */
  bracketedList<T>(read: () => T): T[] {
    this.expect("(");
    const items = this.peek().key === ")" ? [] : this.list(read);
    this.expect(")");
    return items;
  }

  /** With its sign. Those from 2³¹ wrap, as masks are written. */
  integer(): number {
    const sign = this.accept("-") ? -1 : 1;
    const token = this.peek();
    if (token.kind !== "number") throw this.expected("a number");
    if (!/^(\d+|0x[\da-f]+)$/i.test(token.text))
      throw new SourceError(
        token,
        `${describeToken(token)} is not a whole number. A distance is written [1.5], and an angle <1.5>`,
      );
    return within32Bits(sign * Number(this.next().text), token);
  }

  /** Digits with at most one point. */
  decimal(): string {
    const { text } = this.peek();
    if (text.length > MAX_DIGITS || !/^(\d+\.?\d*|\.\d+)$/.test(text)) throw this.expected("a number");
    return this.next().text;
  }

  nested<T>(read: () => T): T {
    if (++this.depth > ASSET_LIMITS.sourceDepth)
      throw new SourceError(
        this.peek(),
        `this is nested too deeply; the limit is ${formatNumber(ASSET_LIMITS.sourceDepth)}`,
        true,
      );
    try {
      return read();
    } finally {
      this.depth--;
    }
  }
}

export function within32Bits(value: number, token: Token): number {
  if (value < -(2 ** 31) || value >= 2 ** 32)
    throw new SourceError(token, "this number does not fit in 32 bits");
  return value | 0;
}
