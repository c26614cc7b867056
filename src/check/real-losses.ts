import { findIdentical } from "../formats/hapi/compare-files.ts";
import { withoutProgress, type Work } from "../jobs/work.ts";
import type { MergedFiles } from "../layering/merged-files.ts";
import type { Copy } from "../layering/source.ts";

/** Of these hidden copies, those that differ from the one that hides them. */
export async function realLosses(hidden: readonly Copy[], files: MergedFiles, work: Work): Promise<Copy[]> {
  const identical = await findIdentical(
    hidden,
    ({ file }) => [file, (files.winner(file.path) as Copy).file],
    withoutProgress(work),
  );
  return hidden.filter((copy) => !identical.has(copy));
}
