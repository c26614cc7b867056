import type { ReactElement } from "react";
import { useShallow } from "zustand/react/shallow";
import { countOf } from "../../../wording/format.ts";
import { Button } from "../../controls/buttons.tsx";
import { model, useModel } from "../../controls/use-model.ts";
import type { WaitingEdit } from "../../model/state.ts";
import { showPanel } from "../../model/table.ts";
import { discardWaiting, waitingHere } from "../../model/waiting-edits.ts";

function describe({ request }: WaitingEdit): string {
  if (request.by === "paste") return `What you pasted at ${request.block.names[0]} waits for review.`;
  const { cells, kind } = request;
  return `${countOf(cells.length, `typed ${kind} value`)} ${cells.length === 1 ? "waits" : "wait"} for review.`;
}

/** Under the table, so that no cell moves when one appears. */
export function WaitingBars(): ReactElement[] {
  return useModel(useShallow(waitingHere)).map((edit) => (
    <div key={edit.id} className="toolbar foot waiting-bar" role="group" aria-label="Not applied yet">
      <span className="grow">{describe(edit)}</span>
      <Button small label="Review" onClick={() => showPanel(model, { kind: "waiting", id: edit.id })} />
      <Button small quiet label="Discard" onClick={() => discardWaiting(model, edit.id)} />
    </div>
  ));
}
