import { blobSource } from "../bytes/source.ts";
import type { PlainFile } from "../formats/hapi/archive.ts";
import { buildFolderTree, filesOfTree, putFilesFirst } from "../formats/hapi/folder-tree.ts";
import { DRAFT_ID, plannedArchive, type Source } from "../layering/source.ts";

export interface DraftFile {
  /** Names these bytes: an edit gives the file a new id. */
  id: string;
  path: string;
  blob: Blob;
  /** Unix seconds. */
  date: number;
}

/** A mod that is being built. */
export interface Draft {
  /** The archive's name, which decides where it mounts. */
  name: string;
  files: DraftFile[];
}

/** Turns drafts into sources. A file that has not changed stays the same object, so what is known of it stays known. */
export class DraftSources {
  private known = new Map<string, PlainFile>();

  sourceOf({ name, files }: Draft, version: 1 | 2): Source {
    this.known = new Map(
      files.map(({ id, path, blob, date }) => {
        const key = `${id}:${path}`;
        return [key, this.known.get(key) ?? { path, size: blob.size, date, source: blobSource(blob) }];
      }),
    );
    const root = buildFolderTree([...this.known.values()]);
    if (version === 2) putFilesFirst(root);
    return plannedArchive(DRAFT_ID, name, version, filesOfTree(root));
  }
}
