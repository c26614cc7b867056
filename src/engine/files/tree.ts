import { getOrCreate } from "../../collections/collections.ts";
import type { Work } from "../../jobs/work.ts";
import { filesUnder, firstAtOrAfter } from "../../layering/key-order.ts";
import { knownSizeOf, knownTotalOf } from "../../layering/lazy-files.ts";
import { totalSizeOf, winningFiles, type MergedFile } from "../../layering/merged-files.ts";
import type { MountedGame } from "../../layering/mount-game.ts";
import { labelOfSource } from "../../layering/source.ts";
import { fileId, folderId, foldersAround, type TreeId } from "../../layering/tree-ids.ts";
import { overridesOnlyIdentical } from "../compare/comparisons.ts";
import { filterFiles, type FileFilter } from "./file-filter.ts";
import { listFolder, type FolderListing, type ListedFolder } from "./folder-listing.ts";
import { viewOfCopy, type CopyView } from "../views.ts";
import { refTo, type Workspace } from "../workspace.ts";

const PAGE = 500;
/** With two page links for each open folder, the tree never gets more than 5,000 rows. */
const ROW_BUDGET = 4000;
const MAX_OPEN_FOLDERS = 400;

export interface FileRow {
  type: "file";
  id: TreeId;
  /** The whole path in search results. */
  name: string;
  /** It has no size until it is open. */
  copy: Omit<CopyView, "size" | "date"> & { size?: number };
  /** The winning source, which is another than the copy's where one source's own files are shown. */
  winner?: string;
  isWinner: boolean;
  hides: number;
  overridesOnlyIdentical: boolean;
  rulesDisagree: boolean;
}

/** The numbers are of everything under it, at any depth. */
export interface Subfolder extends Omit<ListedFolder, "inside"> {
  files: number;
  size: number;
  /** How many of its files hide others. */
  conflicts: number;
}

export interface FolderRow extends Omit<Subfolder, "size"> {
  /** It has none until all of its files are open. */
  size?: number;
  type: "folder";
  id: TreeId;
  isOpen: boolean;
  children: TreeRow[];
}

/** Leads to another page of a folder or of the results. */
export interface PageRow {
  type: "page";
  id: string;
  folder: string;
  offset: number;
  count: number;
  total: number;
}

export type TreeRow = FileRow | FolderRow | PageRow;

export interface TreeRequest {
  filter: FileFilter;
  /** Folder keys, the most recently opened last. */
  open: string[];
  /** The first row shown, by folder key. Search results are paged under "". */
  offsets: Record<string, number>;
}

export interface TreeView {
  rows: TreeRow[];
  files: number;
  lacksSizes: boolean;
}

/** The rows of the open folders, or a flat list while there is a query. */
export async function tree(
  workspace: Workspace,
  { filter, open, offsets }: TreeRequest,
  work: Work,
): Promise<TreeView> {
  const { game } = workspace;
  const isFlat = filter.query.trim() !== "";
  const { matches } = await filterFiles(workspace, filter, work);
  const listings = new Map<string, FolderListing>();
  const listingOf = (key: string): FolderListing =>
    getOrCreate(listings, key, () => (isFlat ? { folders: [], files: matches } : listFolder(matches, key)));
  const allowances = shareRows(isFlat ? [] : open, (key) => lengthOf(listingOf(key)));

  function rowsOf(key: string): TreeRow[] {
    const { folders, files } = listingOf(key);
    const total = folders.length + files.length;
    const start = Object.hasOwn(offsets, key) && offsets[key] < total ? offsets[key] : 0;
    const end = Math.min(start + (allowances.get(key) ?? 0), total);
    const pageAt = (side: string, offset: number): PageRow => ({
      type: "page",
      id: `${side}:${key}`,
      folder: key,
      offset,
      count: Math.min(PAGE, total - offset),
      total,
    });
    return [
      ...(start > 0 ? [pageAt("before", Math.max(start - PAGE, 0))] : []),
      ...folders.slice(start, end).map((folder): FolderRow => {
        const isOpen = allowances.has(folder.key);
        return {
          ...countsOf(folder),
          size: knownTotalOf(winningFiles(folder.inside)),
          type: "folder",
          id: folderId(folder.key),
          isOpen,
          children: isOpen ? rowsOf(folder.key) : [],
        };
      }),
      ...files
        .slice(Math.max(start - folders.length, 0), Math.max(end - folders.length, 0))
        .map((merged) => fileRow(game, merged, isFlat ? 0 : key.length, work)),
      ...(end < total ? [pageAt("after", end)] : []),
    ];
  }

  const rows = rowsOf("");
  const lacksSizes = rows.some(
    (row) => row.type !== "page" && (row.type === "file" ? row.copy : row).size === undefined,
  );
  return { rows, files: matches.length, lacksSizes };
}

function countsOf({ key, name, inside }: ListedFolder): Omit<Subfolder, "size"> {
  return {
    key,
    name,
    files: inside.length,
    conflicts: inside.filter(({ copies }) => copies.length > 1).length,
  };
}

function lengthOf({ folders, files }: FolderListing): number {
  return folders.length + files.length;
}

/** How many rows each visible open folder may show. The most recently opened are served first. */
function shareRows(open: string[], lengthOfFolder: (key: string) => number): Map<string, number> {
  const isOpen = new Set(["", ...open]);
  const allowances = new Map<string, number>();
  let left = ROW_BUDGET;
  for (const trail of ["", ...open.toReversed()].map(foldersAround)) {
    if (!trail.every((key) => isOpen.has(key))) continue;
    for (const key of trail) {
      if (allowances.has(key) || allowances.size >= MAX_OPEN_FOLDERS) continue;
      const wanted = Math.min(lengthOfFolder(key), PAGE);
      allowances.set(key, wanted <= left ? wanted : 0);
      if (wanted <= left) left -= wanted;
    }
  }
  return allowances;
}

function fileRow(
  game: MountedGame,
  { key, copies: [copy] }: MergedFile,
  nameStart: number,
  work: Work,
): FileRow {
  const merged = game.files.byKey.get(key);
  const isWinner = merged?.copies[0].source === copy.source;
  return {
    type: "file",
    id: fileId(key),
    name: copy.file.path.slice(nameStart),
    copy: {
      ref: refTo(copy),
      path: copy.file.path,
      size: knownSizeOf(copy.file),
      sourceName: labelOfSource(copy.source),
    },
    winner: merged?.copies[0].source.name,
    isWinner,
    hides: isWinner ? merged.copies.length - 1 : 0,
    overridesOnlyIdentical: isWinner && overridesOnlyIdentical(merged, work),
    rulesDisagree: merged?.rivalWinner !== undefined,
  };
}

/** The offsets that bring a file or folder onto its folders' pages. */
export async function locate(
  workspace: Workspace,
  { filter, key }: { filter: FileFilter; key: string },
  work: Work,
): Promise<Record<string, number>> {
  const shown = await filterFiles(workspace, filter, work);
  const offsets = foldersAround(key).map((folderKey): [string, number] => {
    const { folders, files } = listFolder(shown.matches, folderKey);
    const among = folders.findIndex((folder) => key.startsWith(folder.key));
    const place = among >= 0 ? among : folders.length + firstAtOrAfter(files, key);
    return [folderKey, place - (place % PAGE)];
  });
  return Object.fromEntries(offsets);
}

export interface FolderView {
  /** As its first file spells it. */
  path: string;
  /** These two are what lies directly in it. */
  folders: Subfolder[];
  rows: { name: string; copy: CopyView }[];
}

export interface FolderRequest {
  filter: FileFilter;
  key: string;
  sort: { by: "name" | "size" | "source"; descending: boolean };
}

/** One folder, with its files in any order. */
export async function folder(workspace: Workspace, request: FolderRequest, work: Work): Promise<FolderView> {
  const { key, sort } = request;
  const shown = await filterFiles(workspace, request.filter, work);
  const { folders, files } = listFolder(shown.matches, key);
  const ranks = new Map(shown.files.sources.map((source, rank) => [source, rank]));
  const valueOf = ({ copies: [{ file, source }] }: MergedFile): number =>
    sort.by === "size" ? file.size : (ranks.get(source) ?? 0);
  const rising = sort.by === "name" ? files : files.toSorted((a, b) => valueOf(a) - valueOf(b));
  const first = filesUnder(shown.matches, key).at(0);
  return {
    path: first?.copies[0].file.path.slice(0, key.length) ?? key,
    folders: folders.map((each) => ({ ...countsOf(each), size: totalSizeOf(each.inside) })),
    rows: (sort.descending ? rising.toReversed() : rising).map(({ copies: [copy] }) => ({
      name: copy.file.path.slice(key.length),
      copy: viewOfCopy(copy),
    })),
  };
}
