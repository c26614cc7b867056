// The selected rows, and the copy of a file that is on screen.
import { sizeOfContents } from "../../draft/draft-contents.ts";
import type { DraftFile } from "../../draft/draft.ts";
import type { PathDetails } from "../../engine/files/path-details.ts";
import type { CopyView } from "../../engine/views.ts";
import type { CopyRef } from "../../engine/workspace.ts";
import { DRAFT_ID } from "../../layering/source.ts";
import { isFolderId, keyOfId, type TreeId } from "../../layering/tree-ids.ts";
import type { Focus, Place, Selected } from "./folder.ts";
import type { PageModel } from "./page-model.ts";
import { toggled } from "./toggled.ts";

/** The one row that is selected, if it is just one. */
export function soleId(selection: Selected[]): TreeId | undefined {
  return selection.length === 1 && selection[0].ids.length === 1 ? selection[0].ids[0] : undefined;
}

/** The selection to save or to add to. A single file is the copy that is on screen. */
export function currentSelection({ selection, focus }: Place): Selected[] {
  return focus?.kind === "copy" && soleId(selection) ? [{ ...selection[0], copy: focus.ref }] : selection;
}

/** Selects these rows as the present filter shows them, after `besides`. */
export function select(
  model: PageModel,
  ids: TreeId[],
  besides: Selected[] = [],
  more?: Partial<Selected>,
): void {
  const step = { filter: model.place.filter, ...more, ids };
  model.go({ selection: ids.length > 0 ? [...besides, step] : besides, focus: undefined });
}

/** Selecting the same file again leaves its editor or comparison open. */
export function selectOnly(model: PageModel, id: TreeId, path: string, filter = model.place.filter): void {
  const { selection } = model.place;
  if (soleId(selection) === id && !isFolderId(id) && selection[0].filter.source === filter.source) return;
  select(model, [id], [], { path, filter });
}

/** Adds a row, or takes it out. */
export function toggleSelected(model: PageModel, id: TreeId, path: string): void {
  const steps = currentSelection(model.place);
  const holds = (outer: TreeId, inner: TreeId): boolean =>
    outer !== inner && isFolderId(outer) && keyOfId(inner).startsWith(keyOfId(outer));
  const holders = steps.filter(({ ids }) => ids.includes(id));
  const isPlain = !steps.some(({ ids }) => ids.some((other) => holds(id, other) || holds(other, id)));
  if (!isPlain || holders.length !== 1 || (isFolderId(id) && holders[0].filter !== model.place.filter))
    return select(model, [id], steps, { path, toggles: true });
  // Where it was simply picked, it is simply struck out. What is left may then be one file to preview, or nothing.
  const left = steps
    .map((step) => ({ ...step, ids: toggled(step.ids, id, false) }))
    .filter(({ ids }) => ids.length > 0);
  const ref = soleId(left) && left[0].copy;
  model.go({ selection: left, focus: ref && { kind: "copy", ref } });
}

/** Tells apart the copies of one path. */
export function keyOfRef({ source, twin }: CopyRef): string {
  return `${twin}:${source}`;
}

/** The copy that was asked for; else that of the source that it was picked in; else the winner. */
export function shownCopy(
  { copies, unmounted }: PathDetails,
  focus: Focus | undefined,
  source: string | undefined,
): CopyView | undefined {
  const all: CopyView[] = [...copies, ...unmounted];
  const wanted = focus?.kind === "copy" ? keyOfRef(focus.ref) : undefined;
  return (
    all.find(({ ref }) => keyOfRef(ref) === wanted) ??
    all.find(({ ref }) => ref.source === source) ??
    all.at(0)
  );
}

export function draftCopy({ path, contents }: Pick<DraftFile, "path" | "contents">): CopyView {
  return { ref: draftRef(path), path, size: sizeOfContents(contents), sourceName: "the draft" };
}

export function draftRef(path: string): CopyRef {
  return { source: DRAFT_ID, path, twin: 0 };
}
