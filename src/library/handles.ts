// What the library hands out: plain views of the engine's archives and games.
import { HpiError } from "../bytes/error.ts";
import type { Bytes } from "../bytes/source.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { readFile } from "../formats/hapi/read-files.ts";
import { oncePerFile } from "../formats/hapi/remarks.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { SILENT_JOB } from "../jobs/job.ts";
import { filesOf, type MergedFiles } from "../layering/merged-files.ts";
import { mountGame } from "../layering/mount-game.ts";
import { openFolder, openSource, type InputFile } from "../layering/open-sources.ts";
import { profileNamed } from "../layering/profiles.ts";
import { verdictOn } from "../layering/skip-reasons.ts";
import type { Copy } from "../layering/source.ts";
import type { Archive, FileEntry, Folder, MountOptions, ReadOptions } from "./types.ts";

function read(file: GameFile, { onWarning }: ReadOptions = {}): Promise<Bytes> {
  return readFile(file, { ...INLINE_WORK, onDoubt: onWarning && oncePerFile(onWarning) });
}

function entryOf({ source, file }: Pick<Copy, "source" | "file">): FileEntry {
  const { path, size, date } = file;
  return { path, size, date, source: source.name, read: (options) => read(file, options) };
}

function readerOf(files: MergedFiles): Archive["read"] {
  return async (path, options) => read(files.require(path).copies[0].file, options);
}

export async function archiveHandle(input: InputFile): Promise<Archive> {
  const source = await openSource(input);
  const { inspection } = source;
  if (!inspection.archive) throw inspection.error as HpiError;
  const { wouldMount, reason } = verdictOn(source.name, inspection);
  return {
    version: inspection.archive.version,
    wouldMount,
    reason,
    files: source.files.map((file) => entryOf({ source, file })),
    read: readerOf(filesOf(source)),
  };
}

export async function folderHandle(
  inputs: readonly InputFile[],
  { profile, discScan = true, rule = "name" }: MountOptions<unknown>,
  leftOut: Folder["leftOut"] = [],
): Promise<Folder> {
  if (!["name", "date"].includes(rule))
    throw new HpiError("bad-option", `the rule must be name or date, not ${rule}`);
  const settings = { profile: profile === undefined ? undefined : profileNamed(profile), discScan, rule };
  const game = mountGame(await openFolder(inputs, SILENT_JOB), settings);
  const placeOf = ({ name, onDisc = false }: Copy["source"]): { name: string; disc: boolean } => ({
    name,
    disc: onDisc,
  });
  return {
    profile: game.profile.id,
    mounted: game.layers
      .filter(({ group }) => group !== "loose")
      .map(({ source, group }) => ({ ...placeOf(source), late: group === "late" })),
    skipped: game.skipped.map(({ source, reason }) => ({ ...placeOf(source), reason })),
    leftOut,
    files: game.files.sorted.map(({ copies }) => entryOf(copies[0])),
    which: (path) => game.files.find(path)?.copies.map(entryOf) ?? [],
    read: readerOf(game.files),
  };
}
