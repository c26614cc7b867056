import type { ReactElement } from "react";
import { useState } from "react";
import type { EditPreview, EditRequest } from "../../../engine/table/table-edits.ts";
import { countOf } from "../../../wording/format.ts";
import { useQuery } from "../../controls/use-query.ts";
import { Callout, Lines } from "../../controls/callout.tsx";
import { useCapped } from "../../controls/capped.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { applyTableEdits } from "../../model/draft-actions.ts";
import { LossWarning } from "../../controls/loss-warning.tsx";
import { SidePane } from "./side-pane.tsx";
import { showPanel } from "../../model/table-state.ts";
import { settleWaiting, useWaitingEdits } from "../../model/waiting-edits.ts";

export function ImportPane({ request }: { request: Extract<EditRequest, { by: "csv" }> }): ReactElement {
  return (
    <SidePane label="Review" title={`Changes in ${request.name}`}>
      <EditReview request={request} />
    </SidePane>
  );
}

export function WaitingPane({ id }: { id: string }): ReactElement | undefined {
  const edit = useWaitingEdits(({ edits }) => edits.find((each) => each.id === id));
  return (
    edit && (
      <SidePane label="Review" title="Review the changes">
        <EditReview request={edit.request} onApplied={(preview) => settleWaiting(edit, preview)} />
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
export function EditReview({ request, onApplied = () => showPanel(undefined) }: Props): ReactElement {
  const { latest: preview, isLoading, ...query } = useQuery("previewEdits", request);
  const [isApplying, setApplying] = useState(false);
  const [changes, more] = useCapped(preview?.changes.items ?? []);
  if (!preview || isApplying) return <Pending {...query} />;
  const { refusals, warnings, losing, rowCount, fileCount } = preview;
  const { total } = preview.changes;

  const apply = async (): Promise<void> => {
    setApplying(true);
    if (await applyTableEdits(request)) onApplied(preview);
    setApplying(false);
  };

  return (
    <>
      <div className="scroll review" tabIndex={0} aria-busy={isLoading}>
        {refusals.total > 0 && (
          <Callout tone="error">
            {countOf(refusals.total, "change")} cannot be made:
            <Lines lines={refusals.items} total={refusals.total} />
          </Callout>
        )}
        {warnings.total > 0 && (
          <Callout tone="warning">
            {countOf(warnings.total, "warning")}:
            <Lines lines={warnings.items} total={warnings.total} />
          </Callout>
        )}
        {losing.map((path) => (
          <LossWarning key={path} path={path} />
        ))}
        {total > 0 && (
          <table className="table" aria-label="Changes">
            <thead>
              <tr>
                <th>Name</th>
                <th>Key</th>
                <th>Change</th>
              </tr>
            </thead>
            <tbody>
              {changes.map(({ name, displayName, key, before, after, path, source }, index) => (
                <tr key={index} title={`${path} of ${source}`}>
                  <td>
                    {name} <span className="muted">{displayName}</span>
                  </td>
                  <td>{key}</td>
                  <td>
                    <span className="muted">{before ?? "not set"} →</span> {after}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        {more}
        {changes.length === preview.changes.items.length && total > changes.length && (
          <p className="more muted">and {countOf(total - changes.length, "other change")}</p>
        )}
      </div>
      <div className="toolbar review-foot">
        <span className="grow muted" role="status">
          {total > 0
            ? `${countOf(total, "change")} in ${countOf(rowCount, "row")}, ${countOf(fileCount, "file")}`
            : "Nothing would change."}
        </span>
        {(total > 0 || refusals.total === 0) && (
          <button className="button primary" disabled={isLoading || total === 0} onClick={() => void apply()}>
            {refusals.total > 0 ? "Apply the rest to the draft" : "Apply to the draft"}
          </button>
        )}
      </div>
    </>
  );
}
