import { ignoringBadInput } from "../../bytes/error.ts";
import { compiledPathOf } from "../../engine/scripts/scripts.ts";
import { compileBos } from "../../formats/bos/compile.ts";
import type { DialectName } from "../../formats/bos/dialects.ts";
import type { SourceFile } from "../../formats/bos/tokens.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { loadGame } from "../../game/loaded-game.ts";
import {
  findScriptedUnit,
  gatherIncludes,
  piecesOfModel,
  readSource,
} from "../../game/scripts/script-files.ts";
import { baseName, folderOf, withoutExtension } from "../../bytes/paths.ts";
import { getOrCreate } from "../../collections/collections.ts";
import type { Work } from "../../jobs/work.ts";
import { caselessFinder } from "../../node/caseless-finder.ts";
import { requireFolder } from "../../node/list-folder.ts";
import type { Run } from "../command.ts";
import {
  asFolder,
  convertFiles,
  findInputs,
  type ConvertOptions,
  type FileConverter,
  type Inputs,
} from "../convert-files.ts";

interface Options extends ConvertOptions {
  include?: string[];
  dialect?: DialectName;
}

export const run: Run<Options> = async ([operand], options, work) => {
  for (const folder of options.include ?? []) requireFolder(folder);
  const inputs = await findInputs(operand, "bos", options, work);
  return convertFiles(inputs, options, work, await compilerFor(inputs, options, work));
};

export async function compilerFor(
  { root, game, files }: Inputs,
  { include = [], dialect }: Pick<Options, "include" | "dialect">,
  work: Work,
): Promise<FileConverter> {
  const loaded = game && (await loadGame(game, work));
  const onDisk = caselessFinder();
  const merged = new Map<GameFile, GameFile>();

  function fileAt(path: string): GameFile | undefined {
    const file = path.startsWith(root) ? game?.files.winner(path.slice(root.length))?.file : undefined;
    return file ? getOrCreate(merged, file, () => ({ ...file, path: root + file.path })) : onDisk(path);
  }

  const folders = [...include.map(asFolder), `${root}scripts/`];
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
