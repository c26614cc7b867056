// Glob libraries make regular expressions, which backtrack: a short pattern can take years on one name. This
// follows every reading of the pattern at once, so each character of a path is looked at once.
import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { cleanTypedPath } from "../bytes/paths.ts";
import { getOrCreate } from "../collections/collections.ts";
import { requireCount } from "../formats/hapi/limits.ts";
import { MATCHED, parseGlob, type GlobState } from "./glob-syntax.ts";
import type { Copy } from "./source.ts";

/** Tests a path's key, which is the path without case. */
export type KeyTest = (key: string) => boolean;

const MAX_LENGTH = 16_384;
/** States visited while working out new steps. It bounds both the time and the memory. */
const MAX_WORK = 4_000_000;

/** All the states that some text leads to, and the steps from there that have been worked out. */
interface Position {
  states: GlobState[];
  isMatch: boolean;
  /** By code point. */
  steps: (Position | undefined)[];
}

/** A glob ignores case, and one with no slash matches the file's name at any depth. */
export function globMatcher(glob: string): KeyTest {
  const pattern = foldCase(cleanTypedPath(glob));
  if (pattern === "") throw new HpiError("bad-option", "a pattern cannot be empty");
  requireCount(pattern.length, MAX_LENGTH, "the length of a pattern");
  const matches = textMatcher(parseGlob(pattern));
  const isOfPath = pattern.includes("/");
  return (key) => matches(key, isOfPath ? 0 : key.lastIndexOf("/") + 1);
}

/** For a command's patterns, where a closing slash takes a whole folder. */
export function anyGlobMatcher(globs: readonly string[]): KeyTest {
  const tests = globs.map((glob) => globMatcher(glob.normalize("NFC").replace(/[\\/]$/, "/**")));
  return (key) => tests.some((matches) => matches(key));
}

function textMatcher(first: GlobState): (text: string, from: number) => boolean {
  const numbers = new Map<GlobState, number>();
  const positions = new Map<string, Position>();
  let work = 0;

  function positionOf(entered: GlobState[]): Position {
    const reached = new Set(entered);
    for (const { takes, next } of reached) if (!takes) for (const state of next) reached.add(state);
    const states = [...reached].filter((state) => state.takes ?? state === MATCHED);
    work += reached.size;
    const name = states
      .map((state) => getOrCreate(numbers, state, () => numbers.size))
      .sort()
      .join();
    return getOrCreate(positions, name, () => ({ states, isMatch: reached.has(MATCHED), steps: [] }));
  }

  function step({ states }: Position, character: string): Position {
    if ((work += states.length) > MAX_WORK)
      throw new HpiError("limit", "the pattern is too complex; use fewer wildcards or alternatives");
    return positionOf(states.flatMap(({ takes, next }) => (takes?.(character) ? next : [])));
  }

  const start = positionOf([first]);
  return (text, from) => {
    let position = start;
    for (let index = from; index < text.length; index++) {
      const code = text.codePointAt(index) as number;
      if (code > 0xffff) index++;
      position = position.steps[code] ??= step(position, String.fromCodePoint(code));
      if (position.states.length === 0) return false;
    }
    return position.isMatch;
  };
}

/** Those that match any of the globs, or all where there is none. */
export function matchingGlobs(copies: Copy[], globs: readonly string[] = []): Copy[] {
  if (globs.length === 0) return copies;
  const matches = anyGlobMatcher(globs);
  return copies.filter(({ file }) => matches(foldCase(file.path)));
}
