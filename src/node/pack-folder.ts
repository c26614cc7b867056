import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { dirname, sep } from "node:path";
import { sumOf } from "../bytes/collections.ts";
import { HpiError } from "../bytes/error.ts";
import { packingWarnings } from "../export/export-warnings.ts";
import { isSystemLitter } from "../layering/game-names.ts";
import type { GameFile } from "../hapi/archive.ts";
import type { Work } from "../hapi/runner.ts";
import { settlePackOptions, writeArchive, type PackOptions } from "../hapi/write-archive.ts";
import type { DefinitionChange } from "../layering/changes.ts";
import { KINGDOMS } from "../layering/profiles.ts";
import { inLooseOrder, looseSource, sortedBy } from "../layering/source.ts";
import { isTemporary, replaceFile } from "./file-sink.ts";
import { listFolder, requireFolder, type FolderListing } from "./list-folder.ts";
import { writeFailure } from "./system-errors.ts";

export interface PackedFolder {
  files: number;
  bytes: number;
  archiveBytes: number;
  leftOut: FolderListing["leftOut"];
  warnings: string[];
  /** Winners of the loose files that the stored order cannot keep. */
  changes: DefinitionChange[];
}

/** Packs everything under `folder`. The target is replaced in one step, or not at all. */
export async function packFolder(
  folder: string,
  target: string,
  options: PackOptions,
  work: Work,
): Promise<PackedFolder> {
  const { format } = settlePackOptions(options);
  if (target.endsWith("/") || target.endsWith(sep))
    throw new HpiError("bad-option", "the target must name a file, not a folder", { path: target });
  requireFolder(folder);
  const listing = listWithout(folder, target);
  if (listing.unreadable.length > 0) throw listing.unreadable[0];

  const { files, changes } = await inStoredOrder(listing.files, format, work);
  const emptyFolders = sortedBy(listing.emptyFolders, (names) => names.join("/"));
  // Before the job, so that its memory does not come on top of the job's.
  const warnings = packingWarnings(files, format).map(({ message }) => message);
  const archive = await replaceFile(target, (sink) =>
    writeArchive({ files, emptyFolders }, sink, options, work),
  );
  return {
    files: files.length,
    bytes: sumOf(files, (file) => file.size),
    archiveBytes: archive.size,
    leftOut: inLooseOrder(listing.leftOut),
    warnings,
    changes,
  };
}

/** The target's folder is made first, so that a first run sees the same folders as a second. */
function listWithout(folder: string, target: string): FolderListing {
  let oldTarget: string | undefined;
  try {
    mkdirSync(dirname(target), { recursive: true });
    if (existsSync(target)) oldTarget = realpathSync.native(target);
  } catch (error) {
    throw writeFailure(error, target);
  }
  return listFolder(folder, {
    reasonToLeaveOut(name, place) {
      if (place === oldTarget) return "the target itself";
      if (isTemporary(name)) return "the remains of a run that was killed";
      return isSystemLitter(name) ? "kept by the system or by git" : undefined;
    },
  });
}

/** Version 1 can keep the order of loose files. Version 2 stores a folder's files before its subfolders. */
async function inStoredOrder(
  found: readonly GameFile[],
  format: "v1" | "v2",
  work: Work,
): Promise<{ files: readonly GameFile[]; changes: DefinitionChange[] }> {
  const source = looseSource(found);
  if (format === "v1") return { files: source.files, changes: [] };
  const { planStoredOrder } = await import("../export/stored-order.ts");
  const copies = source.files.map((file) => ({ source, file, twin: 0 }));
  return planStoredOrder(copies, format, KINGDOMS, work);
}
