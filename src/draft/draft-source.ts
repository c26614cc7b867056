import type { PlainFile } from "../formats/hapi/archive.ts";
import { buildFolderTree, filesOfTree, putFilesFirst } from "../formats/hapi/folder-tree.ts";
import { DRAFT_ID, plannedArchive, type Source } from "../layering/source.ts";
import { fileOfContents } from "./draft-contents.ts";
import type { Draft } from "./draft.ts";

/** Turns drafts into sources. A file that has not changed stays the same object, so what is known of it stays known. */
export class DraftSources {
  private known = new Map<string, PlainFile>();

  sourceOf({ name, files }: Draft, version: 1 | 2): Source {
    this.known = new Map(
      files.map(({ contentId, path, contents, date }) => {
        const key = `${contentId}:${path}`;
        return [key, this.known.get(key) ?? fileOfContents(path, contents, date)];
      }),
    );
    const root = buildFolderTree([...this.known.values()]);
    if (version === 2) putFilesFirst(root);
    return plannedArchive(DRAFT_ID, name, version, filesOfTree(root));
  }
}
