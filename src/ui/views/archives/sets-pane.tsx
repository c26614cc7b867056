import { GitCompareArrows, Trash2 } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { FolderView, SetView } from "../../../engine/manage/managing.ts";
import { countOf, listOf } from "../../../wording/format.ts";
import { Button, IconButton } from "../../controls/buttons.tsx";
import { Lines } from "../../controls/callout.tsx";
import { Checkbox, Input } from "../../controls/fields.tsx";
import { model, useModel } from "../../controls/use-model.ts";
import { track } from "../../model/commands.ts";
import { compareSides } from "../../model/comparing.ts";
import { makeChange } from "../../model/managing.ts";
import { planChange } from "../../model/navigation.ts";
import { toggled } from "../../model/toggled.ts";

/** A longer plan than this is shown in full before it is made. */
const MAX_NAMES_SHOWN = 12;

/** While the folder `isOutdated`, a switch would be refused as planned for another state of it. */
export function SetsPane({ folder, isOutdated }: { folder: FolderView; isOutdated: boolean }): ReactElement {
  const [name, setName] = useState("");
  const [ticked, setTicked] = useState<string[]>([]);
  const pair = ticked.flatMap((each) => folder.sets.find((set) => set.name === each) ?? []);
  const isBusy = useModel(({ jobs }) => jobs.some(({ title }) => title));
  const { sets, basis, isReadOnly } = folder;

  function card({ name, archives, switchesOn, switchesOff, missing, isCurrent }: SetView): ReactElement {
    const onTick = (isOn: boolean): void =>
      setTicked(isOn ? [...ticked.slice(-1), name] : toggled(ticked, name, false));
    const change = { kind: "switchToSet" as const, name };
    const needsDialog = isReadOnly || Math.max(switchesOn.length, switchesOff.length) > MAX_NAMES_SHOWN;
    const line = (lead: string, names: string[]): ReactElement | false =>
      names.length > 0 && (
        <p>
          {lead} {listOf(names, MAX_NAMES_SHOWN)}.
        </p>
      );
    return (
      <li key={name} aria-label={name}>
        <div className="line">
          {" "}
          {sets.length > 1 && (
            <Checkbox aria-label={`Compare ${name}`} checked={ticked.includes(name)} onChange={onTick} />
          )}
          <strong className="grow">{name}</strong>
          <span className="muted number">{countOf(archives.length, "archive")}</span>
          {isCurrent ? (
            <span className="tag good">on now</span>
          ) : (
            <Button
              small
              label={needsDialog ? "Switch…" : "Switch"}
              disabled={isBusy || isOutdated}
              onClick={() =>
                needsDialog
                  ? planChange(model, change)
                  : track(model, { title: "Switching" }, (options) =>
                      makeChange(model, change, basis, options),
                    )
              }
            />
          )}
          <IconButton
            icon={Trash2}
            label={`Delete the set ${name}`}
            title="Delete the set. Its archives stay."
            onClick={() => planChange(model, { kind: "deleteSet", name })}
          />
        </div>
        {line("Switches on", switchesOn)}
        {line("Switches off", switchesOff)}
        {line("The folder no longer has", missing)}
      </li>
    );
  }

  return (
    <>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          planChange(model, { kind: "saveSet", name });
          setName("");
        }}
      >
        <Input
          className="grow"
          aria-label="Name of a new mod set"
          placeholder="Name of the new set"
          value={name}
          onChange={setName}
        />
        <Button label="Save as a set…" disabled={!name.trim()} type="submit" />
      </form>
      {folder.sets.length + folder.faults.length === 0 && (
        <p className="muted">
          A mod set is a named list of the archives that are on. Save one for each way that you play, and
          switch between them with one click.
        </p>
      )}
      {folder.sets.length > 1 && pair.length < 2 && <p className="muted">Tick two to compare them.</p>}
      {pair.length === 2 && <SetComparison first={pair[0]} second={pair[1]} />}
      <ul className="cards divided" aria-label="Mod sets">
        {folder.sets.map(card)}
      </ul>
    </>
  );
}

function SetComparison({ first, second }: { first: SetView; second: SetView }): ReactElement {
  const only = (set: SetView, other: SetView): ReactElement => {
    const names = archivesOnlyIn(set, other);
    return (
      <div>
        <strong>Only in {set.name}</strong>
        {names.length > 0 ? <Lines lines={names} /> : ": nothing."}
      </div>
    );
  };
  return (
    <section className="stack" aria-label="Two sets compared">
      {only(first, second)}
      {only(second, first)}
      <div className="row">
        <Button
          icon={GitCompareArrows}
          label="Compare their units and files"
          onClick={() => compareSides(model, { before: `set:${first.name}`, after: `set:${second.name}` })}
        />
      </div>
    </section>
  );
}

/** By what each would switch, which tells two archives of one name apart. */
function archivesOnlyIn(set: SetView, other: SetView): string[] {
  const [comes, goes] = [new Set(other.whatIfs.on), new Set(set.whatIfs.off)];
  return [
    ...set.switchesOn.filter((_, index) => !comes.has(set.whatIfs.on?.[index] ?? "")),
    ...other.switchesOff.filter((_, index) => !goes.has(other.whatIfs.off[index])),
  ];
}
