import { memorySink } from "../bytes/source.ts";
import { withFormatFor } from "../export/pack-format.ts";
import { writeArchive } from "../formats/hapi/write-archive.ts";
import { setTdfField as setField } from "../formats/tdf/edit-tdf.ts";
import { parseTdfAsGame } from "../formats/tdf/tdf.ts";
import { archiveHandle, folderHandle } from "./handles.ts";
import { bytesOf, plainFilesOf, sourceOf, writerOptionsOf } from "./inputs.ts";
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
  return folderHandle([...plainFilesOf(files), ...onDisc], options);
}

/** An archive in memory, with the files in the order given. */
export async function pack(
  files: Iterable<FileInput>,
  options: PackOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  const archive = await runJob(options, async (work) => {
    const plain = plainFilesOf(files);
    return writeArchive(
      { files: plain },
      memorySink(),
      await withFormatFor(plain, writerOptionsOf(options)),
      work,
    );
  });
  return archive.read(0, archive.size);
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
