// What the library hands out: plain views of the engine's archives and games.
import { HpiError } from "../bytes/error.ts";
import type { Bytes } from "../bytes/source.ts";
import { checkReport } from "../engine/check/check.ts";
import { definitionReport } from "../engine/definitions/definition-reports.ts";
import { listFiles } from "../engine/files/file-reports.ts";
import { mountReport } from "../engine/archives/mount-reports.ts";
import { verifyReport } from "../engine/archives/verify-report.ts";
import { Workspace } from "../engine/workspace.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { readFile } from "../formats/hapi/read-files.ts";
import { ResultCache } from "../jobs/result-cache.ts";
import { reportingChecksums } from "../jobs/work.ts";
import { KINGDOMS_RULES } from "../layering/kingdoms-rules.ts";
import { filesOf, type MergedFiles } from "../layering/merged-files.ts";
import { openSource, type InputFile } from "../layering/open-sources.ts";
import { folderNames, profileNamed } from "../layering/profiles.ts";
import { DEFAULT_SETTINGS } from "../layering/settings.ts";
import { verdictOn } from "../layering/skip-reasons.ts";
import type { Copy } from "../layering/source.ts";
import { runJob } from "./run-job.ts";
import type { Archive, FileEntry, Folder, MountOptions, ReadOptions } from "./types.ts";

function read(file: GameFile, { onWarning, ...options }: ReadOptions = {}): Promise<Bytes> {
  return runJob(options, (work) => readFile(file, onWarning ? reportingChecksums(work, onWarning) : work));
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

/** What is in a folder on disk, but not among its inputs. */
interface Omissions {
  leftOut: Folder["leftOut"];
  unreadable: HpiError[];
}

export async function folderHandle(
  inputs: readonly InputFile[],
  {
    profile,
    folders,
    mods,
    discScan = true,
    rule = DEFAULT_SETTINGS.rule,
    ...options
  }: MountOptions<unknown>,
  { leftOut, unreadable }: Omissions = { leftOut: [], unreadable: [] },
): Promise<Folder> {
  if (!KINGDOMS_RULES.includes(rule))
    throw new HpiError("bad-option", `the rule must be name or date, not ${rule}`);
  const [workspace, cache] = [new Workspace(), new ResultCache()];
  workspace.choose({
    settings: {
      profile: profile === undefined ? undefined : profileNamed(profile),
      folders: folders && folderNames(Object.entries(folders)),
      mods,
      discScan,
      rule,
    },
  });
  await runJob(options, ({ job }) => workspace.openFolder(inputs, job));
  const { files } = workspace.game;
  const { mounted, skipped, profile: id } = mountReport(workspace);
  return {
    profile: id,
    mounted: mounted.map(({ name, disc, late }) => ({ name, disc, late })),
    skipped: skipped.map(({ name, disc, reason }) => ({ name, disc, reason })),
    leftOut: [...leftOut, ...unreadable.map(({ path = "", reason }) => ({ path, reason }))],
    files: listFiles(workspace, {}).map(entryOf),
    which: (path) => files.find(path)?.copies.map(entryOf) ?? [],
    read: readerOf(files),
    check: (own = {}) => runJob(own, (work) => checkReport(workspace, own, work), cache),
    definitions: (own = {}) =>
      runJob(own, async (work) => (await definitionReport(workspace, {}, work)).winners, cache),
    verify: (own = {}) => runJob(own, (work) => verifyReport(workspace, { unreadable }, work), cache),
  };
}
