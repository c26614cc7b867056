import { existsSync } from "node:fs";
import { basename } from "node:path";
import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import type { DraftLoss } from "../../draft/draft-name.ts";
import { filesOfPlan, lossesOf } from "../../engine/operations/table-edits.ts";
import { tableReport, type TableQuery } from "../../engine/operations/table-report.ts";
import { nameWarnings } from "../../export/export-warnings.ts";
import { requireSize } from "../../formats/hapi/limits.ts";
import type { Work } from "../../formats/hapi/runner.ts";
import { writeArchive } from "../../formats/hapi/write-archive.ts";
import { MAX_CSV_BYTES } from "../../formats/text-files.ts";
import { versionFor } from "../../layering/skip-reasons.ts";
import { DRAFT_ID, plannedArchive, type Source } from "../../layering/source.ts";
import { realPath } from "../../node/disk-paths.ts";
import { refuseToOverwrite, replaceFile } from "../../node/file-sink.ts";
import { realPathsOf, statOf } from "../../node/file-source.ts";
import { fileAt } from "../../node/open-from-disk.ts";
import { assignToRows, parseAssignment, type CellEdits } from "../../table/cell-edits.ts";
import { planEdits, sideEffectsOf, type EditPlan } from "../../table/edit-plan.ts";
import { readCsv } from "../../table/read-sheet.ts";
import type { Row, Table } from "../../table/table.ts";
import { countOf, formatSize } from "../../wording/format.ts";
import { EXIT, type Run } from "../command.ts";
import { openGame } from "../open-game.ts";
import type { FolderOptions, JsonOptions, TargetOptions } from "../options.ts";
import { columns, log, logError, printJson, printLines, withChecksumWarnings } from "../output.ts";

interface Options extends Omit<TableQuery, "columns">, FolderOptions, Partial<TargetOptions>, JsonOptions {
  set?: string[];
  from?: string;
  dryRun?: boolean;
}

export const run: Run<Options> = async ([source], options, work) => {
  const { set, from, dryRun, target, force, json } = options;
  if (!set && !from) throw new HpiError("bad-option", "say what to change, with --set or --from");
  if (!target && !dryRun)
    throw new HpiError("bad-option", "name the archive to write with --target, or add --dry-run");
  if (target && !force && !dryRun) refuseToOverwrite(target);
  const assignments = set?.map(parseAssignment);
  const { workspace } = await openGame(source, { ...options, target: undefined }, work);
  const { table, rows, unreadable } = await tableReport(workspace, options, work);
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

  if (json) await printJson(plan.changes);
  else
    await printLines(
      columns(
        plan.changes.map(({ name, key, before, after }) => [name, key, before ?? "(not set)", `→ ${after}`]),
      ),
    );
  if (plan.files.length === 0)
    log(`${rows.length === 0 ? `No ${table.kind} matches` : "No value changes"}, so nothing was written.`);
  else if (target) await pack(table, plan, target, dryRun, work);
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
  const { game } = table.install;
  const [name, files, version] = [basename(target), filesOfPlan(plan), versionFor(game.profile)];
  // Its other files would be lost, and they may be all that a mod is.
  const edited = new Set(files.map(({ path }) => foldCase(path)));
  const replaced = game.sources.find(
    (source) => source.kind === "archive" && !source.isStoredOff && foldCase(source.name) === foldCase(name),
  );
  const lost = replaced?.files.filter(({ path }) => !edited.has(foldCase(path))) ?? [];
  if (lost.length > 0 && isFileOf(target, replaced))
    throw new HpiError(
      "write-failed",
      `it is one of the sources, and would lose its other ${countOf(lost.length, "file")}; choose another name`,
      { path: target },
    );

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

function isFileOf(target: string, source?: Source): boolean {
  const own = source?.inspection?.archive?.source;
  return own !== undefined && existsSync(target) && realPathsOf([own]).has(realPath(target));
}

function describeLoss(name: string, { winner, betterName, path }: DraftLoss & { path: string }): string {
  if (winner.kind === "loose")
    return `No archive can override a loose file such as ${path}. Move those out of the game folder.`;
  return betterName
    ? `In the game folder, ${name} would lose its files to ${winner.name}. Under the name ${betterName} it wins.`
    : `No archive can override ${winner.name}. Extract both into one folder, ${name} last, and pack that as ${winner.name}.`;
}
