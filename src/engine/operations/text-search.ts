import { decodeText } from "../../bytes/text.ts";
import { obtain } from "../../collections/collections.ts";
import { readWholeFiles } from "../../formats/hapi/read-files.ts";
import type { Work } from "../../formats/hapi/runner.ts";
import { isTextPath, MOST_TEXT_BYTES } from "../../formats/text-files.ts";
import type { MergedFiles } from "../../layering/merged-files.ts";
import type { Copy } from "../../layering/source.ts";
import { viewOfCopy, type CopyView, type DamageView } from "../views.ts";
import type { Workspace } from "../workspace.ts";

const STEP = { files: 500, bytes: 2 * 1024 * 1024 };
const MOST_LINES_OF_A_FILE = 100;
const CONTEXT = 60;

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

const textFiles = new WeakMap<MergedFiles, Copy[]>();

/** Searches the winning text files, ignoring case, a few at each call. */
export async function searchText(
  workspace: Workspace,
  { text, start }: { text: string; start: number },
  work: Work,
): Promise<SearchStep> {
  const { files } = workspace.game;
  const all = obtain(textFiles, files, () => files.listing(({ key }) => isTextPath(key)));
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
    if (copy.file.size > MOST_TEXT_BYTES) skip(copy, "it is too large to search");
    else bytes += chosen[chosen.push(copy) - 1].file.size;
  }
  let index = 0;
  for await (const read of readWholeFiles(
    chosen.map(({ file }) => file),
    work,
  )) {
    const copy = chosen[index++];
    if (read.error) skip(copy, read.error.reason);
    else if (
      !findLines(decodeText(read.bytes), text, (found) =>
        step.matches.push({ copy: viewOfCopy(copy), ...found }),
      )
    ) {
      skip(copy, `only its first ${MOST_LINES_OF_A_FILE} matching lines are shown`);
    }
  }
  return step;
}

/** False if there were too many to tell. */
function findLines(contents: string, text: string, tell: (found: Omit<TextMatch, "copy">) => void): boolean {
  const wanted = text.toLowerCase();
  if (!contents.toLowerCase().includes(wanted)) return true;
  let count = 0;
  for (const [index, line] of contents.split(/\r\n?|\n/).entries()) {
    const at = line.toLowerCase().indexOf(wanted);
    if (at < 0) continue;
    if (++count > MOST_LINES_OF_A_FILE) return false;
    const end = at + wanted.length;
    tell({
      line: index + 1,
      before: line.slice(Math.max(at - CONTEXT, 0), at).trimStart(),
      match: line.slice(at, end),
      after: line.slice(end, end + CONTEXT),
    });
  }
  return true;
}
