import { useState, type ReactElement } from "react";
import type { PackFor } from "../../../../engine/packs/destinations.ts";
import { countOf } from "../../../../wording/format.ts";
import { Callout, Callouts, FoldedLines, Lines } from "../../../controls/callout.tsx";
import { Dialog } from "../../../controls/dialog.tsx";
import { Checkbox, Input } from "../../../controls/fields.tsx";
import { PackForChoice } from "../../../controls/pack-for-choice.tsx";
import { model, useQuery } from "../../../controls/use-model.ts";
import { offerUndo, writeToDraft } from "../../../model/draft-edits.ts";
import { showDefinition, showDialog } from "../../../model/navigation.ts";
import { toggled } from "../../../model/toggled.ts";
import "./unit.css";

const COPIES = {
  copiesWeapons: "Give it weapons of its own",
  copiesWreck: "Give it a wreck of its own",
  copiesModel: "Give it a model of its own",
};

export function CloneDialog({ unit }: { unit: string }): ReactElement {
  const [form, setForm] = useState({
    code: "",
    name: "",
    copiesWeapons: false,
    copiesWreck: false,
    copiesModel: false,
  });
  const [packFor, setPackFor] = useState<PackFor>("base");
  const [ticked, setTicked] = useState<string[]>();
  const [isBusy, setBusy] = useState(false);
  const { data: choices } = useQuery("builderChoices", { unit });
  const builders = ticked ?? choices?.filter(({ isOwn }) => isOwn).map(({ name }) => name) ?? [];
  const request = { ...form, code: form.code.trim(), unit, packFor, builders: ticked };
  const question = request.code && !isBusy ? request : undefined;
  const { latest: report, error, isLoading } = useQuery("previewClone", question);
  async function accept(): Promise<void> {
    setBusy(true);
    await writeToDraft(model, "cloneToDraft", request, () => {
      showDefinition(model, "unit", request.code);
      offerUndo(model, `Cloned ${unit} as ${request.code}`);
    });
    showDialog(model, undefined);
  }
  const shown = request.code && !error ? report : undefined;
  return (
    <Dialog
      title={`Clone ${unit}`}
      verb="Clone"
      foot={<PackForChoice value={packFor} onChange={setPackFor} />}
      onAccept={shown && !isLoading && !isBusy ? () => void accept() : undefined}
    >
      <div className="two-columns clone-names">
        {(["code", "name"] as const).map((key) => (
          <label key={key} className="stack">
            {key === "code" ? "Code" : "Name"}
            <Input
              placeholder={key === "code" ? "Up to 15 letters and digits" : "What players see"}
              value={form[key]}
              onChange={(text) => setForm({ ...form, [key]: text })}
            />
          </label>
        ))}
      </div>
      <fieldset className="two-columns checklist box">
        <legend>Built by</legend>
        {choices?.map(({ name, label }) => (
          <Checkbox
            key={name}
            checked={builders.includes(name)}
            onChange={(isOn) => setTicked(toggled(builders, name, isOn))}
          >
            <span className="clip">{label}</span>
          </Checkbox>
        ))}
      </fieldset>
      <div className="row">
        {(Object.keys(COPIES) as (keyof typeof COPIES)[]).map((key) => (
          <Checkbox key={key} checked={form[key]} onChange={(isOn) => setForm({ ...form, [key]: isOn })}>
            {COPIES[key]}
          </Checkbox>
        ))}
      </div>
      {error && <Callout tone="error">{error.message}</Callout>}
      {shown && (
        <>
          <p className="muted">What Clone will do:</p>
          <Lines lines={shown.done} />
          <Callouts texts={shown.warnings} />
          <FoldedLines lines={shown.files}>{countOf(shown.files.length, "file")} for the draft</FoldedLines>
        </>
      )}
    </Dialog>
  );
}
