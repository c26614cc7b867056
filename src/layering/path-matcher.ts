import { cleanTypedPath } from "../bytes/paths.ts";
import { foldCase } from "../bytes/text.ts";
import type { KeyTest } from "./glob-matcher.ts";

/** What the search box does: a glob if it has a wildcard, else any part of the path. */
export async function searchMatcher(query: string): Promise<KeyTest> {
  const text = foldCase(cleanTypedPath(query));
  if (/[*?]/.test(text)) {
    // Loaded here, which keeps picomatch out of the first load.
    const matchesGlob = (await import("./glob-matcher.ts")).globMatcher(query);
    return (key) => matchesGlob(key) || key.includes(text);
  }
  // A path pasted from a file manager starts with the game folder's own place on the disk.
  const isFullPath = text.includes("/");
  const exact = foldCase(query.trim());
  if (exact.includes("\\")) return (key) => key.includes(text) || key.includes(exact) || endsPath(text, key);
  return (key) => key.includes(text) || (isFullPath && endsPath(text, key));
}

function endsPath(path: string, key: string): boolean {
  return path.endsWith(key) && path[path.length - key.length - 1] === "/";
}
