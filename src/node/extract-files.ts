import { join } from "node:path";
import { HpiError } from "../bytes/error.ts";
import { safePaths, type Rename } from "../export/safe-paths.ts";
import { readPieces } from "../formats/hapi/read-files.ts";
import type { ArchiveContents } from "../formats/hapi/write-archive.ts";
import type { Work } from "../jobs/work.ts";
import { realPathsOf } from "./file-source.ts";
import { systemCodeOf, writeFailure } from "./system-errors.ts";
import { TargetFolder, type OpenFile } from "./target-folder.ts";
import type { WritePermissions } from "./write-rule.ts";

/** After one of these, the next file would fare no better. */
const FATAL_CODES = ["ENOSPC", "EDQUOT", "EROFS"];

export interface Extraction {
  files: number;
  bytes: number;
  renamed: Rename[];
  /** Paths that were taken already, and were left alone. */
  existing: string[];
  failures: HpiError[];
}

/** Writes files under `folder`, carrying on past any that fail. No part of a failed file is left. */
export async function extractFiles(
  { files, emptyFolders }: ArchiveContents,
  folder: string,
  { force, keep = [] }: WritePermissions,
  work: Work,
): Promise<Extraction> {
  const { paths, renamed, emptyFolders: folderPaths } = safePaths(files, emptyFolders);
  const target = new TargetFolder(folder, realPathsOf(keep));
  const result: Extraction = { files: 0, bytes: 0, renamed, existing: [], failures: [] };
  let open: OpenFile | undefined;
  let begun = -1;

  function fail(error: unknown, path: string): void {
    open?.abandon();
    open = undefined;
    const failure = error instanceof HpiError ? error.at({ path }) : writeFailure(error, join(folder, path));
    if (FATAL_CODES.includes(systemCodeOf(error) ?? "")) throw failure;
    result.failures.push(failure);
  }

  try {
    for await (const pieces of readPieces(files, work, { label: "Extracting", isPassing: true })) {
      for (const { index, bytes, last, error } of pieces) {
        const file = files[index];
        const path = paths.get(file) as string;
        try {
          if (error) throw error;
          if (index > begun) {
            begun = index;
            open = target.open(target.spelledAsOnDisk(path), force);
            if (!open) result.existing.push(path);
          }
          open?.append(bytes);
          if (!open || !last) continue;
          open.finish(file.date);
          open = undefined;
          result.files++;
          result.bytes += file.size;
        } catch (failure) {
          fail(failure, path);
        }
      }
    }
  } finally {
    open?.abandon();
  }
  for (const path of folderPaths) {
    try {
      target.makeFolder(`${target.spelledAsOnDisk(path)}/`);
    } catch (error) {
      fail(error, path);
    }
  }
  return result;
}
