import { useEffect, useRef, useState, type ReactElement } from "react";
import type { ExportPreview, ExportRequest } from "../../../engine/export/saving.ts";
import type { DamageView } from "../../../engine/views.ts";
import type { Progress } from "../../../jobs/job.ts";
import { countOf, formatSize } from "../../../wording/format.ts";
import { call, isCancellation } from "../../bridge/client.ts";
import { useOverview } from "../../model/overview.ts";
import { useQuery } from "../../controls/use-query.ts";
import { Callout, Lines } from "../../controls/callout.tsx";
import "../../controls/dialog.css";
import { ProgressBar } from "../../controls/placeholders.tsx";
import { useScriptGate } from "../../controls/script-gate.tsx";
import { describeProgress } from "../../controls/job-list.tsx";
import { describeDamage, downloadSaved, remindToReplace } from "../../model/saving.ts";
import { currentSelection } from "../../model/selection.ts";
import { getState, setState } from "../../model/store.ts";
import { ExportFields } from "./export-fields.tsx";
import { ExportForecast } from "./export-forecast.tsx";
import {
  changedForm,
  exportRequestOf,
  nameOf,
  startingForm,
  type ExportForm,
} from "../../model/export-form.ts";
import "./export.css";
import { NewFindings } from "../../controls/new-findings.tsx";

interface Attempt {
  controller?: AbortController;
  progress?: Progress;
  error?: Error;
  damaged?: DamageView[];
}

/** Waits to learn whose copies are selected, which decides what the form starts with. */
export default function ExportDialog(): ReactElement | null {
  const [steps] = useState(() => (getState().draft ? currentSelection() : []));
  const { latest, error } = useQuery("selectionSummary", steps.length > 0 ? { steps } : undefined);
  if (steps.length > 0 && !latest && !error) return null;
  return <Dialog isDraftSelected={latest?.isFromDraft ?? false} />;
}

function Dialog({ isDraftSelected }: { isDraftSelected: boolean }): ReactElement {
  const overview = useOverview();
  const dialog = useRef<HTMLDialogElement>(null);
  const [form, setForm] = useState(() => startingForm(overview, isDraftSelected));
  const [{ controller, progress, error, damaged }, setAttempt] = useState<Attempt>({});
  const request = exportRequestOf(form, overview);
  const isHealthy = typeof request !== "string";
  const query = useQuery("previewExport", isHealthy ? { ...request, options: {} } : undefined);
  const preview = isHealthy ? query.latest : undefined;
  const isChecked =
    isHealthy && !controller && query.data?.forecast?.mounts === true && query.data.unpackable.length === 0;
  const checking = useQuery("checkExport", isChecked ? { ...request, options: {} } : undefined);
  const scripts = useScriptGate(isHealthy ? request.scope : undefined);
  const blockers = damaged ?? query.data?.unpackable ?? [];
  const problem = isHealthy ? (error ?? query.error)?.message : request;

  useEffect(() => dialog.current?.showModal(), []);
  useEffect(() => () => controller?.abort(), [controller]);

  function change(changes: Partial<ExportForm>): void {
    setForm(changedForm(form, changes));
    setAttempt({});
  }

  async function save(wanted: ExportRequest): Promise<void> {
    const running = new AbortController();
    setAttempt({ controller: running });
    try {
      const result = await call("saveExport", wanted, {
        signal: running.signal,
        onProgress: (report) =>
          setAttempt((attempt) =>
            attempt.controller === running ? { ...attempt, progress: report } : attempt,
          ),
      });
      if (running.signal.aborted) {
        setAttempt({});
        return;
      }
      if (result.damaged) {
        setAttempt({ damaged: result.damaged });
        return;
      }
      downloadSaved(result);
      if (wanted.destination !== "folder") remindToReplace(result.name);
      dialog.current?.close();
    } catch (failure) {
      setAttempt(isCancellation(failure) ? {} : { error: failure as Error });
    }
  }

  return (
    <dialog
      ref={dialog}
      className="dialog export"
      aria-labelledby="export-title"
      onClose={() => setState({ exporting: undefined })}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (isHealthy) void save(request);
        }}
      >
        <h2 id="export-title" className="title">
          Export
        </h2>
        <div className="stack dialog-body">
          <fieldset disabled={controller !== undefined}>
            <ExportFields form={form} change={change} extras={preview?.extras} />
          </fieldset>
          {problem && <Callout tone="error">{problem}</Callout>}
          {scripts.callout}
          {blockers.length > 0 && (
            <Callout tone="error">
              Nothing is saved while {countOf(blockers.length, "file")} cannot be{" "}
              {damaged ? "read" : "packed"}:
              <Lines lines={blockers.map(describeDamage)} />
              <button
                type="button"
                className="button small"
                onClick={() =>
                  change({ leaveOut: [...form.leaveOut, ...blockers.map(({ copy }) => copy.ref)] })
                }
              >
                Leave {blockers.length === 1 ? "it" : "them"} out
              </button>
            </Callout>
          )}
          {query.data && query.data.name !== nameOf(form, overview).trim() && (
            <Callout tone="info">It will be saved as {query.data.name}.</Callout>
          )}
          {preview && !scripts.isHeld && <ExportForecast preview={preview} />}
          {isChecked && !scripts.isHeld && <NewFindings found={checking.data} error={checking.error} />}
        </div>
        <div className="row dialog-foot">
          <span className="grow" role="status">
            {controller
              ? describeProgress("Starting", progress)
              : preview
                ? describeSize(preview, form)
                : isHealthy && !problem && "Working it out…"}
          </span>
          {(controller ?? query.progress) && (
            <ProgressBar progress={progress ?? query.progress} label="Progress" />
          )}
          <button
            type="button"
            className="button"
            onClick={() => (controller ? controller.abort() : dialog.current?.close())}
          >
            Cancel
          </button>
          <button
            className="button primary"
            disabled={
              !query.data?.files || !scripts.isOpen || blockers.length > 0 || controller !== undefined
            }
          >
            Save
          </button>
        </div>
      </form>
    </dialog>
  );
}

function describeSize(
  { files, size, omittedIdentical, systemFiles }: ExportPreview,
  { leaveOut }: ExportForm,
): string {
  const leftOut = omittedIdentical + systemFiles.total + leaveOut.length;
  return `${countOf(files, "file")}, ${formatSize(size)} unpacked${leftOut > 0 ? `; ${countOf(leftOut, "file")} left out` : ""}`;
}
