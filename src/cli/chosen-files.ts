import { foldCase } from "../bytes/text.ts";
import { globMatcher } from "../layering/glob-matcher.ts";
import type { Copy, Source } from "../layering/source.ts";

/** Every entry in stored order, twins included. */
export function entriesOf(source: Source): Copy[] {
  return source.files.map((file) => ({ source, file, twin: 0 }));
}

/** Those that match any of the globs, or all where there is none. A closing slash takes a whole folder. */
export function matching(copies: Copy[], globs: readonly string[] = []): Copy[] {
  if (globs.length === 0) return copies;
  const tests = globs.map((glob) => globMatcher(glob.normalize("NFC").replace(/[\\/]$/, "/**")));
  return copies.filter(({ file }) => tests.some((matches) => matches(foldCase(file.path))));
}
