import { endOfFolder, filesUnder, firstAtOrAfter } from "../../layering/key-order.ts";
import type { MergedFile } from "../../layering/merged-files.ts";

export interface ListedFolder {
  /** With its closing slash. */
  key: string;
  /** As its first file spells it. */
  name: string;
  /** At any depth. */
  inside: readonly MergedFile[];
}

export interface FolderListing {
  folders: ListedFolder[];
  files: readonly MergedFile[];
}

/** What lies directly in a folder. A folder that none of the files lies in is empty. */
export function listFolder(sorted: readonly MergedFile[], folderKey: string): FolderListing {
  const [folders, files]: [ListedFolder[], MergedFile[]] = [[], []];
  const end = endOfFolder(sorted, folderKey);
  for (let index = firstAtOrAfter(sorted, folderKey); index < end;) {
    const first = sorted[index];
    const slash = first.key.indexOf("/", folderKey.length);
    if (slash < 0) {
      files.push(sorted[index++]);
      continue;
    }
    const key = first.key.slice(0, slash + 1);
    const inside = filesUnder(sorted, key);
    folders.push({ key, name: first.copies[0].file.path.slice(folderKey.length, slash), inside });
    index += inside.length;
  }
  return { folders, files };
}
