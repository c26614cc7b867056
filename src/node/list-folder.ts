import { readdirSync, statSync, type Dirent, type Stats } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { HpiError } from "../bytes/error.ts";
import { failingSource } from "../bytes/source.ts";
import { decodeText } from "../bytes/text.ts";
import { MARKER, type PlainFile } from "../formats/hapi/archive.ts";
import { LIMITS, requireCount } from "../formats/hapi/limits.ts";
import { isTemporaryFile } from "../layering/game-names.ts";
import { isTopArchive } from "../manager/folder-paths.ts";
import { realPath } from "./disk-paths.ts";
import { FileSource, statOf } from "./file-source.ts";
import { causeOf, readFailure } from "./system-errors.ts";
import type { InputFile } from "../layering/open-sources.ts";

const LEADS_OUT = "a link that leads out of the folder";

export interface FolderListing {
  /** In no set order. One that cannot be reached is here too, and says so when it is read. */
  files: InputFile[];
  emptyFolders: string[][];
  leftOut: { path: string; reason: string }[];
  /** Subfolders whose contents are unknown. */
  unreadable: HpiError[];
}

export interface ListingOptions {
  /** Why a file or folder is unwanted, if it is. `place` is its real path, and `path` that from the top. */
  reasonToLeaveOut?: (name: string, place: string, path: string) => string | undefined;
  /** Follow no link out of the folder. */
  confined?: boolean;
  /** Though confined, follow a link at the top to a game archive. */
  followLinks?: boolean;
  topOnly?: boolean;
}

export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps !== ".." && !steps.startsWith(`..${sep}`) && !isAbsolute(steps);
}

export function requireFolder(path: string): void {
  if (!statOf(path).isDirectory()) throw new HpiError("unreadable", "it is not a folder", { source: path });
}

export function diskFile(path: string, place: string, stats: Stats): InputFile {
  return {
    path,
    size: stats.size,
    date: Math.floor(stats.mtimeMs / 1000),
    stamp: `${stats.mtimeMs}-${stats.ino}`,
    source: new FileSource(place, stats),
  };
}

/** Everything under a folder, following links. Paths have "/", and accents composed as Windows has them. */
export function listFolder(root: string, options: ListingOptions = {}): FolderListing {
  const listing: FolderListing = { files: [], emptyFolders: [], leftOut: [], unreadable: [] };
  let seen = 0;

  /** `trail` has the real paths of the folders from the top down to this one. */
  function visitFolder(prefix: string, trail: string[]): void {
    const kept = (): number => listing.files.length + listing.emptyFolders.length;
    const before = kept();
    const entries = readdirSync(trail[trail.length - 1], { withFileTypes: true });
    requireCount((seen += entries.length), LIMITS.entries, `${root}: the number of files and folders`);
    for (const entry of entries) {
      const path = prefix + entry.name.normalize("NFC");
      try {
        const reason = visitEntry(entry, path, trail);
        if (reason) listing.leftOut.push({ path, reason });
      } catch (error) {
        const cause = entry.name.includes("\ufffd") ? "its name is not UTF-8" : causeOf(error);
        const failure = new HpiError("unreadable", `it could not be read (${cause})`, { path });
        if (entry.isDirectory()) listing.unreadable.push(failure);
        else listing.files.push({ path, size: 0, source: unreachable(failure) });
      }
    }
    if (prefix && kept() === before) listing.emptyFolders.push(prefix.slice(0, -1).split("/"));
  }

  /** Gives the reason where the entry is left out. */
  function visitEntry(entry: Dirent, path: string, trail: string[]): string | undefined {
    const folder = trail[trail.length - 1];
    let place = folder.endsWith(sep) ? folder + entry.name : folder + sep + entry.name;
    if (isTemporaryFile(entry.name)) return "an unfinished file of HPI Explorer's";
    let unwanted = options.reasonToLeaveOut?.(entry.name, place, path);
    if (!unwanted && entry.isSymbolicLink()) {
      place = realPath(place);
      if (options.confined && !isInside(trail[0], place)) {
        if (!isTopArchive(path)) return LEADS_OUT;
        if (!options.followLinks) return `${LEADS_OUT}; --follow-links reads linked archives`;
        // The stats that passed are the ones listed, so a file that takes its place later cannot be read.
        const target = statSync(place);
        if (!target.isFile() || !startsWithMarker(place, target))
          return `${LEADS_OUT}, and not to a game archive`;
        listing.files.push(diskFile(path, place, target));
        return undefined;
      }
      if (trail.some((above) => isInside(place, above))) return "a link to a folder that contains it";
      unwanted = options.reasonToLeaveOut?.(entry.name, place, path);
    }
    if (unwanted) return unwanted;

    const stats = statSync(place);
    if (stats.isFile()) listing.files.push(diskFile(path, place, stats));
    else if (!stats.isDirectory()) return "neither a file nor a folder";
    else if (!options.topOnly) visitFolder(`${path}/`, [...trail, place]);
    return undefined;
  }

  requireFolder(root);
  try {
    visitFolder("", [realPath(root)]);
  } catch (error) {
    throw readFailure(error, { source: root });
  }
  return listing;
}

function startsWithMarker(place: string, stats: Stats): boolean {
  return (
    stats.size >= MARKER.length &&
    decodeText(new FileSource(place, stats).readNow(0, MARKER.length)) === MARKER
  );
}

/** Without its path, which whoever reads it adds. */
function unreachable({ code, reason }: HpiError): PlainFile["source"] {
  return failingSource(new HpiError(code, reason));
}
