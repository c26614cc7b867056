import { useState, type ReactElement, type ReactNode } from "react";
import type { ExportPreview, ExportRequest } from "../../../engine/export/saving.ts";
import type { SelectionSummary } from "../../../engine/files/selection-summary.ts";
import type { DamageView } from "../../../engine/views.ts";
import { countOf, formatSize } from "../../../wording/format.ts";
import type { CallOptions } from "../../bridge/client.ts";
import { Button } from "../../controls/buttons.tsx";
import { Callout, Callouts, Lines } from "../../controls/callout.tsx";
import { Dialog } from "../../controls/dialog.tsx";
import { NewFindings } from "../../controls/new-findings.tsx";
import { describeProgress } from "../../controls/placeholders.tsx";
import { useEditGate } from "../../controls/edit-gate.tsx";
import { useAttempt } from "../../controls/use-attempt.ts";
import { model, useOverview, useQuery } from "../../controls/use-model.ts";
import {
  changedForm,
  exportRequestOf,
  nameOf,
  startingForm,
  type ExportForm,
} from "../../model/export-form.ts";
import { showDialog } from "../../model/navigation.ts";
import { describeDamage, saveExport } from "../../model/saving.ts";
import { currentSelection } from "../../model/selection.ts";
import { ExportFields } from "./export-fields.tsx";
import { ExportForecast } from "./export-forecast.tsx";
import "./export.css";

/** Waits to learn what is selected, which decides what the form starts with. */
export function ExportDialog(): ReactNode {
  const [steps] = useState(() => currentSelection(model.place));
  const { latest, error } = useQuery("selectionSummary", steps.length > 0 ? { steps } : undefined);
  return (steps.length === 0 || latest || error) && <ExportForms selected={latest} />;
}

function ExportForms({ selected }: { selected?: SelectionSummary }): ReactElement {
  const overview = useOverview();
  const [form, setForm] = useState(() => startingForm(model.state, overview, selected));
  const [{ controller, progress, error }, attempt] = useAttempt();
  const [damaged, setDamaged] = useState<DamageView[]>();

  const request = exportRequestOf(model.state, overview, form);
  const isValid = typeof request !== "string";
  const query = useQuery("previewExport", isValid ? { ...request, options: {} } : undefined);
  const preview = isValid ? query.latest : undefined;
  const isChecked =
    isValid && !controller && query.data?.forecast?.mounts === true && query.data.unpackable.length === 0;
  const checking = useQuery("checkExport", isChecked ? { ...request, options: {} } : undefined);
  const gate = useEditGate(isValid ? request.scope : undefined);
  const blockers = damaged ?? query.data?.unpackable ?? [];
  const problem = isValid ? (error ?? query.error)?.message : request;
  const name = nameOf(model.state, overview, form);

  function change(changes: Partial<ExportForm>): void {
    setForm(changedForm(form, changes));
    setDamaged(undefined);
    attempt();
  }

  async function save(options: CallOptions): Promise<void> {
    const found = await saveExport(model, request as ExportRequest, options);
    if (found) setDamaged(found);
    else showDialog(model, undefined);
  }

  const leaveOut = (): void =>
    change({ leaveOut: [...form.leaveOut, ...blockers.map(({ copy }) => copy.ref)] });
  const size = preview ? describeSize(preview, form) : !problem && "Counting the files…";
  return (
    <Dialog
      title="Export"
      className="export"
      verb="Save"
      onAccept={query.data?.files && gate.isOpen && blockers.length === 0 ? () => attempt(save) : undefined}
      onStop={controller && (() => controller.abort())}
      status={controller ? describeProgress("Starting", progress) : size}
      progress={progress ?? query.progress}
    >
      <fieldset disabled={controller !== undefined}>
        <ExportFields
          form={form}
          name={name}
          change={change}
          extras={preview?.extras}
          hasSelection={Boolean(selected?.files)}
        />
      </fieldset>
      {problem && <Callout tone="error">{problem}</Callout>}
      {gate.callout}
      {blockers.length > 0 && (
        <Callout tone="error">
          Nothing is saved, because {countOf(blockers.length, "file")} cannot be {damaged ? "read" : "packed"}
          :
          <Lines lines={blockers.map(describeDamage)} />
          <Button small label={`Leave ${blockers.length === 1 ? "it" : "them"} out`} onClick={leaveOut} />
        </Callout>
      )}
      {query.data && query.data.name !== name.trim() && (
        <Callout tone="info">It will be saved as {query.data.name}.</Callout>
      )}
      {isChecked && !gate.isHeld && checking.data?.onBase && (
        <>
          <NewFindings subject="On the base game alone" found={checking.data.onBase} />
          <Callouts texts={checking.data.onBase.needs} />
        </>
      )}
      {isChecked && !gate.isHeld && <NewFindings found={checking.data} error={checking.error} />}
      {preview && !gate.isHeld && <ExportForecast preview={preview} />}
    </Dialog>
  );
}

function describeSize(
  { files, size, omittedIdentical, systemFiles }: ExportPreview,
  form: ExportForm,
): string {
  const leftOut = omittedIdentical + systemFiles.total + form.leaveOut.length;
  return `${countOf(files, "file")}, ${formatSize(size)} unpacked${leftOut > 0 ? `; ${countOf(leftOut, "file")} left out` : ""}`;
}
