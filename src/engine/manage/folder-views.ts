// A managed folder's mods, sets and history, for the page and the command.
import { asBadInput } from "../../bytes/error.ts";
import { baseName } from "../../bytes/paths.ts";
import { distinct, sumOf } from "../../collections/collections.ts";
import type { Work } from "../../jobs/work.ts";
import { inputId, type InputFile } from "../../layering/open-sources.ts";
import { INTERRUPTED, isInterrupted } from "../../layering/own-folder.ts";
import type { WhatIfs } from "../../layering/what-ifs.ts";
import { isTopArchive } from "../../manager/folder-paths.ts";
import { keptFiles, undoneSteps } from "../../manager/folder-state.ts";
import { inSafeOrder } from "../../manager/move-order.ts";
import { otherVersionsOf } from "../../manager/plan-mods.ts";
import { warningsOfSet } from "../../manager/plan-sets.ts";
import { planUndo } from "../../manager/plan-undo.ts";
import { contentsOfSet } from "../../manager/set-members.ts";
import type { Step } from "../../manager/stored-formats.ts";
import { Workspace } from "../workspace.ts";
import { folderState, requireGameFolder, viewOfMove, type MoveView, type PlanView } from "./managing.ts";

/** Each undo that is offered has to be planned first. An older step says why not when it is tried. */
const MAX_UNDOS_TRIED = 200;

/** What `mods --json` prints. `files` are the names of its archives. */
export interface ModRecord {
  name: string;
  isOn: boolean;
  files: string[];
}

export interface ModView extends ModRecord {
  bytes: number;
  missing: string[];
  isByHand: boolean;
  /** A sentence for each of its archives that is on, and that the game skips. */
  skipped: string[];
  /** The latest first. */
  earlier: { index: number; date: number; files: string[]; bytes: number }[];
}

/** What `sets --json` prints. */
export interface SetRecord {
  name: string;
  mods: string[];
  archives: string[];
  /** The archives that a switch to it would move. */
  switchesOn: string[];
  switchesOff: string[];
  missing: string[];
  /** The mods that are neither what was saved nor an update of that. */
  changed: string[];
  isCurrent: boolean;
}

export interface SetView extends SetRecord {
  /** The mods of `switchesOn` and `switchesOff`. */
  modsOn: string[];
  modsOff: string[];
  warnings: string[];
  /** The switches that show it without moving anything. */
  whatIfs: WhatIfs;
}

export interface ManagedFolder extends Pick<PlanView, "basis" | "isReadOnly"> {
  sets: SetView[];
  faults: string[];
}

export interface StepView extends Pick<Step, "number" | "date" | "kind" | "title"> {
  isUndone: boolean;
  /** Why it cannot be undone now. */
  obstacle?: string;
  moves: MoveView[];
}

const namesOf = (files: readonly InputFile[]): string[] => files.map(({ path }) => baseName(path));

export async function folderView(workspace: Workspace, _: object, work: Work): Promise<ManagedFolder> {
  const { writer, files } = requireGameFolder(workspace);
  const state = await folderState(workspace, work);
  // What a set would switch cannot be told while archives are on their way.
  const isUnfinished = isInterrupted(files);
  const owners = new Map(state.mods.flatMap((mod) => mod.files.map((file) => [file, mod.name] as const)));
  const modsOf = (own: InputFile[]): string[] => distinct(own.map((file) => owners.get(file) ?? ""));
  return {
    basis: state.basis,
    isReadOnly: !writer,
    sets: (isUnfinished ? [] : state.sets).map((set) => {
      const contents = contentsOfSet(state, set);
      const { on, mods, missing, changed } = contents;
      const coming = state.archives.filter((file) => on.has(file) && !isTopArchive(file.path));
      const going = state.archives.filter((file) => !on.has(file) && isTopArchive(file.path));
      return {
        name: set.name,
        mods: mods.flatMap(({ name, isBase }) => (isBase ? [] : name)),
        archives: [...namesOf([...on]), ...missing],
        switchesOn: namesOf(coming),
        switchesOff: namesOf(going),
        missing,
        changed,
        isCurrent: coming.length + going.length === 0,
        modsOn: modsOf(coming),
        modsOff: modsOf(going),
        warnings: warningsOfSet(contents),
        whatIfs: { off: going.map(inputId), on: coming.map(inputId), names: {} },
      };
    }),
    faults: [...(isUnfinished ? [INTERRUPTED] : []), ...state.faults.map(({ message }) => message)],
  };
}

export async function modsView(workspace: Workspace, _: object, work: Work): Promise<ModView[]> {
  const state = await folderState(workspace, work);
  const skips = new Map(
    workspace.gameOnDisk.skipped.map(({ source, detail }) => [
      source.id,
      `The game skips ${source.name}: ${detail}.`,
    ]),
  );
  const views: ModView[] = [];
  for (const mod of state.mods.filter(({ isBase }) => !isBase)) {
    const { name, isOn, files, missing, version } = mod;
    const earlier = (await otherVersionsOf(mod, state, work)).map(({ archives, ...other }) => ({
      ...other,
      files: archives.map((each) => each.name),
    }));
    views.push({
      name,
      isOn,
      files: namesOf(files),
      bytes: sumOf(files, ({ size }) => size),
      missing,
      isByHand: !version,
      skipped: files.flatMap((file) => skips.get(inputId(file)) ?? []),
      earlier,
    });
  }
  return views;
}

/** The latest step first, and the room that the kept files take. */
export async function historyView(
  workspace: Workspace,
  _: object,
  work: Work,
): Promise<{ steps: StepView[]; keptBytes: number }> {
  const state = await folderState(workspace, work);
  const undone = undoneSteps(state);
  const steps: StepView[] = [];
  for (const { number, date, kind, title, moves } of state.steps.toReversed()) {
    const isUndone = undone.has(number);
    const obstacle =
      isUndone || steps.length >= MAX_UNDOS_TRIED
        ? undefined
        : await planUndo(state, number, work).then(
            () => undefined,
            (error: unknown) => asBadInput(error).message,
          );
    steps.push({
      number,
      date,
      kind,
      title,
      isUndone,
      obstacle,
      moves: inSafeOrder(moves, false).map(viewOfMove),
    });
    await work.job.pause();
  }
  return { steps, keptBytes: sumOf(keptFiles(state), ({ size }) => size) };
}

export function recordOfSet({
  name,
  mods,
  archives,
  switchesOn,
  switchesOff,
  missing,
  changed,
  isCurrent,
}: SetView): SetRecord {
  return { name, mods, archives, switchesOn, switchesOff, missing, changed, isCurrent };
}
