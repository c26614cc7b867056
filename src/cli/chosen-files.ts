import { foldCase } from "../bytes/text.ts";
import { anyGlobMatcher } from "../layering/glob-matcher.ts";
import type { Copy, Source } from "../layering/source.ts";

/** Every entry in stored order, twins included. */
export function entriesOf(source: Source): Copy[] {
  return source.files.map((file) => ({ source, file, twin: 0 }));
}

/** Those that match any of the globs, or all where there is none. */
export function matching(copies: Copy[], globs: readonly string[] = []): Copy[] {
  if (globs.length === 0) return copies;
  const matches = anyGlobMatcher(globs);
  return copies.filter(({ file }) => matches(foldCase(file.path)));
}
