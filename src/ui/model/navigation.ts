import { foldCase } from "../../bytes/letter-case.ts";
import type { FileFilter } from "../../engine/files/file-filter.ts";
import type { CopyView } from "../../engine/views.ts";
import type { DefinitionKind } from "../../game/definition-files.ts";
import { fileId, folderId, foldersAround, keyOfId } from "../../layering/tree-ids.ts";
import { call } from "../bridge/client.ts";
import { notifyOfError } from "./notices.ts";
import { newStep, selectOnly, soleId } from "./selection.ts";
import { INITIAL_BROWSING, getState, setState, type Focus } from "./store.ts";

export function changeFilter(changes: Partial<FileFilter>): void {
  const { filter, selection } = getState();
  const id = soleId(selection);
  setState({ filter: { ...filter, ...changes }, offsets: {} });
  if (id && filter.query !== "" && changes.query === "") unfoldTo(keyOfId(id));
}

export function setFolderOpen(key: string, isOpen: boolean): void {
  setState(({ openFolders }) => ({
    openFolders: [...openFolders.filter((each) => each !== key), ...(isOpen ? [key] : [])],
  }));
}

export function showPage(folder: string, offset: number): void {
  setFolderOpen(folder, true);
  setState(({ offsets }) => ({ offsets: { ...offsets, [folder]: offset } }));
}

/** Opens the folders around a key, and turns to its page in each. */
function unfoldTo(key: string): void {
  for (const folder of foldersAround(key)) setFolderOpen(folder, true);
  call("locate", { filter: getState().filter, key }).then(
    (found) => setState(({ offsets }) => ({ offsets: { ...offsets, ...found } })),
    notifyOfError,
  );
}

/** Selects a path in Files, whatever view is on screen. */
export function reveal(path: string, focus?: Focus, source?: string): void {
  const filter = { ...INITIAL_BROWSING.filter, source };
  setState({ filter, selection: [newStep([fileId(path)], { path, filter })], focus });
  unfoldTo(foldCase(path));
}

/** Shows one copy, winning or not, at a line if one is given. */
export function revealCopy({ ref, path }: Pick<CopyView, "ref" | "path">, line?: number): void {
  const isNested = ref.source.startsWith("nested:");
  setState({ view: "files" });
  reveal(path, { kind: "copy", ref, line }, isNested ? ref.source : undefined);
}

/** Selects a file, or a folder with its closing slash, as `filter` shows it. */
export function revealInFilter(path: string, filter: FileFilter): void {
  selectOnly(path.endsWith("/") ? folderId(path) : fileId(path), path, filter);
  unfoldTo(foldCase(path));
}

export function compareCopies(copies: [CopyView, CopyView]): void {
  setState({ view: "files" });
  reveal(copies[1].path, { kind: "compare", copies });
}

/** Shows a source's own files. */
export function browseSource(source: string): void {
  setState({
    view: "files",
    filter: { ...INITIAL_BROWSING.filter, source },
    offsets: {},
    selection: [],
    focus: undefined,
  });
}

export function inspectSource(id: string): void {
  setState({ view: "archives", chosenSource: id, comparedSource: undefined, archivesPane: undefined });
}

export function showDefinition(kind: DefinitionKind, name: string): void {
  setState({ view: "definitions", definitionKind: kind, chosenDefinition: { kind, name } });
}
