// A draft and its undo steps. They change only by events, which hold just what differs, so a second thread can keep a copy.
import { sumOf } from "../collections/collections.ts";
import { sizeOfContents } from "./draft-contents.ts";
import type { Draft, DraftFile } from "./draft.ts";

/** Of the contents that only undo steps hold. The last step is kept whatever its size. */
export const MAX_UNDO_BYTES = 256 * 1024 * 1024;
/** What a step's own list of files costs, roughly. */
const [BYTES_PER_STEP, BYTES_PER_FILE] = [1024, 8];

interface UndoStep {
  draft: Draft | undefined;
  bytes: number;
}

export interface DraftHistory {
  draft?: Draft;
  past: UndoStep[];
  future: UndoStep[];
  /** That of the last change. */
  group?: string;
}

export const NO_DRAFT: DraftHistory = { past: [], future: [] };

interface DraftPatch {
  name: string;
  /** New files come last, in this order. */
  changed: DraftFile[];
  removed: string[];
}

export type DraftEvent =
  /** No patch discards the draft. Changes of one `group` in a row are one undo step. */
  { kind: "change"; patch?: DraftPatch; group?: string } | { kind: "undo" } | { kind: "redo" };

/** Undefined where nothing differs. */
export function changeBetween(
  before: Draft | undefined,
  after: Draft | undefined,
  group?: string,
): DraftEvent | undefined {
  if (!after) return before && { kind: "change" };
  const [old, kept] = [new Set(before?.files), new Set(after.files.map(({ id }) => id))];
  const changed = after.files.filter((file) => !old.has(file));
  const removed = [...old].flatMap(({ id }) => (kept.has(id) ? [] : id));
  if (before?.name === after.name && changed.length + removed.length === 0) return undefined;
  return { kind: "change", patch: { name: after.name, changed, removed }, group };
}

export function applyEvent(history: DraftHistory, event: DraftEvent): DraftHistory {
  const { draft, past, future } = history;
  if (event.kind === "change") {
    const next = event.patch && patched(draft, event.patch);
    const joins = event.group !== undefined && event.group === history.group;
    return { draft: next, past: joins ? past : withStep(past, draft, next), future: [], group: event.group };
  }
  const step = (event.kind === "undo" ? past : future).at(-1);
  if (!step) return history;
  return event.kind === "undo"
    ? { draft: step.draft, past: past.slice(0, -1), future: withStep(future, draft, step.draft) }
    : { draft: step.draft, past: withStep(past, draft, step.draft), future: future.slice(0, -1) };
}

function patched(draft: Draft | undefined, { name, changed, removed }: DraftPatch): Draft {
  const byId = new Map(draft?.files.map((file) => [file.id, file]));
  for (const id of removed) byId.delete(id);
  for (const file of changed) byId.set(file.id, file);
  return { name, files: [...byId.values()] };
}

/** Adds the step that leads from `next` back to `draft`, and drops the furthest ones that no longer fit. */
function withStep(steps: UndoStep[], draft: Draft | undefined, next: Draft | undefined): UndoStep[] {
  const shared = new Set(next?.files.map(({ contentId }) => contentId));
  const bytes =
    BYTES_PER_STEP +
    sumOf(
      draft?.files ?? [],
      ({ contentId, contents }) => BYTES_PER_FILE + (shared.has(contentId) ? 0 : sizeOfContents(contents)),
    );
  let [first, total] = [steps.length, bytes];
  while (first > 0 && (total += steps[first - 1].bytes) <= MAX_UNDO_BYTES) first--;
  return [...steps.slice(first), { draft, bytes }];
}
