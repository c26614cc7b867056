import type { ReactElement } from "react";
import { showPanel } from "../../model/table-state.ts";
import { describeWaiting, discardWaiting, useWaitingEdits } from "../../model/waiting-edits.ts";

/** Under the table, so that no cell moves when one appears. */
export function WaitingBars(): ReactElement[] {
  return useWaitingEdits(({ edits }) => edits).map((edit) => (
    <div key={edit.id} className="toolbar waiting-bar" role="group" aria-label="Not applied yet">
      <span className="grow">{describeWaiting(edit)}</span>
      <button className="button small" onClick={() => showPanel({ kind: "waiting", id: edit.id })}>
        Review
      </button>
      <button className="button small quiet" onClick={() => discardWaiting(edit.id)}>
        Discard
      </button>
    </div>
  ));
}
