import { existsSync, lstatSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { HpiError } from "../bytes/error.ts";
import type { Work } from "../jobs/work.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { ensureFolder, realPath } from "./disk-paths.ts";
import { extractFiles, type Extraction } from "./extract-files.ts";
import { isInside } from "./list-folder.ts";
import { writeFailure } from "./system-errors.ts";
import { removeStaleTemporaries, temporaryBeside } from "./temporary-files.ts";

/** `kept` is a folder that must not change. */
export function requireNewFolder(target: string, kept: string): void {
  if (lstatSync(resolve(target), { throwIfNoEntry: false }))
    throw new HpiError("write-failed", "it exists already; name a folder that does not", { source: target });
  let nearest = resolve(target);
  while (!existsSync(nearest)) nearest = dirname(nearest);
  if (isInside(realPath(kept), realPath(nearest)))
    throw new HpiError("bad-option", `it lies inside ${kept}; name a folder beside that`, { source: target });
}

/** The folder is filled under another name, so that it is there whole or not at all. */
export async function writeNewFolder(
  target: string,
  kept: string,
  files: readonly InputFile[],
  work: Work,
): Promise<Extraction> {
  const place = resolve(target);
  const temporary = temporaryBeside(place);
  try {
    ensureFolder(dirname(place));
    removeStaleTemporaries(dirname(place));
    mkdirSync(temporary);
    const result = await extractFiles({ files, emptyFolders: [] }, temporary, {}, work);
    if (result.failures.length > 0) throw result.failures[0];
    requireNewFolder(target, kept);
    renameSync(temporary, place);
    return result;
  } catch (error) {
    rmSync(temporary, { recursive: true, force: true });
    throw writeFailure(error, target);
  }
}
