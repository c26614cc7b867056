import { basename } from "node:path";
import { HpiError } from "../bytes/error.ts";
import { findGameRoot } from "../layering/game-root.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { statOf } from "./file-source.ts";
import { diskFile, listFolder } from "./list-folder.ts";

export interface GameInputs {
  inputs: InputFile[];
  /** Whatever of the folders is not among the inputs, and why. */
  notices: string[];
}

/** One file, under its own name. */
export function fileAt(path: string): InputFile {
  const stats = statOf(path);
  if (stats.isFile()) return diskFile(basename(path).normalize("NFC"), path, stats);
  const what = stats.isDirectory() ? "a folder" : "a pipe or a device";
  throw new HpiError("not-an-archive", `it is ${what}, not an archive`, { source: path });
}

/** The files of a game folder, and those at the top of its disc. */
export function listGame(folder: string, disc?: string, confined = false): GameInputs {
  const inFolder = listFolder(folder, { confined });
  const onDisc = disc === undefined ? [] : [listFolder(disc, { confined, topOnly: true })];
  const notices = [inFolder, ...onDisc].flatMap(({ leftOut, unreadable }) => [
    ...leftOut.map(({ path, reason }) => `Left out ${path}: ${reason}.`),
    ...unreadable.map(({ message }) => `Left out ${message}.`),
  ]);
  const root = findGameRoot(inFolder.files, folder);
  if (root.notices.length > 0)
    notices.push(`${folder} holds no archives or game folders. Did you mean its subfolder ${root.title}?`);
  const discFiles = onDisc.flatMap(({ files }) => files.map((file) => ({ ...file, onDisc: true })));
  return { inputs: [...inFolder.files, ...discFiles], notices };
}
