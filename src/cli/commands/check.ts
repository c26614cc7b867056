import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { name, version } from "../../../package.json";
import { asBadInput, HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { memorySink, type ByteSink, type ByteSource } from "../../bytes/source.ts";
import type { CheckResult } from "../../check/check-game.ts";
import type { CheckOptions } from "../../check/finding.ts";
import { requireOptionalFixes } from "../../check/fixes/optional-fixes.ts";
import { planFix, type FixPlan } from "../../check/fixes/plan-fix.ts";
import { limitsOf, recordOf, summarizeCounts } from "../../check/report.ts";
import { reportAsSarif } from "../../check/sarif.ts";
import { reportAsLines, unchosenFixesAsLines } from "../../check/written-reports.ts";
import { checkMod } from "../../engine/check/check-mod.ts";
import { checkOf } from "../../engine/check/check.ts";
import { plainFile } from "../../formats/hapi/pack-files.ts";
import { writeArchive } from "../../formats/hapi/write-archive.ts";
import type { Work } from "../../jobs/work.ts";
import { isInstalledGame } from "../../layering/game-root.ts";
import { hasArchiveExtension, type Source } from "../../layering/source.ts";
import { namesIn } from "../../node/caseless-finder.ts";
import { realPath } from "../../node/disk-paths.ts";
import { replaceFile } from "../../node/file-sink.ts";
import { statOf } from "../../node/file-source.ts";
import { allowedFile } from "../../node/write-rule.ts";
import { countOf } from "../../wording/format.ts";
import { installArchive } from "../change-folder.ts";
import { EXIT, type Run } from "../command.ts";
import { allSourcesOnDisk, openGame, openOperand, type Opened } from "../open-game.ts";
import type { FolderOptions, JsonOptions } from "../options.ts";
import { log, printJson, printLines, withChecksumWarnings } from "../output.ts";

interface Options extends FolderOptions, JsonOptions, CheckOptions {
  fix?: string;
  force?: boolean;
  prefer?: string;
  also?: string[];
  base?: string;
  sarif?: boolean;
  verbose?: boolean;
}

export const run: Run<Options> = async ([path], options, work) => {
  const { base, fix, json, sarif } = options;
  if (options.also && !fix) throw new HpiError("bad-option", "--also needs --fix");
  // With --base, the disc is the game's, and a mod that cannot be opened is a finding.
  const opened = await (base
    ? openOperand(path, { ...options, disc: undefined }, work)
    : openGame(path, options, work));
  const { workspace, file } = opened;
  const target = fix && (await fixTarget(fix, opened, options.force));
  const known = base ? await openGame(base, options, work) : undefined;
  const mod = {
    mod: workspace.openedSources,
    stem: basename(resolve(path)),
    verify: options.verify,
  };
  const result: CheckResult & { unpacked?: Source } = await (known
    ? checkMod(known.workspace, mod, work)
    : checkOf(workspace, options, work));
  for (const wanted of options.mod ?? [])
    if (!result.loaded.game.sources.some((source) => foldCase(source.name) === foldCase(wanted)))
      log(`Warning: there is no archive ${wanted} to count as a mod.`);

  if (sarif) {
    const folder = join(relative(".", path), "/").replaceAll(sep, "/").replace(/^\//, "");
    const isOnDisk = (source: Source): boolean =>
      !file && (known ? source === result.unpacked : source.kind === "loose");
    await printJson(
      reportAsSarif(result, { name, version }, (source) => (isOnDisk(source) ? folder : undefined)),
    );
  } else if (json) {
    await printJson(result.findings.map(recordOf));
    for (const line of limitsOf(result)) log(line);
  } else await printLines(reportAsLines(result, options.verbose));
  if (target) await writeFix(result, target, options, work);
  return result.findings.some(({ severity }) => severity === "error") ? EXIT.failure : EXIT.ok;
};

/** Where the fix goes: a file, or a folder in which it gets a free name. */
interface FixTarget {
  path: string;
  isFolder: boolean;
  /** The game folder that it goes into, if it does. History can then undo it. */
  game?: string;
}

async function fixTarget(wanted: string, opened: Opened, force?: boolean): Promise<FixTarget> {
  const isFolder = existsSync(wanted) && statOf(wanted).isDirectory();
  // A fix holds only what is wrong now, so in place of a mod or an earlier fix it would lose their files.
  const path = isFolder
    ? wanted
    : await allowedFile(wanted, { force, keep: allSourcesOnDisk(opened) }).catch((error: unknown) => {
        // Status 1 means that errors were found, so a script could not tell this from that.
        throw new HpiError("bad-option", `--fix would replace ${asBadInput(error).message}`);
      });
  const folder = isFolder ? path : dirname(path);
  const isGame =
    existsSync(folder) && (realPath(folder) === realPath(opened.path) || isInstalledGame(namesIn(folder)));
  return { path, isFolder, game: isGame && (isFolder || hasArchiveExtension(path)) ? folder : undefined };
}

async function writeFix(
  result: CheckResult,
  { path: wanted, isFolder, game }: FixTarget,
  options: Options,
  work: Work,
): Promise<void> {
  const { prefer, also = [] } = options;
  const isTaken = result.loaded.game.sources.some(
    ({ name }) => foldCase(name) === foldCase(basename(wanted)),
  );
  const naming = isFolder ? { inUse: namesIn(wanted) } : { wish: isTaken ? undefined : basename(wanted) };
  const planWith = (choices?: Record<string, string>): Promise<FixPlan> =>
    planFix(result, withChecksumWarnings(work), naming, choices, also);
  let plan = result.findings.some(({ isFixable, optionalFix }) => isFixable || optionalFix)
    ? await planWith()
    : undefined;
  if (plan?.conflicts.length) {
    const preferred = result.loaded.game.sources.find(
      (source) => foldCase(source.name) === foldCase(prefer ?? ""),
    );
    if (preferred)
      plan = await planWith(Object.fromEntries(plan.conflicts.map(({ id }) => [id, preferred.name])));
    else log("Mods disagree on keys of a table. To merge it, name the one to follow with --prefer.");
  }
  requireOptionalFixes(also, result.findings, plan?.optional ?? []);
  if (!plan?.files.length) {
    const unchosen = unchosenFixesAsLines(plan?.optional ?? []);
    for (const line of [...(plan?.left ?? []), ...unchosen]) log(line);
    log(
      `There is nothing ${unchosen.length > 0 ? "else " : ""}that a fix archive can correct, so none was written.`,
    );
    return;
  }
  const target = isFolder ? join(wanted, plan.name) : wanted;
  if (isFolder && namesIn(wanted).map(foldCase).includes(foldCase(plan.name)))
    throw new HpiError("write-failed", "it exists, and no free name would win; the fix was not written", {
      path: target,
    });
  const files = plan.files.map(({ original, bytes }) => plainFile({ path: original.file.path, bytes }));
  const write = (sink: ByteSink): Promise<ByteSource> => writeArchive({ files }, sink, {}, work);
  if (game) await installArchive(game, basename(target), await write(memorySink()), options, work);
  else await replaceFile(target, write);
  for (const line of describeFix(plan, target)) log(line);
  if (game) log(`To take the fix out again, run: hpi-explorer undo ${game}`);
}

function describeFix(plan: FixPlan, target: string): string[] {
  const winsAsNamed = foldCase(basename(target)) === foldCase(plan.name);
  return [
    `Wrote ${countOf(plan.files.length, "file")} into ${target}:`,
    ...plan.files.flatMap(({ original, changes }) =>
      changes.map((each) => `  ${original.file.path}: ${each}`),
    ),
    ...(winsAsNamed
      ? []
      : [`Warning: in the game folder it must be named ${plan.name}, or it will not win its paths.`]),
    ...plan.toMove.map((path) => `Move ${path} out of the game folder, or it hides the packed copy.`),
    ...plan.left,
    ...unchosenFixesAsLines(plan.optional),
    ...plan.changedWinners.map((line) => `Warning: ${line}`),
    ...plan.appeared.map(({ message }) => `Warning: new with the fix: ${message}`),
    `With the fix in place${plan.toMove.length > 0 ? " and the loose files moved" : ""}: ${summarizeCounts(plan.remaining)}.`,
    ...plan.cautions,
  ];
}
