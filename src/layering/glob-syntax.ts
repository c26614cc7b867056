// A glob as a graph of states. File names often hold brackets, so only *, **, ?, [abc], [!abc] and {a,b} are
// special, and only where they are complete.
import { requireCount } from "../formats/hapi/limits.ts";

const MAX_BRACE_DEPTH = 32;

/** It reads one character that it `takes`, or else none, and leads to all of `next`. */
export interface GlobState {
  takes?: (character: string) => boolean;
  next: GlobState[];
}

/** Where a whole match ends. */
export const MATCHED: GlobState = { next: [] };

/** Gives the state that reads this part of the pattern and goes on to `rest`. */
type Part = (rest: GlobState) => GlobState;

const inName = (character: string): boolean => character !== "/";
const one =
  (takes: GlobState["takes"]): Part =>
  (rest) => ({ takes, next: [rest] });
const sequence =
  (parts: Part[]): Part =>
  (rest) =>
    parts.reduceRight((after, part) => part(after), rest);
const either =
  (parts: Part[]): Part =>
  (rest) => ({ next: parts.map((part) => part(rest)) });
const literal = (text: string): Part => sequence(Array.from(text, (own) => one((other) => other === own)));

const repeated =
  (takes: GlobState["takes"]): Part =>
  (rest) => {
    const loop: GlobState = { next: [rest] };
    loop.next.push({ takes, next: [loop] });
    return loop;
  };

const ANYTHING = repeated(() => true);
const ANY_FOLDERS = either([sequence([]), sequence([ANYTHING, literal("/")])]);
/** A run of stars with its slash, a set, a range such as {1..3}, or one character. */
const TOKEN = /\*+\/?|\[[!^]?\]?[^[\]/]*\]|\{.\.\..\}|./gsu;

export function parseGlob(pattern: string): GlobState {
  /** The open braces, each with its alternatives so far. The whole pattern is the first. */
  const groups: Part[][][] = [[[]]];
  const add = (part: Part): void => void groups.at(-1)?.at(-1)?.push(part);
  const asText = (group: Part[][]): Part =>
    sequence(group.flatMap((parts, index) => [literal(index === 0 ? "{" : ","), ...parts]));

  for (const { 0: token, index } of pattern.matchAll(TOKEN)) {
    if (token === "{")
      requireCount(groups.push([[]]) - 1, MAX_BRACE_DEPTH, "the depth of a pattern's braces");
    else if (token === "," && groups.length > 1) groups.at(-1)?.push([]);
    else if (token === "}" && groups.length > 1) {
      const group = groups.pop() as Part[][];
      add(group.length > 1 ? either(group.map(sequence)) : sequence([asText(group), literal("}")]));
    } else add(partOf(token, pattern.charAt(index - 1), pattern.charAt(index + token.length)));
  }
  while (groups.length > 1) add(asText(groups.pop() as Part[][]));
  return sequence(groups[0][0])(MATCHED);
}

function partOf(token: string, before: string, after: string): Part {
  if (token === "?") return one(inName);
  if (token.startsWith("*")) {
    // Two stars cross folders only where they stand for a whole name.
    const startsName = "/{,".includes(before);
    if (startsName && token === "**/") return ANY_FOLDERS;
    if (startsName && token === "**" && "},".includes(after)) return ANYTHING;
    return sequence([repeated(inName), literal(token.endsWith("/") ? "/" : "")]);
  }
  if (/^\{.+\}$/su.test(token)) return one(inSet(token.slice(1, -1).replace("..", "-")));
  if (/^\[[!^].+\]$/su.test(token)) {
    const isListed = inSet(token.slice(2, -1));
    return one((character) => inName(character) && !isListed(character));
  }
  return /^\[.+\]$/su.test(token) ? either([one(inSet(token.slice(1, -1))), literal(token)]) : literal(token);
}

function inSet(set: string): (character: string) => boolean {
  const ranges = Array.from(set.matchAll(/(.)(?:-(.))?/gsu), ([, first, last = first]) => ({ first, last }));
  return (character) => ranges.some(({ first, last }) => character >= first && character <= last);
}
