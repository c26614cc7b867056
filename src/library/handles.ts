// What the library hands out: plain views of the engine's archives and games.
import { HpiError } from "../bytes/error.ts";
import type { Bytes } from "../bytes/source.ts";
import type { Side } from "../compare/sides.ts";
import { verifyReport } from "../engine/archives/verify.ts";
import { checkReport } from "../engine/check/check-report.ts";
import { checkAsAsked } from "../engine/check/check.ts";
import { definitionReport } from "../engine/definitions/definition-reports.ts";
import { listFiles } from "../engine/files/file-reports.ts";
import { readFile } from "../engine/files/read-contents.ts";
import { archiveReport, mountReport } from "../engine/archives/mount-reports.ts";
import { openLoneArchive, requireReadable } from "../engine/open/open-game.ts";
import { grep, type GrepStep } from "../engine/search/text-search.ts";
import { Workspace } from "../engine/workspace.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { SILENT_JOB } from "../jobs/job.ts";
import { ResultCache } from "../jobs/result-cache.ts";
import { reportingChecksums, type Work } from "../jobs/work.ts";
import type { InputFile } from "../layering/open-sources.ts";
import type { Copy } from "../layering/source.ts";
import { sourceOf } from "./inputs.ts";
import { runJob } from "./run-job.ts";
import type { Archive, Data, FileEntry, Files, Folder, JobOptions, ReadOptions } from "./types.ts";

function read(file: GameFile, { onWarning, ...options }: ReadOptions = {}): Promise<Bytes> {
  return runJob(options, (work) => readFile(file, onWarning ? reportingChecksums(work, onWarning) : work));
}

function entryOf({ source, file }: Pick<Copy, "source" | "file">): FileEntry {
  const { path, size, date } = file;
  return { path, size, date, source: source.name, read: (options) => read(file, options) };
}

/** The engine's side of each handle, for `diff`. */
const sides = new WeakMap<object, Side>();

/** Runs a task as a job, with the cache of one handle. */
type RunJob = <T>(options: JobOptions | undefined, task: (work: Work) => Promise<T>) => Promise<T>;

function withOwnCache(): RunJob {
  const cache = new ResultCache();
  return (options = {}, task) => runJob(options, task, cache);
}

function withFiles<T extends object>(workspace: Workspace, label: string, run: RunJob, own: T): T & Files {
  const side = { label, game: workspace.game };
  const handle: T & Files = {
    ...own,
    files: listFiles(workspace, {}).map(entryOf),
    read: async (path, options) => read(workspace.game.files.require(path).copies[0].file, options),
    diff: (other, options = {}) =>
      run(options, async (work) => {
        const { diffReport } = await import("../engine/compare/diff-report.ts");
        return (await diffReport(side, await sideOf(other, workspace, work), options, work)).record;
      }),
  };
  sides.set(handle, side);
  return handle;
}

async function sideOf(other: Files | Data, { game }: Workspace, { job }: Work): Promise<Side> {
  const known = sides.get(other);
  if (known) return known;
  const [source, title] = [sourceOf(other as Data), (other as Partial<File>).name ?? "the other side"];
  const { openSideOf } = await import("../engine/compare/open-side.ts");
  return openSideOf(
    { title, inputs: [{ path: title, size: source.size, source }], form: "archive" },
    game.settings,
    job,
  );
}

export async function archiveHandle(input: InputFile): Promise<Archive> {
  const { workspace, source } = await openLoneArchive(input, SILENT_JOB);
  requireReadable(workspace);
  const { version, wouldMount, reason } = archiveReport(source);
  return withFiles(workspace, source.name, withOwnCache(), { version: version as 1 | 2, wouldMount, reason });
}

/** What is in a folder on disk, but not among its inputs. */
interface Omissions {
  leftOut: Folder["leftOut"];
  unreadable: HpiError[];
}

export function folderHandle(
  workspace: Workspace,
  { leftOut, unreadable }: Omissions = { leftOut: [], unreadable: [] },
): Folder {
  const run = withOwnCache();
  const { mounted, skipped, profile } = mountReport(workspace);
  return withFiles<Omit<Folder, keyof Files>>(workspace, workspace.folder?.name ?? "", run, {
    profile,
    mounted: mounted.map(({ name, disc, late }) => ({ name, disc, late })),
    skipped: skipped.map(({ name, disc, reason }) => ({ name, disc, reason })),
    leftOut: [...leftOut, ...unreadable.map(({ path = "", reason }) => ({ path, reason }))],
    which: (path) => workspace.game.files.find(path)?.copies.map(entryOf) ?? [],
    check: (own = {}) =>
      run(own, async (work) => checkReport(await checkAsAsked(workspace, own, work)).findings),
    definitions: (own) => run(own, async (work) => (await definitionReport(workspace, {}, work)).winners),
    verify: (own) => run(own, async (work) => (await verifyReport(workspace, { unreadable }, work)).report),
    table: (own = {}) =>
      run(own, async (work) => {
        const { tableReport } = await import("../engine/table/table-report.ts");
        const columns = typeof own.columns === "string" ? own.columns.split(",") : own.columns;
        const query = { ...own, columns, where: [own.where ?? []].flat() };
        const { rows, recordOf } = await tableReport(workspace, query, work);
        return rows.map(recordOf);
      }),
    grep: (text, { pattern = [], onWarning, ...own } = {}) =>
      run(own, async (work) => {
        const steps: GrepStep[] = [];
        for await (const step of grep(workspace, { ...own, text, globs: [pattern].flat() }, work))
          steps.push(step);
        for (const message of steps.flatMap((step) => step.skipped)) onWarning?.(message);
        return steps.flatMap((step) => step.matches);
      }),
  });
}
