import { readAsGame } from "../engine/open/named-input.ts";
import { openGame } from "../engine/open/open-game.ts";
import { memoryOutput } from "../engine/output.ts";
import { packInMemory, parseTdfAsGame, setTdfField as setField } from "../engine/library-operations.ts";
import { archiveHandle, folderHandle } from "./handles.ts";
import { bytesOf, plainFilesOf, settingsOf, sourceOf, writerOptionsOf } from "./inputs.ts";
import { runJob } from "./run-job.ts";
import type { Archive, Data, FileInput, Folder, MountOptions, PackOptions, TdfDocument } from "./types.ts";

export { HpiError } from "./error.ts";
export type * from "./types.ts";

/** Reads an archive's directory. Its files are unpacked when they are asked for. */
export async function openArchive(data: Data): Promise<Archive> {
  const source = sourceOf(data);
  return archiveHandle({ path: (data as Partial<File>).name ?? "archive", size: source.size, source });
}

/** Layers a game folder's files as the game would. */
export async function mountFolder(files: Iterable<FileInput>, options: MountOptions = {}): Promise<Folder> {
  const onDisc = plainFilesOf(options.disc ?? []).map((file) => ({ ...file, onDisc: true }));
  const input = { name: "the folder", isFolder: true, files: [...plainFilesOf(files), ...onDisc] };
  const settings = settingsOf(options);
  const { workspace } = await runJob(options, async ({ job }) =>
    openGame([await readAsGame(input, memoryOutput, job)], { settings }, job),
  );
  return folderHandle(workspace);
}

/** An archive in memory, with the files in the order given. */
export async function pack(
  files: Iterable<FileInput>,
  options: PackOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  return runJob(options, (work) => packInMemory(plainFilesOf(files), writerOptionsOf(options), work));
}

/** Reads a TDF, FBI, OTA or GUI file as the game would, and goes on where the game would exit. */
export function parseTdf(data: Uint8Array | string): TdfDocument {
  const { sections, problems } = parseTdfAsGame(bytesOf(data));
  return { sections, problems };
}

/** The file with one key of a section set or added. Every other byte stays. A section inside another is given by its names from the top. */
export function setTdfField(
  data: Uint8Array | string,
  section: string | string[],
  key: string,
  value: string | number,
): Uint8Array<ArrayBuffer> {
  return setField(bytesOf(data), [section].flat(), key, String(value));
}
