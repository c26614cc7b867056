// What compile and decompile share.
import { basename, dirname, join, resolve, sep } from "node:path";
import { asBadInput, HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { extensionOf } from "../bytes/paths.ts";
import { describeProblem, type Problem } from "../formats/bos/source-problems.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { plainFile, type FileInMemory } from "../formats/hapi/pack-files.ts";
import type { Work } from "../jobs/work.ts";
import type { MountedGame } from "../layering/mount-game.ts";
import { extractFiles } from "../node/extract-files.ts";
import { statOf } from "../node/file-source.ts";
import { fileAt } from "../node/open-from-disk.ts";
import { countOf, listOf } from "../wording/format.ts";
import { EXIT, type ExitCode } from "./command.ts";
import { openGame } from "./open-game.ts";
import type { FolderOptions, JsonOptions, TargetOptions } from "./options.ts";
import { log, logError, printJson } from "./output.ts";

export type ConvertOptions = FolderOptions & TargetOptions & JsonOptions;

export interface Inputs {
  files: GameFile[];
  /** Goes before a file's path in messages. Empty, or ending in "/". */
  root: string;
  /** Absent for one plain file. */
  game?: MountedGame;
  isWhole: boolean;
}

interface Conversion {
  /** Absent where one of the problems is an error. */
  output?: FileInMemory;
  problems: Problem[];
  /** It is only there to be included, so it has no output and has not failed. */
  isPart?: boolean;
}

export type FileConverter = (file: GameFile) => Promise<Conversion>;

export function asFolder(path: string): string {
  return path.replaceAll(sep, "/").replace(/\/*$/, "/").replace(/^\.\//, "");
}

/** One file, or the winners of this extension in a folder, an archive or a zip. */
export async function findInputs(
  operand: string,
  extension: string,
  options: FolderOptions,
  work: Work,
): Promise<Inputs> {
  const isPlain = !statOf(operand).isDirectory() && !/\.(hpi|ufo|ccx|gp3|kmp|zip)$/i.test(operand);
  if (isPlain) return { files: [fileAt(operand)], root: asFolder(dirname(operand)), isWhole: true };
  const { workspace, unreadable } = await openGame(operand, { ...options, target: undefined }, work);
  const { game, loneArchive } = workspace;
  for (const { source, detail } of loneArchive ? [] : game.skipped)
    log(`${source.name} is left out: ${detail}`);
  const files = game.files.listing(({ key }) => extensionOf(key) === extension).map(({ file }) => file);
  if (files.length === 0)
    throw new HpiError("not-found", `it holds no .${extension} file`, { source: operand });
  return { files, root: asFolder(operand), game, isWhole: unreadable.length === 0 };
}

/** Carries on past a file that fails. */
export async function convertFiles(
  { files, root, isWhole }: Inputs,
  { target, force, json }: ConvertOptions,
  work: Work,
  convert: FileConverter,
): Promise<ExitCode> {
  const [outputs, problems, failed] = [new Array<GameFile>(), new Array<Problem>(), new Array<string>()];
  for (const file of files) {
    const result = await convert(file).catch((error: unknown): Conversion => {
      const { path, reason } = asBadInput(error);
      const message = !path || path.endsWith(file.path) ? reason : `${path}: ${reason}`;
      return { problems: [wholeFileProblem(root + file.path, "error", message)] };
    });
    for (const problem of result.problems) log(describeProblem(problem));
    problems.push(...result.problems);
    if (result.output) outputs.push(plainFile(result.output));
    else if (!result.isPart) failed.push(root + file.path);
    await work.job.pause();
  }

  const [lastName, firstName] = [basename(resolve(target)), outputs.at(0)?.path.split("/")[0] ?? ""];
  if (foldCase(lastName) === foldCase(firstName))
    log(
      `Warning: each file keeps its path, so they go into ${join(target, firstName)}. You may have meant -t ${dirname(target)}`,
    );
  const keep = files.flatMap((file) => ("source" in file ? file.source : []));
  const written = await extractFiles({ files: outputs }, target, { force, keep }, work);
  const { renamed, existing, failures } = written;
  for (const { from, to } of renamed) log(`Renamed ${from} to ${to}`);
  for (const { message } of failures) logError(message);
  if (existing.length > 0)
    logError(
      `${countOf(existing.length, "file exists", "files exist")} already, which only --force replaces: ${listOf(existing)}`,
    );
  failed.push(...failures.map(({ path = "" }) => path));
  log(
    `Wrote ${countOf(written.files, "file")} to ${target}${failed.length > 0 ? `; ${failed.length} failed` : ""}`,
  );
  if (json) await printJson({ files: written.files, renamed, existing, failed, problems });
  return isWhole && failed.length + existing.length === 0 ? EXIT.ok : EXIT.failure;
}

export function wholeFileProblem(path: string, severity: Problem["severity"], message: string): Problem {
  return { path, line: 1, column: 1, severity, message };
}
