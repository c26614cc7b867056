import { HpiError } from "../bytes/error.ts";
import type { Work } from "../formats/hapi/runner.ts";
import { mountGame, type Game } from "../layering/mount-game.ts";
import { openFolder, openSource } from "../layering/open-sources.ts";
import type { ArchiveSource } from "../layering/source.ts";
import { statOf } from "../node/file-source.ts";
import { fileAt, listGame } from "../node/open-from-disk.ts";
import type { FolderOptions, TargetOptions } from "./options.ts";
import { tell } from "./output.ts";

export interface Opened {
  game: Game;
  /** Where the operand was one archive. Its files are in `game` even if it would not mount. */
  lone?: ArchiveSource;
  /** Subfolders whose contents are unknown. The user has been told. */
  unreadable: HpiError[];
}

type Options = FolderOptions & Partial<TargetOptions>;

/** A game folder, or an archive by itself. An archive whose directory cannot be read is an error. */
export async function openGame(path: string, options: Options, work: Work): Promise<Opened> {
  const { sources, lone, unreadable } = await openOperand(path, options, work);
  if (lone?.inspection.error) throw lone.inspection.error;
  return { game: mountGame(sources, options), lone, unreadable };
}

/** The same before anything is layered or refused. */
export async function openOperand(
  path: string,
  { disc, target }: Options,
  { job }: Work,
): Promise<Pick<Game, "sources"> & Omit<Opened, "game">> {
  if (statOf(path).isDirectory()) {
    const { inputs, notices, unreadable } = listGame(path, { disc, output: target });
    for (const notice of notices) tell(notice);
    return { sources: await openFolder(inputs, job), unreadable };
  }
  if (disc !== undefined)
    throw new HpiError("bad-option", `--disc needs a game folder, and ${path} is a file`);
  const lone = await openSource(fileAt(path));
  return { sources: [lone], lone, unreadable: [] };
}
