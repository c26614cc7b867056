import { foldCase } from "../bytes/letter-case.ts";
import { cleanTypedPath, folderOf } from "../bytes/paths.ts";
import { requireCount } from "../formats/hapi/limits.ts";
import type { KeyTest } from "./glob-matcher.ts";

const MAX_QUERY_LENGTH = 4096;

/**
 * What the search box does: any part of the path, or a glob. A path pasted from a file manager starts with the
 * game folder's own place on the disk, which `hasFolder` tells from the rest by a folder's key.
 */
export async function searchMatcher(query: string, hasFolder: (key: string) => boolean): Promise<KeyTest> {
  requireCount(query.length, MAX_QUERY_LENGTH, "the length of a search");
  const text = foldCase(cleanTypedPath(query.normalize("NFC")));
  // A stored name can hold a backslash.
  const exact = foldCase(query.trim());
  const inside = insideGameFolder(text, /^"?([a-z]:|[\\/~])/.test(exact), hasFolder);
  const tests: KeyTest[] = [(key) => key.includes(text)];
  if (exact.includes("\\")) tests.push((key) => key.includes(exact));
  if (text.includes("/")) tests.push((key) => text.endsWith(key) && text.at(-key.length - 1) === "/");
  if (inside) tests.push((key) => key.startsWith(inside));

  if (/[*?{[]/.test(text)) {
    // Loaded here, which keeps globs out of the first load.
    const { anyGlobMatcher } = await import("./glob-matcher.ts");
    tests.push(anyGlobMatcher([text]));
    if (inside) {
      const matches = anyGlobMatcher([inside]);
      tests.push((key) => (inside.includes("/") || !key.includes("/")) && matches(key));
    }
  }
  return (key) => tests.some((matches) => matches(key));
}

/** The longest end of a path that starts at the top of the game folder, unless that is the whole path. */
function insideGameFolder(
  path: string,
  isAbsolute: boolean,
  hasFolder: (key: string) => boolean,
): string | undefined {
  const names = path.split("/");
  for (let start = 0; start < names.length; start++) {
    const end = names.slice(start).join("/");
    const folder = folderOf(end.replace(/[*?{[].*/s, ""));
    if (folder ? hasFolder(folder) : isAbsolute && start > 0) return start > 0 ? end : undefined;
  }
  return undefined;
}
