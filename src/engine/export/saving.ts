import { HpiError } from "../../bytes/error.ts";
import { baseName } from "../../bytes/paths.ts";
import type { ByteSink } from "../../bytes/source.ts";
import { exportWarnings, whatIfWarnings } from "../../export/export-warnings.ts";
import { forecastMount, type Forecast } from "../../export/forecast.ts";
import { layeringReport, reportAsMarkdown } from "../../export/layering-report.ts";
import { safeName, type Rename } from "../../export/safe-paths.ts";
import { writeRepaired, writeUnpacked } from "../../export/write-copies.ts";
import { writeZip } from "../../export/write-zip.ts";
import { namesOf } from "../../formats/hapi/archive.ts";
import { nameFault } from "../../formats/hapi/folder-tree.ts";
import { DamagedFilesError } from "../../formats/hapi/verify.ts";
import { writeArchive, type PackOptions } from "../../formats/hapi/write-archive.ts";
import { describeDefinitionChange } from "../../game/changes.ts";
import { loadGame } from "../../game/loaded-game.ts";
import { reportingChecksums, type Work } from "../../jobs/work.ts";
import { describeWhatIfs } from "../../layering/mount-game.ts";
import type { Source } from "../../layering/source.ts";
import { planExport, type ExportContents, type ExportPlan } from "./export-plan.ts";
import type { Output } from "../output.ts";
import { capList, viewOfCopy, viewsOfDamage, type CappedList, type DamageView } from "../views.ts";
import type { CopyRef, Workspace } from "../workspace.ts";

export interface ExportRequest extends ExportContents {
  /** Not for a zip. The format is the destination's. */
  options: Omit<PackOptions, "format">;
}

export interface ExportPreview {
  files: number;
  size: number;
  /** The name that it will be saved under. */
  name: string;
  extras: CappedList<string>;
  systemFiles: CappedList<string>;
  omittedIdentical: number;
  /** Files whose names an archive cannot hold. */
  unpackable: DamageView[];
  warnings: string[];
  definitionChanges: CappedList<string>;
  /** Absent for a zip. */
  forecast?: Forecast;
}

/** A file for the user. */
export interface Saved {
  name: string;
  blob: Blob;
  /** Names that had to change for it to be saved. */
  renamed: Rename[];
  /** A sentence for each file in it whose Adler-32 is wrong. */
  checksumWarnings?: string[];
  damaged?: undefined;
}

/** Nothing was saved, because of these files. */
export interface Refused {
  damaged: DamageView[];
}

export async function previewExport(
  workspace: Workspace,
  request: ExportRequest,
  work: Work,
): Promise<ExportPreview> {
  const { game } = workspace;
  const plan = await planExport(workspace, request, work);
  const { copies, files, size, extras, systemFiles, omittedIdentical, changes, date } = plan;
  const { destination, scope } = request;
  const name = safeName(request.name);
  const common = {
    files: files.length,
    size,
    name,
    extras: capList(extras, ({ file }) => file.path, 3),
    systemFiles: capList(systemFiles, ({ file }) => file.path, 200),
    omittedIdentical,
    definitionChanges: capList(changes, describeDefinitionChange, 200),
  };
  const whatIfNotes = whatIfWarnings(
    scope.kind === "sources" ? [] : copies,
    describeWhatIfs(workspace.gameOnDisk, workspace.gameWithoutDraft),
  );
  if (destination === "folder")
    return { ...common, unpackable: [], warnings: [...whatIfNotes, ...plan.mergeNotes] };

  return {
    ...common,
    unpackable: copies.flatMap((copy) => {
      const fault = nameFault(namesOf(copy.file));
      return fault ? [{ copy: viewOfCopy(copy), reason: fault.reason }] : [];
    }),
    warnings: [
      ...whatIfNotes,
      ...plan.mergeNotes,
      ...exportWarnings(copies, destination, await loadGame(game, work)),
    ],
    forecast: forecastMount(workspace.gameWithoutDraft, {
      name,
      files,
      date,
      version: destination === "v1" ? 1 : 2,
    }),
  };
}

/** Writes an archive, or a zip where the destination is a folder. */
export async function saveExport(
  workspace: Workspace,
  request: ExportRequest,
  work: Work,
): Promise<Saved | Refused> {
  const { destination: format, options, name } = request;
  const plan: ExportPlan = await planExport(workspace, request, work);
  try {
    return await save(workspace, name, plan.size, work, async (output, work) => {
      if (format === "folder") return writeZip(plan.files, output, work);
      await writeArchive(plan, output, { ...options, format }, work);
      return [];
    });
  } catch (error) {
    if (error instanceof DamagedFilesError) return { damaged: viewsOfDamage(error.damaged, plan.copies) };
    throw error;
  }
}

export function saveCopy(workspace: Workspace, { ref }: { ref: CopyRef }, work: Work): Promise<Saved> {
  const { file } = workspace.copy(ref);
  return save(workspace, namesOf(file).at(-1) ?? "", file.size, work, (output, work) =>
    writeUnpacked(file, output, work),
  );
}

export function saveRepaired(workspace: Workspace, { id }: { id: string }, work: Work): Promise<Saved> {
  const source = workspace.source(id);
  const size = source.inspection?.archive?.source.size ?? 0;
  return save(workspace, baseName(source.name), size, work, (output, work) =>
    repairInto(output, source, work),
  );
}

export async function repairInto(sink: ByteSink, { name, inspection }: Source, work: Work): Promise<void> {
  const archive = inspection?.archive;
  if (!archive)
    throw inspection?.error ?? new HpiError("not-an-archive", "it is not an archive", { source: name });
  await writeRepaired(archive, sink, work).catch((error: unknown) => {
    if (!(error instanceof DamagedFilesError)) throw error;
    const reason = `${name} was not repaired, because it has lost more than its trailer. Download it again, or repack it to save its undamaged files. ${error.message}`;
    throw new HpiError("damaged", reason);
  });
}

export function saveReport({ game, gameOnDisk }: Workspace, { format }: { format: "json" | "md" }): Saved {
  const report = layeringReport(game, describeWhatIfs(gameOnDisk, game));
  const text = format === "md" ? reportAsMarkdown(report) : `${JSON.stringify(report, null, 2)}\n`;
  return { name: `layering.${format}`, blob: new Blob([text]), renamed: [] };
}

export async function save(
  workspace: Workspace,
  wish: string,
  size: number,
  work: Work,
  write: (output: Output, work: Work) => Promise<Rename[]> | Promise<void>,
): Promise<Saved> {
  const output = await workspace.createOutput(size);
  const checksumWarnings: string[] = [];
  const reading = reportingChecksums(work, (message) => checksumWarnings.push(message));
  const renamed = (await write(output, reading)) ?? [];
  const name = safeName(wish);
  return {
    name,
    blob: await output.toBlob(),
    checksumWarnings,
    renamed: name === wish ? renamed : [{ from: wish, to: name }, ...renamed],
  };
}
