import { cached } from "../../jobs/result-cache.ts";
import type { Work } from "../../jobs/work.ts";
import type { KeyTest } from "../../layering/glob-matcher.ts";
import { withChanges } from "../../layering/key-order.ts";
import type { MergedFile, MergedFiles } from "../../layering/merged-files.ts";

/** The keys as one text, which a search reads several times sooner than it would scattered ones. */
const keyTextOf = cached(({ sorted }: MergedFiles) => {
  const ends = new Uint32Array(sorted.length);
  let length = 0;
  const keys = sorted.map(({ key }, index) => ((ends[index] = length += key.length), key));
  return { text: keys.join(""), ends };
});

/** So that the first keystroke does not pay for it. */
export function prepareSearch(files: MergedFiles, work: Work): void {
  if (files.origin) prepareSearch(files.origin.base, work);
  else keyTextOf(files, work);
}

/** The files whose keys hold `word` and pass the test, if there is one, in key order. */
export function searchKeys(
  files: MergedFiles,
  word: string,
  isMatch: KeyTest | undefined,
  work: Work,
): readonly MergedFile[] {
  if (files.origin) {
    const { base, changes } = files.origin;
    return withChanges(
      searchKeys(base, word, isMatch, work),
      new Map([...changes].filter(([key]) => isMatch?.(key) ?? key.includes(word))),
    );
  }
  const { text, ends } = keyTextOf(files, work);
  const { sorted } = files;
  const matches: MergedFile[] = [];
  for (let index = 0, start = 0; index < ends.length; start = ends[index++]) {
    const found = text.indexOf(word, start);
    if (found < 0) break;
    while (ends[index] <= found) start = ends[index++];
    if (found + word.length > ends[index]) continue;
    if (isMatch?.(text.slice(start, ends[index])) ?? true) matches.push(sorted[index]);
  }
  return matches;
}
