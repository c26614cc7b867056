import { HpiError } from "../bytes/error.ts";
import type { ByteSource } from "../bytes/source.ts";
import { Workspace } from "../engine/workspace.ts";
import type { Work } from "../jobs/work.ts";
import { isInGameFolder } from "../layering/game-names.ts";
import { openSource, type InputFile } from "../layering/open-sources.ts";
import { statOf } from "../node/file-source.ts";
import { fileAt, listGame, listZip } from "../node/open-from-disk.ts";
import { settingsOf, type FolderOptions, type TargetOptions } from "./options.ts";
import { log } from "./output.ts";

export interface Opened {
  workspace: Workspace;
  /** The operand. */
  path: string;
  /** The operand itself, where it is a file. */
  file?: InputFile;
  /** Subfolders whose contents are unknown. The user has been told. */
  unreadable: HpiError[];
}

type Options = FolderOptions & Partial<TargetOptions>;

/** A game folder, a zip, or an archive by itself. An archive whose directory cannot be read is an error. */
export async function openGame(path: string, options: Options, work: Work): Promise<Opened> {
  const opened = await openOperand(path, options, work);
  const error = opened.workspace.loneArchive?.inspection.error;
  if (error) throw error;
  return opened;
}

/** The same, whatever state the archive is in. */
export async function openOperand(path: string, options: Options, { job }: Work): Promise<Opened> {
  const workspace = new Workspace();
  const { disc, target } = options;
  workspace.choose({ settings: settingsOf(options) });
  const file = statOf(path).isDirectory() ? undefined : fileAt(path);
  if (file && disc !== undefined)
    throw new HpiError("bad-option", `--disc needs a game folder, and ${path} is a file`);
  const listing = file ? await listZip(file, job) : listGame(path, { disc, output: target });
  for (const notice of listing?.notices ?? []) log(notice);
  if (listing) await workspace.openFolder(listing.inputs, job);
  else workspace.mount([await openSource(file as InputFile)]);
  return { workspace, path, file, unreadable: listing?.unreadable ?? [] };
}

/** The operand if it is a file, or else the folder's archives. */
export function sourcesOnDisk({ workspace, file }: Opened): ByteSource[] {
  return file
    ? [file.source]
    : workspace.game.sources.flatMap(({ inspection }) => inspection?.archive?.source ?? []);
}

/** The same, with the loose files that the game reads. */
export function allSourcesOnDisk(opened: Opened): ByteSource[] {
  const { sources, profile } = opened.workspace.game;
  const loose = sources.flatMap(({ kind, files }) => (kind === "loose" ? files : []));
  return [
    ...sourcesOnDisk(opened),
    ...loose.flatMap((file) => ("source" in file && isInGameFolder(file.path, profile) ? file.source : [])),
  ];
}
