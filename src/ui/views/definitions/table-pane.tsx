import { Columns2, Download, PencilLine, SearchX, Undo2, Upload } from "lucide-react";
import type { ReactElement } from "react";
import type { RowChoice, TableOutline } from "../../../engine/table/table.ts";
import { countOf, formatNumber } from "../../../wording/format.ts";
import { call } from "../../bridge/client.ts";
import { useQuery } from "../../controls/use-query.ts";
import { Empty, Pending } from "../../controls/placeholders.tsx";
import { undoDraft } from "../../model/draft-actions.ts";
import { PickButton } from "../../controls/pick-button.tsx";
import { runJob } from "../../model/jobs.ts";
import { downloadSaved } from "../../model/saving.ts";
import { useStore } from "../../model/store.ts";
import { ColumnPicker } from "./column-picker.tsx";
import { DefinitionGrid } from "./definition-grid.tsx";
import { importCsv, showPanel, useTableState } from "../../model/table-state.ts";

export interface TableProps {
  rows: RowChoice;
  outline: TableOutline;
}

export function TablePane({ rows, outline }: TableProps): ReactElement {
  const { kind } = rows;
  const { latest: names, error, isLoading } = useQuery("tableNames", rows);
  const tickCount = useTableState(({ ticked }) => ticked[kind]?.length ?? 0);
  const canUndo = useStore(({ draftHistory }) => draftHistory.past.length > 0);
  const save = (): void =>
    void runJob("Saving the table", async (options) =>
      downloadSaved(
        await call("saveTable", { ...rows, columns: outline.shown.map(({ id }) => id) }, options),
      ),
    );

  return (
    <>
      <div className="toolbar table-actions">
        <span className="muted" role="status">
          {names && countOf(names.length, kind)}
        </span>
        <label className="choice grow">
          <input
            type="checkbox"
            checked={rows.duplicatesOnly}
            onChange={({ target }) => useTableState.setState({ duplicatesOnly: target.checked })}
          />
          Duplicates only
        </label>
        {tickCount > 0 && (
          <button className="button small" onClick={() => showPanel({ kind: "sideBySide" })}>
            <Columns2 /> Side by side <span className="muted">{formatNumber(tickCount)}</span>
          </button>
        )}
        {canUndo && (
          <button
            className="button small quiet"
            title="Undo the draft's last change"
            aria-label="Undo"
            onClick={() => undoDraft("undo")}
          >
            <Undo2 /> <span>Undo</span>
          </button>
        )}
        <button
          className="button small"
          disabled={!names?.length}
          onClick={() => showPanel({ kind: "change" })}
        >
          <PencilLine /> Change all…
        </button>
        <ColumnPicker outline={outline} />
        <button
          className="button small quiet"
          title="Save CSV"
          aria-label="Save CSV"
          disabled={!names}
          onClick={save}
        >
          <Download /> <span>Save CSV</span>
        </button>
        <PickButton
          className="button small quiet"
          picks="file"
          title="Import CSV…"
          aria-label="Import CSV…"
          onPick={(files) => importCsv(() => Promise.resolve(files))}
        >
          <Upload /> <span>Import CSV…</span>
        </PickButton>
      </div>
      {error && (
        <Empty icon={SearchX} title="The filter is not complete">
          <p role="alert">{error.message}</p>
        </Empty>
      )}
      {!names && !error && <Pending />}
      {names?.length === 0 && <Empty icon={SearchX} title={`No ${kind} matches`} />}
      {names && names.length > 0 && (
        <DefinitionGrid rows={rows} names={names} areNamesStale={isLoading} shown={outline.shown} />
      )}
    </>
  );
}
