import { useState, type ReactElement } from "react";
import { foldCase, isSameName } from "../../../bytes/letter-case.ts";
import type { PackReport } from "../../../engine/packs/combining.ts";
import type { PackFor } from "../../../engine/packs/destinations.ts";
import { countOf } from "../../../wording/format.ts";
import type { CallOptions } from "../../bridge/client.ts";
import { Button } from "../../controls/buttons.tsx";
import { Callout, FoldedLines, Lines, ListCallout } from "../../controls/callout.tsx";
import { Dialog } from "../../controls/dialog.tsx";
import { useEditGate } from "../../controls/edit-gate.tsx";
import { Checkbox, Input } from "../../controls/fields.tsx";
import { useCapped } from "../../controls/lists.tsx";
import { PackForChoice } from "../../controls/pack-for-choice.tsx";
import { describeProgress } from "../../controls/placeholders.tsx";
import { useAttempt } from "../../controls/use-attempt.ts";
import { model, useQuery } from "../../controls/use-model.ts";
import { afterCommands } from "../../model/commands.ts";
import { notify } from "../../model/messages.ts";
import { showDialog } from "../../model/navigation.ts";
import { handOver } from "../../model/saving.ts";
import { toggled } from "../../model/toggled.ts";
import { ArchiveChoice } from "./archive-choice.tsx";

import "./export.css";

const keyOf = ({ kind, name }: { kind: string; name: string }): string => foldCase(`${kind} ${name}`);

/** One archive of the units and maps of several mods. It shows what would change before anything is saved. */
export function PackDialog({ ids: first }: { ids: string[] }): ReactElement {
  const [ids, setIds] = useState(first);
  const [unticked, setUnticked] = useState<string[]>([]);
  const [name, setName] = useState("pack.ufo");
  const [packFor, setPackFor] = useState<PackFor>("base");
  const [{ controller, progress, error }, attempt] = useAttempt();
  const gate = useEditGate({ kind: "sources", ids });
  const { data: choices } = useQuery("packChoices", { ids });
  const [shown, more] = useCapped(choices ?? []);

  const ticked = choices?.filter((each) => !unticked.includes(keyOf(each))) ?? [];
  const except = choices?.filter((each) => !ticked.includes(each)).map(({ kind, name }) => ({ kind, name }));
  const request = { ids, name: name.trim(), packFor, except };
  const query = useQuery("previewPack", ticked.length > 0 && request.name ? request : undefined);
  const report = ticked.length > 0 ? query.latest : undefined;
  // A second unit of one code has a number after that code.
  const failing = ticked.filter((each) =>
    report?.failures.some(({ name: own }) =>
      [own, own.replace(/[V ]\d+$/, "")].some((code) => isSameName(code, each.name)),
    ),
  );

  async function save(options: CallOptions): Promise<void> {
    await afterCommands(model);
    const saved = await model.call("savePack", request, options);
    handOver(model, saved);
    const text = `Saved ${saved.name}. Put it in the game folder, and take out the mods that it was made from.`;
    notify(model, { tone: "info", topic: "saved", text });
    showDialog(model, undefined);
  }

  const problem = (error ?? query.error)?.message;
  const counts =
    report &&
    `${countOf(report.units.length, "unit")}, ${countOf(report.maps.length, "map")}, ${countOf(report.files.length, "file")}`;
  return (
    <Dialog
      title="Make a pack"
      className="export"
      verb="Save"
      onAccept={
        query.data?.failures.length === 0 && ticked.length > 0 && gate.isOpen
          ? () => attempt(save)
          : undefined
      }
      onStop={controller && (() => controller.abort())}
      status={controller ? describeProgress("Starting", progress) : query.isLoading ? "Planning…" : counts}
      progress={progress ?? query.progress}
    >
      <fieldset className="form" disabled={controller !== undefined}>
        <span className="label">Mods</span>
        <div className="stack">
          <ArchiveChoice
            ids={ids}
            isOffered={({ kind, isBase }) => kind !== "loose" && !isBase}
            onChange={setIds}
          />
          {choices?.length === 0 && <p className="muted">Choose a mod that has a unit or a map.</p>}
          {choices && choices.length > 0 && (
            <details>
              <summary>
                {ticked.length} of {choices.length} units and maps
              </summary>
              <Button
                small
                quiet
                label={ticked.length > 0 ? "Untick all" : "Tick all"}
                onClick={() => setUnticked(ticked.length > 0 ? choices.map(keyOf) : [])}
              />
              <div className="checklist box" role="group" aria-label="Units and maps to include">
                {shown.map((each) => (
                  <Checkbox
                    key={keyOf(each)}
                    checked={!unticked.includes(keyOf(each))}
                    onChange={(isOn) => setUnticked(toggled(unticked, keyOf(each), !isOn))}
                  >
                    <span className="clip">{each.label}</span>
                  </Checkbox>
                ))}
                {more}
              </div>
            </details>
          )}
        </div>
        <label htmlFor="pack-name">Name</label>
        <div className="row">
          <Input id="pack-name" className="grow" value={name} onChange={setName} />
          <PackForChoice value={packFor} onChange={setPackFor} />
        </div>
      </fieldset>
      {problem && <Callout tone="error">{problem}</Callout>}
      {gate.callout}
      {report && !problem && (
        <PackOutcome
          report={report}
          onLeaveOut={
            failing.length > 0 ? () => setUnticked([...unticked, ...failing.map(keyOf)]) : undefined
          }
        />
      )}
    </Dialog>
  );
}

function PackOutcome({ report, onLeaveOut }: { report: PackReport; onLeaveOut?: () => void }): ReactElement {
  const { failures, changes, warnings, leftOut } = report;
  return (
    <>
      {failures.length > 0 ? (
        <Callout tone="error">
          Nothing is saved, because these do not fit:
          <Lines lines={failures.map(({ name, reason }) => `${name}: ${reason}`)} />
          {onLeaveOut && <Button small label="Leave them out" onClick={onLeaveOut} />}
        </Callout>
      ) : (
        <Callout tone={warnings.length > 0 ? "info" : "good"}>Everything that you chose fits.</Callout>
      )}
      <ListCallout lines={warnings} />
      <FoldedLines lines={changes} isOpen>
        {countOf(changes.length, "change")}, so that everything fits
      </FoldedLines>
      <FoldedLines lines={leftOut}>Left out</FoldedLines>
    </>
  );
}
