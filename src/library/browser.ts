import { memorySink } from "../bytes/source.ts";
import { writeArchive } from "../formats/hapi/write-archive.ts";
import { archiveHandle, folderHandle } from "./handles.ts";
import { plainFilesOf, sourceOf, writerOptionsOf } from "./inputs.ts";
import type { Archive, Data, FileInput, Folder, MountOptions, PackOptions } from "./types.ts";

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
  return folderHandle([...plainFilesOf(files), ...onDisc], options);
}

/** An archive in memory, with the files in the order given. */
export async function pack(
  files: Iterable<FileInput>,
  options: PackOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  const archive = await writeArchive({ files: plainFilesOf(files) }, memorySink(), writerOptionsOf(options));
  return archive.read(0, archive.size);
}
