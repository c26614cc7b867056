import { HpiError, messageOf } from "../../bytes/error.ts";
import { requireCount } from "../../formats/hapi/limits.ts";

const MAX_PATTERN_LENGTH = 1000;
/** A search takes at most this many steps for each character. */
const MAX_PATTERN_SIZE = 2000;

export interface TextQuery {
  text: string;
  wholeWord?: boolean;
  /** `text` is a regular expression in RE2's syntax, which never backtracks. */
  regex?: boolean;
}

/** The first match in a line, ignoring case. */
export type LineMatcher = (line: string) => [start: number, end: number] | undefined;

export async function lineMatcher({ text, wholeWord, regex }: TextQuery): Promise<LineMatcher> {
  if (text === "") throw new HpiError("bad-option", "there is no text to find");
  requireCount(text.length, MAX_PATTERN_LENGTH, "the length of the text to find");
  if (regex) return regexMatcher(text, wholeWord);
  const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  // An end that is punctuation, as in "ID=", is a word's edge already.
  const before = wholeWord && /^[\p{L}\w]/u.test(text) ? "(?<![\\p{L}\\w])" : "";
  const after = wholeWord && /[\p{L}\w]$/u.test(text) ? "(?![\\p{L}\\w])" : "";
  const pattern = new RegExp(before + literal + after, "iu");
  return (line) => {
    const match = pattern.exec(line);
    return match ? [match.index, match.index + match[0].length] : undefined;
  };
}

async function regexMatcher(text: string, wholeWord = false): Promise<LineMatcher> {
  const { RE2JS } = await import("re2js");
  let pattern;
  try {
    // By itself first, so that an error speaks of what was typed.
    pattern = RE2JS.compile(text, RE2JS.CASE_INSENSITIVE);
    if (wholeWord)
      pattern = RE2JS.compile(`(?:^|[^\\pL\\w])(${text})(?:[^\\pL\\w]|$)`, RE2JS.CASE_INSENSITIVE);
  } catch (error) {
    const cause = messageOf(error).replace("error parsing regexp: ", "");
    throw new HpiError(
      "bad-option",
      `that is not a regular expression that can be used here (${cause}). Lookaround and backreferences are not supported`,
    );
  }
  if (pattern.programSize() > MAX_PATTERN_SIZE)
    throw new HpiError("bad-option", "the regular expression is too complex; use smaller repeats");
  const group = wholeWord ? 1 : 0;
  return (line) => {
    const matcher = pattern.matcher(line);
    return matcher.find() ? [matcher.start(group), matcher.end(group)] : undefined;
  };
}
