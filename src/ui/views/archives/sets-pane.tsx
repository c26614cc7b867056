import { GitCompareArrows, Trash2 } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { FolderView, SetView } from "../../../engine/manage/managing.ts";
import { countOf, listOf } from "../../../wording/format.ts";
import { compareSets } from "../../model/compare-state.ts";
import { Lines } from "../../controls/callout.tsx";
import { runJob } from "../../model/jobs.ts";
import { useStore } from "../../model/store.ts";
import { makeChange } from "../../model/changing.ts";
import { planChange } from "../../model/planning.ts";

/** A longer plan than this is shown in full before it is made. */
const MAX_NAMES_SHOWN = 12;

/** While the folder `isOutdated`, a switch would be refused as planned for another state of it. */
export function SetsPane({ folder, isOutdated }: { folder: FolderView; isOutdated: boolean }): ReactElement {
  const [name, setName] = useState("");
  const [ticked, setTicked] = useState<string[]>([]);
  const pair = ticked.flatMap((each) => folder.sets.find((set) => set.name === each) ?? []);
  return (
    <>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          planChange({ kind: "saveSet", name });
          setName("");
        }}
      >
        <input
          className="field grow"
          aria-label="Name of a new mod set"
          placeholder="A name for what is on now"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <button className="button" disabled={!name.trim()}>
          Save as a set…
        </button>
      </form>
      {folder.sets.length + folder.faults.length === 0 && (
        <p className="muted">
          A mod set is a named list of the archives that are on. Save one for each way that you play, and
          switch between them in a click.
        </p>
      )}
      {folder.sets.length > 1 && pair.length < 2 && <p className="muted">Tick two to compare them.</p>}
      {pair.length === 2 && <SetComparison first={pair[0]} second={pair[1]} />}
      <ul className="cards" aria-label="Mod sets">
        {folder.sets.map((set) => (
          <SetCard
            key={set.name}
            set={set}
            folder={folder}
            isOutdated={isOutdated}
            isTicked={ticked.includes(set.name)}
            onTick={(isTicked) =>
              setTicked(
                isTicked ? [...ticked.slice(-1), set.name] : ticked.filter((each) => each !== set.name),
              )
            }
          />
        ))}
      </ul>
    </>
  );
}

function SetCard({
  set: { name, archives, switchesOn, switchesOff, missing, isCurrent },
  folder: { sets, basis, isReadOnly },
  isOutdated,
  isTicked,
  onTick,
}: {
  set: SetView;
  folder: FolderView;
  isOutdated: boolean;
  isTicked: boolean;
  onTick: (isTicked: boolean) => void;
}): ReactElement {
  const isBusy = useStore(({ jobs }) => jobs.length > 0);
  const change = { kind: "switchToSet" as const, name };
  const needsDialog = isReadOnly || Math.max(switchesOn.length, switchesOff.length) > MAX_NAMES_SHOWN;
  const line = (lead: string, names: string[]): ReactElement | false =>
    names.length > 0 && (
      <p>
        {lead} {listOf(names, MAX_NAMES_SHOWN)}.
      </p>
    );
  return (
    <li aria-label={name}>
      <div className="row">
        {sets.length > 1 && (
          <input
            type="checkbox"
            aria-label={`Compare ${name}`}
            checked={isTicked}
            onChange={({ target }) => onTick(target.checked)}
          />
        )}
        <strong className="grow">{name}</strong>
        <span className="muted number">{countOf(archives.length, "archive")}</span>
        {isCurrent ? (
          <span className="tag good">on now</span>
        ) : (
          <button
            className="button small"
            disabled={isBusy || isOutdated}
            onClick={() =>
              needsDialog
                ? planChange(change)
                : void runJob("Switching", (options) => makeChange(change, basis, options))
            }
          >
            {needsDialog ? "Switch…" : "Switch"}
          </button>
        )}
        <button
          className="button quiet icon"
          aria-label={`Delete the set ${name}`}
          title="Delete the set, and none of its archives"
          onClick={() => planChange({ kind: "deleteSet", name })}
        >
          <Trash2 />
        </button>
      </div>
      {line("Switches on", switchesOn)}
      {line("Switches off", switchesOff)}
      {line("The folder no longer has", missing)}
    </li>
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
        <button className="button" onClick={() => compareSets(first.name, second.name)}>
          <GitCompareArrows /> Compare their units and files
        </button>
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
