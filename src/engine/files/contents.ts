import type { Bytes, ByteSource } from "../../bytes/source.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { contentsOf } from "../../formats/hapi/entry-source.ts";
import { requireSize } from "../../formats/hapi/limits.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import { ASSET_LIMITS } from "../../formats/limits.ts";
import { cachedAsync } from "../../jobs/result-cache.ts";
import type { Work } from "../../jobs/work.ts";
import type { CopyRef, Workspace } from "../workspace.ts";

/** A packed version 2 file must be unpacked whole, so the last one is kept while its pages are read. */
const lastContents = cachedAsync<GameFile, ByteSource, Work>((file) => Promise.resolve(contentsOf(file)), 1);

/** Part of a file, cut short at its end. */
export async function readRange(
  workspace: Workspace,
  { ref, offset, length }: { ref: CopyRef; offset: number; length: number },
  work: Work,
): Promise<Bytes> {
  const { file } = workspace.copy(ref);
  const start = Math.min(offset, file.size);
  return (await lastContents(file, work)).read(start, Math.min(length, file.size - start));
}

/** A whole file, to show or to edit. */
export function readCopy(workspace: Workspace, { ref }: { ref: CopyRef }, work: Work): Promise<Bytes> {
  const { source, file } = workspace.copy(ref);
  requireSize(file.size, ASSET_LIMITS.wholeFileBytes, `${source.name}: ${file.path}: a file to preview`);
  return readFile(file, work);
}
