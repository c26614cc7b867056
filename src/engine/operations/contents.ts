import type { Bytes, ByteSource } from "../../bytes/source.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { contentsOf } from "../../formats/hapi/entry-source.ts";
import { requireSize } from "../../formats/hapi/limits.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import type { Work } from "../../formats/hapi/runner.ts";
import type { CopyRef, Workspace } from "../workspace.ts";

export const MOST_PREVIEW_BYTES = 64 * 1024 * 1024;

/** A packed version 2 file must be unpacked whole, so the last one is kept while its pages are read. */
let lastRanged: { file: GameFile; contents: ByteSource } | undefined;

/** Part of a file, cut short at its end. */
export function readRange(
  workspace: Workspace,
  { ref, offset, length }: { ref: CopyRef; offset: number; length: number },
): Promise<Bytes> {
  const { file } = workspace.copy(ref);
  if (lastRanged?.file !== file) lastRanged = { file, contents: contentsOf(file) };
  const start = Math.min(offset, file.size);
  return lastRanged.contents.read(start, Math.min(length, file.size - start));
}

/** A whole file, to show or to edit. */
export function readCopy(workspace: Workspace, { ref }: { ref: CopyRef }, work: Work): Promise<Bytes> {
  const { source, file } = workspace.copy(ref);
  requireSize(file.size, MOST_PREVIEW_BYTES, `${source.name}: ${file.path}: a file to preview`);
  return readFile(file, work);
}
