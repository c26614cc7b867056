// What was typed or pasted into the table, and needs a review. It waits until it is applied or discarded.
import { create } from "zustand";
import type { EditPreview, EditRequest } from "../../engine/table/table-edits.ts";
import type { DefinitionKind } from "../../game/definition-files.ts";
import type { TypedCell } from "../../table/cell-edits.ts";
import { countOf } from "../../wording/format.ts";
import { applyTableEdits } from "./draft-actions.ts";
import { notify } from "./notices.ts";
import { getState, setState, useStore } from "./store.ts";
import { showPanel, useTableState } from "./table-state.ts";

type Typing = Extract<EditRequest, { by: "typing" }>;
type Paste = Extract<EditRequest, { by: "paste" }>;

/** All the typed cells of one kind are one edit, and each paste is another. */
export interface WaitingEdit {
  id: string;
  request: Typing | Paste;
}

export const useWaitingEdits = create<{ edits: WaitingEdit[] }>(() => ({ edits: [] }));

const NO_CELLS: TypedCell[] = [];
let pasteCount = 0;

const waiting = (): WaitingEdit[] => useWaitingEdits.getState().edits;

addEventListener("beforeunload", (event) => {
  if (waiting().length > 0) event.preventDefault();
});

useStore.subscribe(({ view }, old) => {
  if (view !== old.view) remindElsewhere();
});

/** Only the table shows what waits, and an export would go without it. */
function remindElsewhere(): void {
  if (getState().view === "definitions" || waiting().length === 0) return;
  notify({
    tone: "warning",
    topic: "waiting-edits",
    text: "Values that you typed or pasted in the table wait for review. They are not in the draft yet.",
    actions: [{ label: "Review", run: () => setState({ view: "definitions" }) }],
    holds: ({ view }) => view !== "definitions",
  });
}

export function waitingCells(edits: WaitingEdit[], kind: DefinitionKind): TypedCell[] {
  const request = edits.find(({ id }) => id === kind)?.request;
  return request?.by === "typing" ? request.cells : NO_CELLS;
}

export function describeWaiting({ request }: WaitingEdit): string {
  if (request.by === "paste") return `What you pasted at ${request.block.names[0]} waits for review.`;
  const { cells, kind } = request;
  return `${countOf(cells.length, `typed ${kind} value`)} ${cells.length === 1 ? "waits" : "wait"} for review.`;
}

export function discardWaiting(id: string): void {
  useWaitingEdits.setState({ edits: waiting().filter((edit) => edit.id !== id) });
  const { panel } = useTableState.getState();
  if (panel?.kind === "waiting" && panel.id === id) showPanel(undefined);
}

function setCells(kind: DefinitionKind, cells: TypedCell[]): void {
  if (cells.length === 0) return discardWaiting(kind);
  const others = waiting().filter(({ id }) => id !== kind);
  useWaitingEdits.setState({ edits: [...others, { id: kind, request: { by: "typing", kind, cells } }] });
}

/** A form or a file that is beside the table stays there. */
function offerReview(id: string): void {
  const { panel } = useTableState.getState();
  if (panel?.kind !== "change" && panel?.kind !== "import") showPanel({ kind: "waiting", id });
  remindElsewhere();
}

/** It goes into the draft at once if there is nothing to say first. Either way, it replaces what waited in its cell. */
export async function typeIntoCell(kind: DefinitionKind, cell: TypedCell): Promise<void> {
  const isDone = await applyTableEdits({ by: "typing", kind, cells: [cell] }, true);
  const others = waitingCells(waiting(), kind).filter(
    ({ name, column }) => name !== cell.name || column !== cell.column,
  );
  setCells(kind, isDone ? others : [...others, cell]);
  if (!isDone) offerReview(kind);
}

export function pasteForReview(request: Paste): void {
  const id = `paste ${++pasteCount}`;
  useWaitingEdits.setState({ edits: [...waiting(), { id, request }] });
  offerReview(id);
}

/** A typed value that was refused goes on waiting, and so does one that was typed meanwhile. */
export function settleWaiting({ id, request }: WaitingEdit, { changes, refusals }: EditPreview): void {
  if (request.by === "paste") return discardWaiting(id);
  const isMade = ({ name, column }: TypedCell): boolean =>
    refusals.total === 0 || changes.items.some((change) => change.name === name && change.key === column);
  setCells(
    request.kind,
    waitingCells(waiting(), request.kind).filter((cell) => !request.cells.includes(cell) || !isMade(cell)),
  );
}
