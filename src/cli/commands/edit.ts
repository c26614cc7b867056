import { basename } from "node:path";
import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import type { ByteSource } from "../../bytes/source.ts";
import type { DraftLoss } from "../../draft/draft-name.ts";
import { filesOfPlan, lossesOf } from "../../engine/table/table-edits.ts";
import { tableReport, type TableQuery } from "../../engine/table/table-report.ts";
import { nameWarnings } from "../../export/export-warnings.ts";
import { requireSize } from "../../formats/hapi/limits.ts";
import { writeArchive } from "../../formats/hapi/write-archive.ts";
import { MAX_CSV_BYTES } from "../../formats/text-files.ts";
import type { Work } from "../../jobs/work.ts";
import { versionFor } from "../../layering/skip-reasons.ts";
import { DRAFT_ID, plannedArchive } from "../../layering/source.ts";
import { replaceFile } from "../../node/file-sink.ts";
import { statOf } from "../../node/file-source.ts";
import { fileAt } from "../../node/open-from-disk.ts";
import { allowedFile } from "../../node/write-rule.ts";
import { assignToRows, parseAssignment, type CellEdits } from "../../table/cell-edits.ts";
import { planEdits, sideEffectsOf, type EditPlan } from "../../table/edit-plan.ts";
import { readCsv } from "../../table/read-sheet.ts";
import type { Row, Table } from "../../table/table.ts";
import { countOf, formatSize } from "../../wording/format.ts";
import { EXIT, type Run } from "../command.ts";
import { allSourcesOnDisk, openGame, type Opened } from "../open-game.ts";
import type { FolderOptions, JsonOptions, TargetOptions } from "../options.ts";
import { columns, log, logError, printJson, printLines, withChecksumWarnings } from "../output.ts";

interface Options extends Omit<TableQuery, "columns">, FolderOptions, Partial<TargetOptions>, JsonOptions {
  set?: string[];
  from?: string;
  dryRun?: boolean;
}

export const run: Run<Options> = async ([source], options, work) => {
  const { set, from, dryRun, target, json } = options;
  if (!set && !from) throw new HpiError("bad-option", "say what to change, with --set or --from");
  if (!target && !dryRun)
    throw new HpiError("bad-option", "name the archive to write with --target, or add --dry-run");
  const assignments = set?.map(parseAssignment);
  const opened = await openGame(source, { ...options, target: undefined }, work);
  const { table, rows, unreadable } = await tableReport(opened.workspace, options, work);
  const edits = assignments
    ? assignToRows(table, rows, assignments)
    : await editsFromCsv(table, rows, from as string);
  const plan = await planEdits(table, edits, () => undefined, withChecksumWarnings(work));
  const refusals = [
    ...unreadable,
    ...plan.refusals.map((refusal) => (from ? `${from}: ${refusal}` : refusal)),
  ];
  for (const warning of plan.warnings) log(`Warning: ${warning}`);
  if (refusals.length > 0) {
    for (const refusal of refusals) logError(refusal);
    log("Nothing was written.");
    return EXIT.failure;
  }

  const keep = [...sourcesToKeep(opened, plan), ...(from ? [fileAt(from).source] : [])];
  const allowed = target && (await allowedFile(target, { force: options.force ?? dryRun, keep }));
  if (json) await printJson(plan.changes);
  else
    await printLines(
      columns(
        plan.changes.map(({ name, key, before, after }) => [name, key, before ?? "(not set)", `→ ${after}`]),
      ),
    );
  if (plan.files.length === 0)
    log(`${rows.length === 0 ? `No ${table.kind} matches` : "No value changes"}, so nothing was written.`);
  else if (allowed) await pack(table, plan, allowed, dryRun, work);
  return EXIT.ok;
};

async function editsFromCsv(table: Table, rows: Row[], path: string): Promise<CellEdits> {
  if (!statOf(path).isFile()) throw new HpiError("unreadable", "it is not a CSV file", { path });
  const { source } = fileAt(path);
  requireSize(source.size, MAX_CSV_BYTES, path);
  const { cells, refusals, warnings } = readCsv(
    table,
    path,
    new TextDecoder().decode(await source.read(0, source.size)),
  );
  const chosen = new Set(rows);
  return { cells: cells.filter(({ row }) => chosen.has(row) || !row.hasWinner), refusals, warnings };
}

async function pack(
  table: Table,
  plan: EditPlan,
  target: string,
  isDry: boolean | undefined,
  work: Work,
): Promise<void> {
  const { game } = table.loaded;
  const [name, files, version] = [basename(target), filesOfPlan(plan, game), versionFor(game.profile)];
  const warnings = [
    ...nameWarnings(name, `v${version}`),
    ...lossesOf(game, name, plan).map((loss) => describeLoss(name, loss)),
    ...(await sideEffectsOf(table, plannedArchive(DRAFT_ID, name, version, files), work)),
  ];
  for (const warning of warnings) log(`Warning: ${warning}`);
  const contents = `${countOf(plan.changes.length, "change")} in ${countOf(files.length, "file")}`;
  if (isDry) {
    log(`Would pack ${contents} into ${target}`);
    return;
  }
  const { size } = await replaceFile(target, (sink) =>
    writeArchive({ files }, sink, { format: `v${version}` }, work),
  );
  log(`Packed ${contents} into ${target} (${formatSize(size)})`);
}

/** All but the archives whose every file is edited, such as the result of an earlier run. */
function sourcesToKeep(opened: Opened, plan: EditPlan): ByteSource[] {
  const edited = new Set(plan.files.map(({ copy }) => foldCase(copy.file.path)));
  const rewritten = opened.workspace.game.sources.filter(
    ({ files }) => files.length > 0 && files.every(({ path }) => edited.has(foldCase(path))),
  );
  const replaceable = new Set(rewritten.map(({ inspection }) => inspection?.archive?.source));
  return allSourcesOnDisk(opened).filter((source) => !replaceable.has(source));
}

function describeLoss(name: string, { winner, betterName, path }: DraftLoss & { path: string }): string {
  if (winner.kind === "loose")
    return `No archive can override a loose file such as ${path}. Move those out of the game folder.`;
  return betterName
    ? `In the game folder, ${name} would lose its files to ${winner.name}. Under the name ${betterName} it wins.`
    : `No archive can override ${winner.name}. Extract both into one folder, ${name} last, and pack that as ${winner.name}.`;
}
