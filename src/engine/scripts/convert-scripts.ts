// Compiling and decompiling many scripts, where the app does one at a time.
import { asBadInput, ignoringBadInput } from "../../bytes/error.ts";
import { baseName, folderOf, withoutExtension } from "../../bytes/paths.ts";
import { getOrCreate } from "../../collections/collections.ts";
import { compileBos } from "../../formats/bos/compile.ts";
import type { DialectName } from "../../formats/bos/dialects.ts";
import { describeProblem, type Problem } from "../../formats/bos/source-problems.ts";
import type { SourceFile } from "../../formats/bos/tokens.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { plainFile, type FileInMemory } from "../../formats/hapi/pack-files.ts";
import { writeText } from "../../formats/tdf/write-tdf.ts";
import { loadGame } from "../../game/loaded-game.ts";
import {
  findScriptedUnit,
  gatherIncludes,
  piecesOfModel,
  readSource,
} from "../../game/scripts/script-files.ts";
import type { Work } from "../../jobs/work.ts";
import type { MountedGame } from "../../layering/mount-game.ts";
import { compiledPathOf, readAsSource } from "./scripts.ts";

export interface ScriptInputs {
  files: GameFile[];
  /** Goes before a file's path in messages. Empty, or ending in "/". */
  root: string;
  /** Absent for one plain file. */
  game?: MountedGame;
}

export interface CompileOptions {
  /** Folders of headers, each ending in "/". */
  include?: string[];
  dialect?: DialectName;
  /** For what lies outside the game. */
  onDisk: (path: string) => GameFile | undefined;
}

interface Conversion {
  /** Absent where one of the problems is an error. */
  output?: FileInMemory;
  problems: Problem[];
  /** It is only there to be included, so it has no output and has not failed. */
  isPart?: boolean;
}

export type FileConverter = (file: GameFile) => Promise<Conversion>;

export interface ConvertedScripts {
  outputs: GameFile[];
  problems: Problem[];
  /** The problems as `file:line:column: message`. */
  lines: string[];
  failed: string[];
}

/** Carries on past a file that fails. */
export async function convertScripts(
  { files, root }: ScriptInputs,
  convert: FileConverter,
  { job }: Work,
): Promise<ConvertedScripts> {
  const [outputs, problems, failed] = [new Array<GameFile>(), new Array<Problem>(), new Array<string>()];
  for (const file of files) {
    const result = await convert(file).catch((error: unknown): Conversion => {
      const { path, reason } = asBadInput(error);
      const message = !path || path.endsWith(file.path) ? reason : `${path}: ${reason}`;
      return { problems: [wholeFileProblem(root + file.path, "error", message)] };
    });
    problems.push(...result.problems);
    if (result.output) outputs.push(plainFile(result.output));
    else if (!result.isPart) failed.push(root + file.path);
    await job.pause();
  }
  return { outputs, problems, lines: problems.map(describeProblem), failed };
}

function wholeFileProblem(path: string, severity: Problem["severity"], message: string): Problem {
  return { path, line: 1, column: 1, severity, message };
}

export function decompilerFor({ root }: ScriptInputs, work: Work): FileConverter {
  return async (file) => {
    const { text, notices } = await readAsSource(file, work);
    const path = withoutExtension(file.path) + (file.path.endsWith("B") ? ".BOS" : ".bos");
    return {
      output: { path, bytes: writeText(text) },
      problems: notices.map((notice) => wholeFileProblem(root + file.path, "warning", notice)),
    };
  };
}

/** Includes are looked for beside the file, in the folders that were named, and then in scripts/. */
export async function compilerFor(
  { root, game, files }: ScriptInputs,
  { include = [], dialect, onDisk }: CompileOptions,
  work: Work,
): Promise<FileConverter> {
  const loaded = game && (await loadGame(game, work));
  const merged = new Map<GameFile, GameFile>();

  function fileAt(path: string): GameFile | undefined {
    const file = path.startsWith(root) ? game?.files.winner(path.slice(root.length))?.file : undefined;
    return file ? getOrCreate(merged, file, () => ({ ...file, path: root + file.path })) : onDisk(path);
  }

  const folders = [...include, `${root}scripts/`];
  const sourceOf = async (file: GameFile): Promise<SourceFile> => ({
    ...(await readSource(file, work)),
    path: root + file.path,
  });

  /** The paths that are included by a source which nothing includes. Their mistakes show in that one. */
  async function findParts(): Promise<Set<string>> {
    const includes = new Map<string, string[]>();
    for (const file of files) {
      const own = getOrCreate(includes, root + file.path, () => []);
      const noting = (path: string): GameFile | undefined => {
        const found = fileAt(path);
        if (found) own.push(found.path);
        return found;
      };
      await ignoringBadInput(async () => gatherIncludes(await sourceOf(file), folders, noting, work));
    }
    const included = new Set([...includes.values()].flat());
    return new Set([...includes].flatMap(([path, own]) => (included.has(path) ? [] : own)));
  }
  let parts: Set<string> | undefined;

  return async (file) => {
    const source = await sourceOf(file);
    const model =
      (loaded && (await findScriptedUnit(loaded, file, work)).model?.file) ??
      onDisk(`${folderOf(source.path)}../objects3d/${withoutExtension(baseName(file.path))}.3do`);
    const findInclude = await gatherIncludes(source, folders, fileAt, work);
    const { bytes, problems } = compileBos(source, {
      findInclude,
      dialect,
      model: await piecesOfModel(model, work),
    });
    if (!bytes && (parts ??= await findParts()).has(source.path)) return { problems: [], isPart: true };
    return {
      output: bytes && { path: compiledPathOf(file.path), bytes },
      problems: problems.map(({ path, line, column, severity, message }) => ({
        path,
        line,
        column,
        severity,
        message,
      })),
    };
  };
}
