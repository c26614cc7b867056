import { GitCompareArrows, Trash2 } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { ManagedFolder, SetView } from "../../../engine/manage/folder-views.ts";
import { countOf, listOf } from "../../../wording/format.ts";
import { Button, IconButton } from "../../controls/buttons.tsx";
import { Callouts, Lines } from "../../controls/callout.tsx";
import { Checkbox, Input } from "../../controls/fields.tsx";
import { model, useModel } from "../../controls/use-model.ts";
import { track } from "../../model/commands.ts";
import { compareSides } from "../../model/comparing.ts";
import { accessOf } from "../../model/folder.ts";
import { CLOSE_THE_GAME, makeChange } from "../../model/managing.ts";
import { planChange } from "../../model/navigation.ts";
import { toggled } from "../../model/toggled.ts";

/** A longer plan than this is shown in full before it is made. */
const MAX_NAMES_SHOWN = 12;

/** While the folder `isOutdated`, a switch would be refused as planned for another state of it. */
export function SetsPane({
  folder,
  isOutdated,
}: {
  folder: ManagedFolder;
  isOutdated: boolean;
}): ReactElement {
  const [name, setName] = useState("");
  const [ticked, setTicked] = useState<string[]>([]);
  const pair = ticked.flatMap((each) => folder.sets.find((set) => set.name === each) ?? []);
  const isBusy = useModel(({ jobs }) => jobs.some(({ title }) => title));
  const isHandle = useModel((state) => accessOf(state.folder)?.kind === "handle");
  const { sets, basis, isReadOnly } = folder;

  function card({ name, mods, modsOn, modsOff, warnings, isCurrent }: SetView): ReactElement {
    const onTick = (isOn: boolean): void =>
      setTicked(isOn ? [...ticked.slice(-1), name] : toggled(ticked, name, false));
    const change = { kind: "switchToSet" as const, name };
    const needsDialog = isReadOnly || Math.max(modsOn.length, modsOff.length) > MAX_NAMES_SHOWN;
    const line = (lead: string, names: string[]): ReactElement | false =>
      names.length > 0 && (
        <p>
          {lead} {listOf(names, MAX_NAMES_SHOWN)}.
        </p>
      );
    return (
      <li key={name} aria-label={name}>
        <div className="line">
          {sets.length > 1 && (
            <Checkbox aria-label={`Compare ${name}`} checked={ticked.includes(name)} onChange={onTick} />
          )}
          <strong className="grow">{name}</strong>
          <span className="muted number">{countOf(mods.length, "mod")}</span>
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
        {line("Switches on", modsOn)}
        {line("Switches off", modsOff)}
        <Callouts texts={warnings} />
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
          A mod set is a named list of the mods that are on. Save one for each way that you play, and switch
          between them with one click.
        </p>
      )}
      {folder.sets.length > 1 && pair.length < 2 && <p className="muted">Tick two to compare them.</p>}
      {isHandle && sets.some(({ isCurrent }) => !isCurrent) && <p className="muted">{CLOSE_THE_GAME}</p>}
      {pair.length === 2 && <SetComparison first={pair[0]} second={pair[1]} />}
      <ul className="cards divided" aria-label="Mod sets">
        {folder.sets.map(card)}
      </ul>
    </>
  );
}

function SetComparison({ first, second }: { first: SetView; second: SetView }): ReactElement {
  const only = (set: SetView, other: SetView): ReactElement => {
    const names = set.mods.filter((name) => !other.mods.includes(name));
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
