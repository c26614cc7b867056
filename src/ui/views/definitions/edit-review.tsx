import { useState, type ReactElement } from "react";
import { useShallow } from "zustand/react/shallow";
import type { EditPreview, EditRequest } from "../../../engine/table/table-edits.ts";
import { countOf } from "../../../wording/format.ts";
import { Button } from "../../controls/buttons.tsx";
import { ListCallout } from "../../controls/callout.tsx";
import { Table } from "../../controls/lists.tsx";
import { LossWarning } from "../../controls/loss-warning.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { model, useModel, useQuery } from "../../controls/use-model.ts";
import type { WaitingEdit } from "../../model/state.ts";
import { applyTableEdits, showPanel } from "../../model/table.ts";
import { removeApplied, discardWaiting, waitingHere } from "../../model/waiting-edits.ts";
import { SidePane } from "./side-pane.tsx";

export function ImportPane({ request }: { request: Extract<EditRequest, { by: "csv" }> }): ReactElement {
  return (
    <SidePane label="Review" title={`Changes in ${request.name}`}>
      <EditReview request={request} />
    </SidePane>
  );
}

export function WaitingPane({ id }: { id: string }): ReactElement | undefined {
  const edit = useModel(({ waitingEdits }) => waitingEdits.find((each) => each.id === id));
  return (
    edit && (
      <SidePane label="Review" title="Review the changes">
        <EditReview request={edit.request} onApplied={(preview) => removeApplied(model, edit, preview)} />
      </SidePane>
    )
  );
}

interface Props {
  request: EditRequest;
  /** By default, the pane closes. */
  onApplied?: (preview: EditPreview) => void;
}

/** What an edit would change, and the button that makes it. */
export function EditReview({ request, onApplied = () => showPanel(model, undefined) }: Props): ReactElement {
  const { latest: preview, isLoading, ...query } = useQuery("previewEdits", request);
  const [isApplying, setApplying] = useState(false);

  if (!preview || isApplying) return <Pending {...query} />;
  const { refusals, warnings, losing, rowCount, fileCount } = preview;
  const { total } = preview.changes;

  const apply = async (): Promise<void> => {
    setApplying(true);
    if (await applyTableEdits(model, request)) onApplied(preview);
    setApplying(false);
  };

  return (
    <>
      <div className="scroll review" tabIndex={0} aria-busy={isLoading}>
        <ListCallout tone="error" noun="change" lines={refusals}>
          cannot be made:
        </ListCallout>
        <ListCallout noun="warning" lines={warnings}>
          to read first:
        </ListCallout>
        {losing.map((path) => (
          <LossWarning key={path} path={path} />
        ))}
        {total > 0 && (
          <Table label="Changes" heads={["Name", "Key", "Change"]} items={preview.changes}>
            {({ name, displayName, key, before, after, path, source }) => (
              <tr title={`${path} of ${source}`}>
                <td>
                  {name} <span className="muted">{displayName}</span>
                </td>
                <td>{key}</td>
                <td>
                  <span className="muted">{before ?? "not set"} →</span> {after}
                </td>
              </tr>
            )}
          </Table>
        )}
      </div>
      <div className="toolbar foot">
        <span className="grow muted" role="status">
          {total > 0
            ? `${countOf(total, "change")} in ${countOf(rowCount, "row")}, ${countOf(fileCount, "file")}`
            : "Nothing would change."}
        </span>
        {(total > 0 || refusals.total === 0) && (
          <Button
            primary
            label={refusals.total > 0 ? "Apply the rest to the draft" : "Apply to the draft"}
            disabled={isLoading || total === 0}
            onClick={() => apply()}
          />
        )}
      </div>
    </>
  );
}

function describe({ request }: WaitingEdit): string {
  if (request.by === "paste") return `What you pasted at ${request.block.names[0]} waits for review.`;
  const { cells, kind } = request;
  return `${countOf(cells.length, `typed ${kind} value`)} ${cells.length === 1 ? "waits" : "wait"} for review.`;
}

/** Under the table, so that no cell moves when one appears. */
export function WaitingBars(): ReactElement[] {
  return useModel(useShallow(waitingHere)).map((edit) => (
    <div
      key={edit.id}
      className="toolbar foot warning washed waiting-bar"
      role="group"
      aria-label="Not applied yet"
    >
      <span className="grow">{describe(edit)}</span>
      <Button small label="Review" onClick={() => showPanel(model, { kind: "waiting", id: edit.id })} />
      <Button small quiet label="Discard" onClick={() => discardWaiting(model, edit.id)} />
    </div>
  ));
}
