import picomatch from "picomatch/posix.js";
import { HpiError, messageOf } from "../bytes/error.ts";
import { baseName, cleanTypedPath } from "../bytes/paths.ts";
import { foldCase } from "../bytes/text.ts";

/** Tests a path's key, which is the path without case. */
export type KeyTest = (key: string) => boolean;

/** Each wildcard multiplies the time that a failing match can take. */
const MOST_WILDCARDS = 6;

/** A glob ignores case, and one with no slash matches the file's name at any depth. */
export function globMatcher(glob: string): KeyTest {
  const pattern = foldCase(cleanTypedPath(glob));
  if ((pattern.match(/\*+/g) ?? []).length > MOST_WILDCARDS) {
    throw new HpiError("limit", `a pattern may have at most ${MOST_WILDCARDS} * wildcards`);
  }
  try {
    // File names often hold brackets, so only *, ?, [abc], [!abc] and {a,b} are special.
    const escaped = pattern.replace(/\[!(?!\])/g, "[^").replace(/[()|+!@]/g, "\\$&");
    const expression = picomatch.makeRe(escaped, { dot: true, noextglob: true, nonegate: true });
    const { ending, word } = plainPartsOf(pattern);
    const isOfPath = pattern.includes("/");
    return (key) =>
      key.endsWith(ending) && key.includes(word) && expression.test(isOfPath ? key : baseName(key));
  } catch (error) {
    throw new HpiError("bad-option", `"${glob}" is not a pattern (${messageOf(error)})`);
  }
}

/** Text that every match ends in, and text that it holds. They rule a path out far sooner than the expression. */
function plainPartsOf(pattern: string): { ending: string; word: string } {
  const outsideGroups = pattern.replace(/[[{"].*/s, "*");
  return {
    ending: outsideGroups.split(/[^\w.]/).at(-1) ?? "",
    word: outsideGroups.match(/\.?\w+/g)?.sort((a, b) => b.length - a.length)[0] ?? "",
  };
}
