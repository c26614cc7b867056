// What the command, the library and the MCP server say of files. Each field is a promise to scripts.
import { asBadInput, HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { cleanTypedPath } from "../../bytes/paths.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { remarksOn } from "../../game/path-remarks.ts";
import type { Work } from "../../jobs/work.ts";
import { explainWinner } from "../../layering/explain-winner.ts";
import { matchingGlobs } from "../../layering/glob-matcher.ts";
import { filesOf, type MergedFile } from "../../layering/merged-files.ts";
import type { MountedGame } from "../../layering/mount-game.ts";
import { entriesOf, labelOfSource, type Copy, type Source } from "../../layering/source.ts";
import { listOf } from "../../wording/format.ts";
import { readPackings, type Packing } from "../archives/packings.ts";
import { Workspace } from "../workspace.ts";

export interface FileReport {
  path: string;
  size: number;
  source: string;
  /** Only where the source is on the disc. */
  disc?: true;
}

export function fileReport({ source, file }: Copy): FileReport {
  return { path: file.path, size: file.size, source: source.name, disc: source.onDisc || undefined };
}

/** An archive's entries in stored order, or a folder's winners in order of path. */
export function listFiles({ loneArchive, game }: Workspace, { globs }: { globs?: string[] }): Copy[] {
  return matchingGlobs(
    loneArchive ? entriesOf(loneArchive) : game.files.sorted.map(({ copies }) => copies[0]),
    globs,
  );
}

/** Both are null where the entry's record is damaged. */
export interface PackingReport extends FileReport {
  method: "lz77" | "zlib" | "none" | null;
  packedSize: number | null;
}

export async function packingReports(copies: Copy[], { job }: Work): Promise<PackingReport[]> {
  const packings = new Map<GameFile, Packing>();
  for (const archive of new Set(copies.flatMap(({ file }) => file.archive ?? [])))
    for (const [entry, packing] of await readPackings(archive, job)) packings.set(entry, packing);

  return copies.map((copy) => {
    const { file } = copy;
    const asLoose: Packing = { method: "stored", packedSize: file.size };
    const { method = null, packedSize = null } = (file.archive ? packings.get(file) : asLoose) ?? {};
    return { ...fileReport(copy), method: method === "stored" ? "none" : method, packedSize };
  });
}

/** The winner of a path, or the copy in the source of this name, mounted or not. */
export function requireCopy({ game }: Workspace, { path, source }: { path: string; source?: string }): Copy {
  if (source === undefined) return requirePath(game, path).copies[0];
  const wanted = foldCase(cleanTypedPath(source));
  const named = [labelOfSource, ({ name }: Source) => name]
    .map((nameOf) => game.sources.find((each) => foldCase(nameOf(each)) === wanted))
    .find(Boolean);
  if (!named) throw new HpiError("not-found", "the folder has no such archive", { source });
  if (named.inspection?.error) throw named.inspection.error;
  try {
    return filesOf(named).require(path).copies[0];
  } catch (error) {
    throw asBadInput(error).at({ source: named.name });
  }
}

/** The skipped archives that have a path, each with its reason. */
function unmountedWith({ skipped, files }: MountedGame, path: string): string[] {
  return skipped
    .filter(({ source }) => !files.sources.includes(source) && filesOf(source).find(path))
    .map(({ source, reason }) => `${source.name} (${reason})`);
}

/** A path's copies. Where only unmounted archives have it, the error names them. */
export function requirePath(game: MountedGame, path: string): MergedFile {
  const holders = game.files.find(path) ? [] : unmountedWith(game, path);
  if (holders.length === 0) return game.files.require(path);
  throw new HpiError("not-found", `no mounted archive has it, only ${listOf(holders)}`, { path });
}

/** Why the winner wins, and what else bears on the path, in sentences. */
export function explainPath(game: MountedGame, merged: MergedFile): string[] {
  const holders = unmountedWith(game, merged.key);
  return [
    explainWinner(game, merged),
    ...remarksOn(game, merged),
    ...(holders.length > 0
      ? [`These archives have a copy too, but are not mounted: ${listOf(holders)}.`]
      : []),
  ];
}
