import type { FileFilter } from "../../engine/files/file-filter.ts";
import { isFolderId, keyOfId, type TreeId } from "../../layering/tree-ids.ts";
import { getState, setState, type Selected } from "./store.ts";

export function newStep(ids: TreeId[], more: Partial<Selected> = {}): Selected {
  return { filter: getState().filter, ...more, ids };
}

/** The one row that is selected, if it is just one. */
export function soleId(selection: Selected[]): TreeId | undefined {
  return selection.length === 1 && selection[0].ids.length === 1 ? selection[0].ids[0] : undefined;
}

/** The selection to save or to add to. A single file is the copy that is on screen. */
export function currentSelection(): Selected[] {
  const { selection, focus } = getState();
  return focus?.kind === "copy" && soleId(selection) ? [{ ...selection[0], copy: focus.ref }] : selection;
}

export function select(selection: Selected[]): void {
  setState({ selection, focus: undefined });
}

/** Selecting the same file again leaves its editor or comparison open. */
export function selectOnly(id: TreeId, path?: string, filter: FileFilter = getState().filter): void {
  const { selection } = getState();
  if (soleId(selection) === id && !isFolderId(id) && selection[0].filter.source === filter.source) return;
  select([newStep([id], { path, filter })]);
}

/** Adds a row, or takes it out. */
export function toggle(id: TreeId, path: string): void {
  const steps = currentSelection();
  const { filter } = getState();
  const overlaps = (other: TreeId): boolean =>
    other !== id &&
    [
      [id, other],
      [other, id],
    ].some(([outer, inner]) => isFolderId(outer) && keyOfId(inner).startsWith(keyOfId(outer)));
  const holders = steps.filter(({ ids }) => ids.includes(id));
  const isPlain = !steps.some(({ ids }) => ids.some(overlaps));
  // Where it was simply picked, it is simply struck out. What is left may then be one file to preview, or nothing.
  if (isPlain && holders.length === 1 && (!isFolderId(id) || holders[0].filter === filter)) {
    const rest = holders[0].ids.filter((each) => each !== id);
    const shorter = rest.length > 0 ? [newStep(rest, holders[0])] : [];
    const left = steps.flatMap((step) => (step === holders[0] ? shorter : step));
    const ref = soleId(left) && left[0].copy;
    setState({ selection: left, focus: ref && { kind: "copy", ref } });
  } else select([...steps, newStep([id], { path, toggles: true })]);
}
