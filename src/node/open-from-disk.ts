import { existsSync } from "node:fs";
import { basename } from "node:path";
import { HpiError } from "../bytes/error.ts";
import { extensionOf } from "../bytes/paths.ts";
import { startsLikeArchive } from "../formats/hapi/open-archive.ts";
import type { Job } from "../jobs/job.ts";
import { isGameFolder } from "../layering/game-names.ts";
import { findGameRoot } from "../layering/game-root.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { realPath } from "./disk-paths.ts";
import { statOf } from "./file-source.ts";
import { diskFile, listFolder, type FolderListing, type ListingOptions } from "./list-folder.ts";
import { scratchOutput } from "./scratch-output.ts";
import { isInterrupted, INTERRUPTED } from "../layering/own-folder.ts";

export interface GameInputs extends Pick<FolderListing, "leftOut" | "unreadable"> {
  inputs: InputFile[];
  /** What is not among the inputs and why, in sentences. */
  notices: string[];
}

export interface GameOptions extends Pick<ListingOptions, "confined"> {
  disc?: string;
  /** A folder that is about to be written into. What an earlier run left there is no part of the game. */
  output?: string;
}

/** One file, under its own name. */
export function fileAt(path: string): InputFile {
  const stats = statOf(path);
  if (stats.isFile()) return diskFile(basename(path).normalize("NFC"), path, stats);
  const what = stats.isDirectory() ? "a folder" : "a pipe or a device";
  throw new HpiError("not-an-archive", `it is ${what}, not an archive`, { source: path });
}

/** The files of a game folder, and those at the top of its disc. */
export function listGame(folder: string, { disc, confined, output }: GameOptions = {}): GameInputs {
  const outputPlace = output && existsSync(output) && statOf(output).isDirectory() && realPath(output);
  const inFolder = listFolder(folder, {
    confined,
    reasonToLeaveOut: (name, place) =>
      place === outputPlace && !isGameFolder(name) ? "the target itself" : undefined,
  });
  const onDisc = disc === undefined ? [] : [listFolder(disc, { confined, topOnly: true })];
  const leftOut = [inFolder, ...onDisc].flatMap((listing) => listing.leftOut);
  const { unreadable } = inFolder;
  const notices = [
    ...leftOut.map(({ path, reason }) => `Left out ${path}: ${reason}.`),
    ...unreadable.map(({ message }) => `Left out ${message}.`),
  ];
  if (isInterrupted(inFolder.files))
    notices.push(`${INTERRUPTED} "hpi-explorer sets" on the folder puts that right.`);
  const root = findGameRoot(inFolder.files, folder);
  if (root.notices.length > 0)
    notices.push(`${folder} holds no archives or game folders. Did you mean its subfolder ${root.title}?`);
  const discFiles = onDisc.flatMap(({ files }) => files.map((file) => ({ ...file, onDisc: true })));
  return { inputs: [...inFolder.files, ...discFiles], leftOut, unreadable, notices };
}

/** A zip's files as the app would open them, or undefined if the file is no zip. */
export async function listZip(zip: InputFile, job: Job): Promise<GameInputs | undefined> {
  if (extensionOf(zip.path) !== "zip" || (await startsLikeArchive(zip.source))) return undefined;
  const { readDrop } = await import("../engine/open/unpack-inputs.ts");
  const { inputs, messages, alternatives } = await readDrop([zip], {}, scratchOutput, job);
  const refusal = messages.find(({ refused }) => refused !== undefined);
  if (refusal) throw new HpiError("not-an-archive", refusal.text);
  const notices = [
    ...messages.flatMap(({ text, details = [] }) => [text, ...details.map((line) => `  ${line}`)]),
    ...alternatives.map(
      ({ path, rival }) => `${path} looks like an alternative to ${rival}, and is not mounted.`,
    ),
  ];
  return { inputs, notices, leftOut: [], unreadable: [] };
}
