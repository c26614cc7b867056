import { useState } from "react";
import type { FolderRequest, FolderView } from "../../../../engine/files/tree.ts";
import type { CopyView } from "../../../../engine/views.ts";
import { keyOfId } from "../../../../layering/tree-ids.ts";
import { countOf, formatSize } from "../../../../wording/format.ts";
import { useQuery } from "../../../controls/use-query.ts";

const PAGE = 100;

export type ShownFolder = Omit<FolderRequest, "offset" | "count">;

/** A file, or a folder if it has no copy. */
export interface Item {
  key: string;
  /** A folder's ends in a slash. */
  path: string;
  name: string;
  size: string;
  /** A file's source, or how many files a folder holds. */
  origin: string;
  copy?: CopyView;
}

interface Items {
  count?: number;
  /** Undefined while its page is awaited. */
  at: (index: number) => Item | undefined;
  error?: Error;
}

/** A folder's subfolders and then its files, of which only the pages around `first` to `last` are fetched. */
export function useFolderItems(folder: ShownFolder, first: number, last: number): Items {
  const [shown, setShown] = useState<{ view: FolderView; offset: number }>();
  const offset = Math.floor(first / PAGE) * PAGE;
  const count = Math.max(Math.ceil((last + 1 - offset) / PAGE), 1) * PAGE;
  const { data, error } = useQuery("folder", { ...folder, offset, count });
  if (data && data !== shown?.view) setShown({ view: data, offset });
  if (!shown) return { at: () => undefined, error };

  const { path, folders, rows, items } = shown.view;
  function at(index: number): Item | undefined {
    const onPage = index - (shown?.offset ?? 0);
    if (onPage in folders) {
      const { key, name, size, files } = folders[onPage];
      return { key, path: `${path}${name}/`, name, size: formatSize(size), origin: countOf(files, "file") };
    }
    const place = onPage - folders.length;
    if (!(place in rows)) return undefined;
    const { id, name, copy } = rows[place];
    return {
      key: keyOfId(id),
      path: copy.path,
      name,
      size: formatSize(copy.size),
      origin: copy.sourceName,
      copy,
    };
  }
  return { count: items, at, error };
}
