import { decodeText } from "../../bytes/text.ts";
import { readWholeFiles } from "../../formats/hapi/read-files.ts";
import { isTextPath, MAX_TEXT_BYTES } from "../../formats/text-files.ts";
import { cacheStore } from "../../jobs/result-cache.ts";
import { withoutProgress, type Work } from "../../jobs/work.ts";
import { matchingGlobs } from "../../layering/glob-matcher.ts";
import { hasFolder } from "../../layering/key-order.ts";
import type { MergedFiles } from "../../layering/merged-files.ts";
import { searchMatcher } from "../../layering/path-matcher.ts";
import type { Copy } from "../../layering/source.ts";
import { lineMatcher, type LineMatcher, type TextQuery } from "./line-matcher.ts";
import { viewOfCopy, type CopyView, type DamageView } from "../views.ts";
import type { Workspace } from "../workspace.ts";

const STEP = { files: 500, bytes: 2 * 1024 * 1024 };
const MAX_LINES_PER_FILE = 100;
const CONTEXT = 60;
/** For a regular expression, whose time grows with its own size as well as the text's. */
const REGEX_LIMITS = { lineLength: 10_000, fileMs: 5000 };

export interface TextMatch {
  copy: CopyView;
  line: number;
  /** The line, in three parts. */
  before: string;
  match: string;
  after: string;
}

export interface SearchStep {
  matches: TextMatch[];
  /** Files that could not be searched, or not to their end. */
  skipped: DamageView[];
  /** Where the next step starts. The search is over when this reaches `total`. */
  next: number;
  total: number;
}

export interface SearchRequest extends TextQuery {
  /** Only the files that match any of these. */
  globs?: string[];
  /** Only the files that the search in Files would find by this. */
  fileQuery?: string;
  /** Every matching line of a file, each of them whole. */
  isUnabridged?: boolean;
  start: number;
}

/** Each step of a search has the same files. */
const lastChosen = cacheStore(() => new WeakMap<MergedFiles, { signature: string; copies: Copy[] }>());

async function filesToSearch(
  { game: { files } }: Workspace,
  { globs = [], fileQuery = "" }: SearchRequest,
  work: Work,
): Promise<Copy[]> {
  const [last, signature] = [lastChosen(work).get(files), JSON.stringify([globs, fileQuery])];
  if (last?.signature === signature) return last.copies;
  const isMatch = fileQuery.trim()
    ? await searchMatcher(fileQuery, (key) => hasFolder(files.sorted, key))
    : undefined;
  const texts = files.listing(({ key }) => isTextPath(key) && (isMatch?.(key) ?? true));
  const copies = matchingGlobs(texts, globs);
  lastChosen(work).set(files, { signature, copies });
  return copies;
}

/** Searches the winning text files, ignoring case, a few at each call. */
export async function searchText(
  workspace: Workspace,
  request: SearchRequest,
  work: Work,
): Promise<SearchStep> {
  const { start } = request;
  const matcher = await lineMatcher(request);
  const all = await filesToSearch(workspace, request, work);
  const step: SearchStep = { matches: [], skipped: [], next: start, total: all.length };
  const skip = (copy: Copy, reason: string): void =>
    void step.skipped.push({ copy: viewOfCopy(copy), reason });

  const chosen: Copy[] = [];
  for (
    let bytes = 0;
    step.next < all.length && chosen.length < STEP.files && bytes < STEP.bytes;
    step.next++
  ) {
    const copy = all[step.next];
    if (copy.file.size > MAX_TEXT_BYTES) skip(copy, "it is too large to search");
    else bytes += chosen[chosen.push(copy) - 1].file.size;
  }
  const files = chosen.map(({ file }) => file);
  let index = 0;
  for await (const read of readWholeFiles(files, work)) {
    const copy = chosen[index++];
    const found = (match: Omit<TextMatch, "copy">): unknown =>
      step.matches.push({ copy: viewOfCopy(copy), ...match });
    const shortfall = read.error
      ? read.error.reason
      : await searchFile(decodeText(read.bytes), matcher, request, found, work);
    if (shortfall) skip(copy, shortfall);
  }
  return step;
}

/** Gives the reason where it left something out. */
async function searchFile(
  contents: string,
  findIn: LineMatcher,
  { regex, isUnabridged }: SearchRequest,
  found: (match: Omit<TextMatch, "copy">) => unknown,
  { job }: Work,
): Promise<string | undefined> {
  const context = isUnabridged ? Infinity : CONTEXT;
  const deadline = performance.now() + REGEX_LIMITS.fileMs;
  let count = 0;
  let shortfall: string | undefined;
  const lines = contents.replace(/(\r\n?|\n)$/, "").split(/\r\n?|\n/);
  for (const [index, line] of lines.entries()) {
    if (regex) {
      await job.pause();
      if (performance.now() > deadline)
        return `the regular expression took too long, and stopped at line ${index + 1}`;
      if (line.length > REGEX_LIMITS.lineLength) {
        shortfall ??= `line ${index + 1} is too long for a regular expression`;
        continue;
      }
    }
    const [at, end] = findIn(line) ?? [];
    if (at === undefined || end === undefined) continue;
    if (++count > MAX_LINES_PER_FILE && !isUnabridged)
      return `only its first ${MAX_LINES_PER_FILE} matching lines are shown`;
    const before = line.slice(Math.max(at - context, 0), at).trimStart();
    found({ line: index + 1, before, match: line.slice(at, end), after: line.slice(end, end + context) });
  }
  return shortfall;
}

export interface GrepStep extends Pick<SearchStep, "total"> {
  matches: { path: string; source: string; line: number; text: string }[];
  /** A sentence for each file that was not searched whole. */
  skipped: string[];
}

/** The whole search, as `grep --json` prints it, a few files at a time. */
export async function* grep(
  workspace: Workspace,
  request: Omit<SearchRequest, "start">,
  work: Work,
): AsyncGenerator<GrepStep> {
  for (let start = 0, total = 1; start < total;) {
    const step = await searchText(
      workspace,
      { ...request, start, isUnabridged: true },
      withoutProgress(work),
    );
    ({ next: start, total } = step);
    yield {
      total,
      matches: step.matches.map(({ copy: { path, ref }, line, before, match, after }) => ({
        path,
        source: workspace.source(ref.source).name,
        line,
        text: (before + match + after).trim(),
      })),
      skipped: step.skipped.map(({ copy, reason }) => `${copy.sourceName}: ${copy.path}: ${reason}`),
    };
  }
}
