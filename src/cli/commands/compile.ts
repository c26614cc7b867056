import { compiledPathOf } from "../../engine/operations/scripts.ts";
import { compileBos } from "../../formats/bos/compile.ts";
import type { DialectName } from "../../formats/bos/dialects.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import type { Work } from "../../formats/hapi/runner.ts";
import { readInstall } from "../../game/install.ts";
import {
  findScriptedUnit,
  gatherIncludes,
  piecesOfModel,
  readSource,
} from "../../game/scripts/script-files.ts";
import { baseName, folderOf, withoutExtension } from "../../bytes/paths.ts";
import { getOrCreate } from "../../collections/collections.ts";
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
  { root, game }: Inputs,
  { include = [], dialect }: Pick<Options, "include" | "dialect">,
  work: Work,
): Promise<FileConverter> {
  const install = game && (await readInstall(game, work));
  const onDisk = caselessFinder();
  const merged = new Map<GameFile, GameFile>();

  function fileAt(path: string): GameFile | undefined {
    const file = path.startsWith(root) ? game?.files.winner(path.slice(root.length))?.file : undefined;
    return file ? getOrCreate(merged, file, () => ({ ...file, path: root + file.path })) : onDisk(path);
  }

  return async (file) => {
    const source = { ...(await readSource(file, work)), path: root + file.path };
    const model =
      (install && (await findScriptedUnit(install, file, work)).model?.file) ??
      onDisk(`${folderOf(source.path)}../objects3d/${withoutExtension(baseName(file.path))}.3do`);
    const folders = [...include.map(asFolder), `${root}scripts/`];
    const findInclude = await gatherIncludes(source, folders, fileAt, work);
    const { bytes, problems } = compileBos(source, {
      findInclude,
      dialect,
      model: await piecesOfModel(model, work),
    });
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
