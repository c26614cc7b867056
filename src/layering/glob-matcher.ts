// Glob libraries make JavaScript's regular expressions, which backtrack: a short pattern can take years on one name.
// RE2's never do. File names often hold brackets, so only *, **, ?, [abc], [!abc] and {a,b} are special, and only
// where they are complete.
import { RE2JS } from "re2js";
import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { baseName, cleanTypedPath } from "../bytes/paths.ts";
import { requireCount } from "../formats/hapi/limits.ts";
import type { Copy } from "./source.ts";

/** Tests a path's key, which is the path without case. */
export type KeyTest = (key: string) => boolean;

const MAX_LENGTH = 16_384;
const MAX_BRACE_DEPTH = 32;
const MAX_WILDCARDS = 256;
/** A run of stars with its slash, a set, a range such as {1..3}, or one character. */
const TOKEN = /\*+\/?|\[[!^]?\]?[^[\]/]*\]|\{.\.\..\}|./gsu;

/** A glob ignores case, and one with no slash matches the file's name at any depth. */
export function globMatcher(glob: string): KeyTest {
  const pattern = foldCase(cleanTypedPath(glob));
  if (pattern === "") throw new HpiError("bad-option", "a pattern cannot be empty");
  requireCount(pattern.length, MAX_LENGTH, "the length of a pattern");
  if (pattern.split(/\*+|[?[]/).length - 1 > MAX_WILDCARDS)
    throw new HpiError("limit", "the pattern is too complex; use fewer wildcards");
  const expression = RE2JS.compile(expressionOf(pattern), RE2JS.DOTALL);
  const isOfPath = pattern.includes("/");
  return (key) => expression.testExact(isOfPath ? key : baseName(key));
}

/** For a command's patterns, where a closing slash takes a whole folder. */
export function anyGlobMatcher(globs: readonly string[]): KeyTest {
  const tests = globs.map((glob) => globMatcher(glob.normalize("NFC").replace(/[\\/]$/, "/**")));
  return (key) => tests.some((matches) => matches(key));
}

function expressionOf(pattern: string): string {
  /** The open braces, each with its alternatives so far. The whole pattern is the first. */
  const groups = [[""]];
  function add(text: string): void {
    const group = groups[groups.length - 1];
    group[group.length - 1] += text;
  }
  const closeAsText = (): void => add(`\\{${groups.pop()?.join(",") ?? ""}`);

  for (const { 0: token, index } of pattern.matchAll(TOKEN)) {
    const alternatives = groups.length > 1 ? groups[groups.length - 1] : undefined;
    if (token === "{")
      requireCount(groups.push([""]) - 1, MAX_BRACE_DEPTH, "the depth of a pattern's braces");
    else if (token === "," && alternatives) alternatives.push("");
    else if (token === "}" && alternatives) {
      groups.pop();
      add(alternatives.length > 1 ? `(?:${alternatives.join("|")})` : `\\{${alternatives[0]}\\}`);
    } else add(partOf(token, pattern.charAt(index - 1), pattern.charAt(index + token.length)));
  }
  while (groups.length > 1) closeAsText();
  return groups[0][0];
}

function partOf(token: string, before: string, after: string): string {
  if (token === "?") return "[^/]";
  if (token.startsWith("*")) {
    // Two stars cross folders only where they stand for a whole name.
    const startsName = "/{,".includes(before);
    if (startsName && token === "**/") return "(?:.*/)?";
    if (startsName && token === "**" && "},".includes(after)) return ".*";
    return token.replace(/\*+/, "[^/]*");
  }
  if (/^\{.+\}$/su.test(token)) return `[${rangesOf(token.slice(1, -1).replace("..", "-"))}]`;
  if (/^\[[!^].+\]$/su.test(token)) return `[^/${rangesOf(token.slice(2, -1))}]`;
  const literal = RE2JS.quote(token);
  return /^\[.+\]$/su.test(token) ? `(?:[${rangesOf(token.slice(1, -1))}]|${literal})` : literal;
}

/** RE2 refuses a range that runs backwards, so that gets NUL, which no name holds. */
function rangesOf(set: string): string {
  const code = (character: string): number => character.codePointAt(0) ?? 0;
  return Array.from(set.matchAll(/(.)(?:-(.))?/gsu), ([, first, last = first]) =>
    code(first) > code(last) ? "\\x00" : `\\x{${code(first).toString(16)}}-\\x{${code(last).toString(16)}}`,
  ).join("");
}

/** Those that match any of the globs, or all where there is none. */
export function matchingGlobs(copies: Copy[], globs: readonly string[] = []): Copy[] {
  if (globs.length === 0) return copies;
  const matches = anyGlobMatcher(globs);
  return copies.filter(({ file }) => matches(foldCase(file.path)));
}
