import { KEYWORDS } from "./grammar.ts";

export interface SourceFile {
  /** As it is shown in messages. */
  path: string;
  text: string;
}

/** A "pragma" is one of our comments that start with //@, which other compilers ignore. */
export type TokenKind = "word" | "number" | "string" | "pragma" | "symbol" | "end";

export interface Token {
  kind: TokenKind;
  text: string;
  /** A word in lower case, and otherwise the text. */
  key: string;
  file: SourceFile;
  /** For what a macro gave: where the macro was used. */
  from: number;
  to: number;
  startsLine: boolean;
}

/** Ends the statement, or with `isFatal` the source, in which it is thrown. */
export class SourceError extends Error {
  constructor(
    readonly token: Token,
    message: string,
    readonly isFatal = false,
  ) {
    super(message);
  }
}

const HYPHENATED = [...KEYWORDS].filter((word) => word.includes("-")).join("|");
const PRAGMAS = "dialect|version|understated|order|name|sound|banner|no-ending";

const KINDS = ["lineEnd", "space", "pragma", "comment", "word", "number", "string", "symbol"] as const;
const PATTERNS = [
  /[\r\n]+/,
  // A byte order mark, a no-break space and Ctrl-Z are what editors leave. A backslash joins two lines.
  // eslint-disable-next-line no-control-regex
  /^ï»¿|[ \t\f\v\0\x1a\xa0]+|\\[ \t]*(?:\r\n?|\n)/,
  new RegExp(`//@(?:${PRAGMAS})\\b.*`),
  /\/\/.*|\/\*/,
  new RegExp(`(?:${HYPHENATED})\\b|[a-z_]\\w*`),
  /\.?\d[\w.]*/,
  /"[^"\r\n]*"/,
  /[<>=!]=|&&|\|\||\^\^|[^]/,
];
const TOKEN = new RegExp(PATTERNS.map(({ source }) => `(${source})`).join("|"), "iy");

/** Any text gives tokens, since what #if skips need not parse. Only an unclosed comment is an error. */
export function* readTokens(file: SourceFile): Generator<Token> {
  const source = file.text;
  let [from, startsLine] = [0, true];
  while (from < source.length) {
    TOKEN.lastIndex = from;
    const match = TOKEN.exec(source) as RegExpExecArray;
    const text = match[0];
    const kind = KINDS[match.indexOf(text, 1) - 1];
    let to = from + text.length;
    if (text === "/*") {
      to = source.indexOf("*/", to) + 2;
      if (to < from + 2)
        throw new SourceError({ ...endOf(file), from, to: from + 2 }, "this comment is never closed", true);
    } else if (kind === "lineEnd") startsLine = true;
    else if (kind !== "space" && kind !== "comment" && (kind !== "pragma" || startsLine)) {
      yield { kind, text, key: kind === "word" ? text.toLowerCase() : text, file, from, to, startsLine };
      startsLine = false;
    }
    from = to;
  }
}

export function endOf(file: SourceFile): Token {
  const end = file.text.trimEnd().length;
  return { kind: "end", text: "", key: "", file, from: end, to: end, startsLine: true };
}

export function describeToken({ kind, text }: Token): string {
  if (kind === "end") return "the end";
  return kind === "string" ? text.slice(0, 40) : `"${text.slice(0, 40)}"`;
}
