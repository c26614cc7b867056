import { HpiError } from "../bytes/error.ts";
import type { Work } from "../hapi/runner.ts";
import { mountGame, type Game } from "../layering/game.ts";
import { openFolder, openSource } from "../layering/open-sources.ts";
import type { ArchiveSource } from "../layering/source.ts";
import { statOf } from "../node/file-source.ts";
import { fileAt, listGame } from "../node/open-from-disk.ts";
import type { FolderOptions } from "./options.ts";
import { tell } from "./output.ts";

export interface Opened {
  game: Game;
  /** Where the operand was one archive. Its files are in `game` even if it would not mount. */
  lone?: ArchiveSource;
}

/** A game folder, or an archive by itself. An archive whose directory cannot be read is an error. */
export async function openGame(path: string, options: FolderOptions, work: Work): Promise<Opened> {
  const { sources, lone } = await openOperand(path, options, work);
  if (lone?.inspection.error) throw lone.inspection.error;
  return { game: mountGame(sources, options), lone };
}

/** The same before anything is layered or refused. */
export async function openOperand(
  path: string,
  { disc }: FolderOptions,
  { job }: Work,
): Promise<Pick<Game, "sources"> & Pick<Opened, "lone">> {
  if (statOf(path).isDirectory()) {
    const { inputs, notices } = listGame(path, disc);
    for (const notice of notices) tell(notice);
    return { sources: await openFolder(inputs, job) };
  }
  if (disc !== undefined)
    throw new HpiError("bad-option", `--disc needs a game folder, and ${path} is a file`);
  const lone = await openSource(fileAt(path));
  return { sources: [lone], lone };
}
