import { foldCase } from "../bytes/letter-case.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { comparePairs } from "../formats/hapi/compare-files.ts";
import { sectionContents } from "../formats/tdf/tdf-document.ts";
import { isTdfPath } from "../formats/text-files.ts";
import { changedPaths } from "../game/changes.ts";
import { readDocuments, type GameDocument } from "../game/documents.ts";
import type { Work } from "../jobs/work.ts";
import { MergedFiles } from "../layering/merged-files.ts";
import type { Copy } from "../layering/source.ts";
import { changeOf, type Change } from "./definition-diff.ts";

export interface FileDiff {
  path: string;
  change: Change;
  /** "layout" where the game reads both alike, and "unreadable" where it is not known whether they differ. */
  remark?: "layout" | "unreadable";
  /** Absent on the side of a fingerprint too. */
  before?: Copy;
  after?: Copy;
  /** Only against a fingerprint: the source that has it on each side. */
  sources?: (string | undefined)[];
}

/** The same for two texts that differ only in spacing, comments, and the case and order of keys. Undefined where that is not known. */
function contentsOfDocument({ sections, problems, error }: GameDocument): string | undefined {
  if (error || sections.length === 0 || problems.some(({ severity }) => severity === "fatal"))
    return undefined;
  return sections.map((section) => foldCase(section.name) + sectionContents(section)).join();
}

export async function diffFiles(before: MergedFiles, after: MergedFiles, work: Work): Promise<FileDiff[]> {
  const diffs = changedPaths(before, after).map((each): FileDiff => ({
    ...each,
    change: changeOf(each.before, each.after),
  }));
  const byCopy = new Map(diffs.flatMap((diff) => (diff.before && diff.after ? [[diff.after, diff]] : [])));
  const pairs = after
    .inListingOrder([...byCopy.keys()])
    .map((copy) => byCopy.get(copy) as Required<FileDiff>);
  const results = await comparePairs(
    pairs.map((pair) => [pair.before.file, pair.after.file]),
    work,
  );
  const identical = new Set<FileDiff>(pairs.filter((_, index) => results[index] === "identical"));
  for (const [index, pair] of pairs.entries())
    if (results[index] === "unreadable") pair.remark = "unreadable";

  const texts = pairs.filter(({ path }, index) => results[index] === "different" && isTdfPath(path));
  const filesOf = (side: "before" | "after"): GameFile[] => texts.map((pair) => pair[side].file);
  const oldTexts = await readDocuments(filesOf("before"), work);
  const newTexts = await readDocuments(filesOf("after"), work);
  for (const [index, pair] of texts.entries()) {
    const contents = contentsOfDocument(oldTexts[index]);
    if (contents !== undefined && contents === contentsOfDocument(newTexts[index])) pair.remark = "layout";
    await work.job.pause();
  }
  return diffs.filter((diff) => !identical.has(diff));
}
