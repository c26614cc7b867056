import { useState, type ReactElement } from "react";
import { countOf } from "../../../../wording/format.ts";
import { useQuery } from "../../../controls/use-query.ts";
import { Callout, Lines } from "../../../controls/callout.tsx";
import { Dialog } from "../../../controls/dialog.tsx";
import { sayDrafted, writeToDraft } from "../../../model/draft-actions.ts";
import { showDefinition } from "../../../model/navigation.ts";
import { setState } from "../../../model/store.ts";
import "./unit.css";

const COPIES = { copiesWeapons: "Give it weapons of its own", copiesWreck: "Give it a wreck of its own" };

export default function CloneDialog({ unit }: { unit: string }): ReactElement {
  const [form, setForm] = useState({ code: "", name: "", copiesWeapons: false, copiesWreck: false });
  const [ticked, setTicked] = useState<string[]>();
  const [isBusy, setBusy] = useState(false);
  const { data: choices } = useQuery("builderChoices", { unit });
  const builders = ticked ?? choices?.filter(({ isOwn }) => isOwn).map(({ name }) => name) ?? [];
  const request = { ...form, code: form.code.trim(), unit, builders: ticked };
  const {
    latest: report,
    error,
    isLoading,
  } = useQuery("previewClone", request.code && !isBusy ? request : undefined);
  const close = (): void => setState({ cloning: undefined });

  async function accept(): Promise<void> {
    setBusy(true);
    const outcome = await writeToDraft("cloneToDraft", request);
    close();
    if (!outcome) return;
    showDefinition("unit", request.code);
    sayDrafted(`Cloned ${unit} as ${request.code}`);
  }
  const shown = request.code && !error ? report : undefined;
  return (
    <Dialog
      title={`Clone ${unit}`}
      verb="Clone"
      onAccept={shown && !isLoading && !isBusy ? () => void accept() : undefined}
      onClose={close}
    >
      <div className="clone-names">
        {(["code", "name"] as const).map((key) => (
          <label key={key} className="stack">
            {key === "code" ? "Code" : "Name"}
            <input
              className="field"
              spellCheck={false}
              placeholder={key === "code" ? "Up to 15 letters and digits" : "What players see"}
              value={form[key]}
              onChange={({ target }) => setForm({ ...form, [key]: target.value })}
            />
          </label>
        ))}
      </div>
      <fieldset className="clone-builders">
        <legend>Built by</legend>
        {choices?.map(({ name, label }) => (
          <label key={name} className="choice">
            <input
              type="checkbox"
              checked={builders.includes(name)}
              onChange={({ target }) =>
                setTicked(target.checked ? [...builders, name] : builders.filter((each) => each !== name))
              }
            />
            <span className="clip">{label}</span>
          </label>
        ))}
      </fieldset>
      <div className="row">
        {(Object.keys(COPIES) as (keyof typeof COPIES)[]).map((key) => (
          <label key={key} className="choice">
            <input
              type="checkbox"
              checked={form[key]}
              onChange={({ target }) => setForm({ ...form, [key]: target.checked })}
            />
            {COPIES[key]}
          </label>
        ))}
      </div>
      {error && <Callout tone="error">{error.message}</Callout>}
      {shown && (
        <>
          <p className="muted">Once you press Clone:</p>
          <Lines lines={shown.done} />
          {shown.warnings.map((warning) => (
            <Callout key={warning} tone="warning">
              {warning}
            </Callout>
          ))}
          <details>
            <summary>{countOf(shown.files.length, "file")} for the draft</summary>
            <Lines lines={shown.files} />
          </details>
        </>
      )}
    </Dialog>
  );
}
