import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { baseName } from "../bytes/paths.ts";
import { distinct } from "../collections/collections.ts";
import type { Work } from "../jobs/work.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { isStoredOffPath } from "../layering/own-folder.ts";
import { listOf } from "../wording/format.ts";
import { HISTORY_FOLDER, KEPT_FOLDER, NEW_FOLDER } from "./folder-paths.ts";
import { undoneSteps, type FolderState } from "./folder-state.ts";
import { versionsIn } from "./installed-mods.ts";
import { findRecordedFiles } from "./plan-mods.ts";
import { Plan } from "./plan.ts";
import type { Step } from "./stored-formats.ts";

/** A file that was kept, and that the user has deleted. It is missed only where an undo would bring it back. */
type Deleted = Pick<InputFile, "path" | "size">;

/** The last step that changed the game's archives and still stands. */
export function lastUndoable(state: FolderState): Step | undefined {
  const undone = undoneSteps(state);
  return state.steps.findLast(
    ({ kind, number }) => kind !== "sets" && kind !== "undo" && !undone.has(number),
  );
}

function pathsOf({ moves }: Step): string[] {
  return moves.flatMap(({ from, to }) => [from, to]).map(foldCase);
}

const modsOf = (step: Step): string[] => distinct(versionsIn([step]).map(({ mod }) => mod));

/** A step, and the later ones that built on it. */
function stepsToUndo(state: FolderState, number: number): Step[] {
  const [first, undone] = [state.steps.find((step) => step.number === number), undoneSteps(state)];
  if (!first) throw new HpiError("not-found", `the history has no step ${number}`);
  if (undone.has(number)) throw new HpiError("not-found", `step ${number} has been undone already`);
  // Two versions of a mod need not share a file name.
  const byNumber = new Map(state.steps.map((step) => [step.number, step]));
  const keysOf = (step: Step): string[] => [
    ...pathsOf(step),
    ...[step, ...(step.undoes ?? []).flatMap((each) => byNumber.get(each) ?? [])]
      .flatMap(modsOf)
      .map((mod) => `/${mod}`),
  ];
  const [steps, paths] = [[first], new Set(keysOf(first))];
  for (const later of state.steps.filter((step) => step.number > number)) {
    if (!keysOf(later).some((path) => paths.has(path))) continue;
    if (first.kind === "undo")
      throw new HpiError(
        "unsupported",
        `step ${number} is an undo, and step ${later.number} has moved its files since`,
      );
    if (later.kind === "undo" || undone.has(later.number)) continue;
    steps.push(later);
    for (const path of keysOf(later)) paths.add(path);
  }
  return steps;
}

/** Of the steps that built on the first, those that also moved other mods' files. */
function stepsOfOtherMods([first, ...later]: Step[]): Step[] {
  const [own, paths] = [modsOf(first), new Set(pathsOf(first))];
  return later.filter((step) => {
    const isOwn =
      step.kind === "apply"
        ? step.moves.every(({ from }) => paths.has(foldCase(from)))
        : modsOf(step).length > 0 && modsOf(step).every((mod) => own.includes(mod));
    if (isOwn) for (const path of pathsOf(step)) paths.add(path);
    return !isOwn;
  });
}

/** Puts one mod back as it was before an install, and leaves the steps in between as they are. Undefined where it cannot. */
async function planUndoOfMod(state: FolderState, step: Step, work: Work): Promise<Plan | undefined> {
  const [id, ...others] = modsOf(step);
  const mod = state.mods.find(({ version }) => version?.mod === id);
  const { takenOut = [] } = step;
  const isRecorded = takenOut.length > 0 || !step.moves.some(({ to }) => to.startsWith(KEPT_FOLDER));
  if (step.kind !== "install" || !id || !mod || others.length > 0 || !isRecorded) return undefined;
  const wanted = await findRecordedFiles(
    takenOut.flatMap(({ files }) => files),
    mod,
    state,
    work,
  );
  const plan = new Plan(state, "undo", `Undo: ${step.title}`);
  const isInTheWay = (name: string): boolean =>
    mod.isOn && plan.filesAt(name).some((file) => !mod.files.includes(file));
  if (!wanted || wanted.some(({ name }) => isInTheWay(name))) return undefined;

  for (const file of mod.files) if (!wanted.some((each) => each.file === file)) plan.takeOut(file);
  for (const { name, file } of wanted)
    if (mod.isOn ? file.path !== name : !isStoredOffPath(file.path))
      plan.move(file, mod.isOn ? name : plan.freeOffPath(name));
  plan.bringBackBaseArchives();
  const undone = undoneSteps(state);
  const own = state.steps.filter(
    (each) => each.number >= step.number && !undone.has(each.number) && modsOf(each).includes(id),
  );
  if (own.some((each) => modsOf(each).length > 1)) return undefined;
  plan.undoes = own.map(({ number }) => number);
  if (own.length > 1)
    plan.warnings.push(
      `Later steps changed the same mod, and are undone too: ${listOf(
        own.slice(1).map(({ title }) => `"${title}"`),
        10,
      )}.`,
    );
  return plan;
}

/** Undoing an install or a removal never takes another mod to another version. */
export async function planUndo(state: FolderState, number: number, work: Work): Promise<Plan> {
  const steps = stepsToUndo(state, number);
  const foreign = ["install", "remove"].includes(steps[0].kind) ? stepsOfOtherMods(steps) : [];
  const alone = foreign.length > 0 ? await planUndoOfMod(state, steps[0], work) : undefined;
  const obstacle = foreign.find(({ kind }) => kind !== "apply");
  if (obstacle && !alone)
    throw new HpiError(
      "unsupported",
      `step ${number} cannot be undone before step ${obstacle.number}, "${obstacle.title}", which builds on it`,
    );
  return alone ?? planReversal(state, steps);
}

function planReversal(state: FolderState, steps: Step[]): Plan {
  const [{ number }] = steps;
  const plan = new Plan(state, "undo", `Undo: ${steps[0].title}`);
  plan.undoes = steps.map((step) => step.number);
  const later = steps.slice(1).map(({ title }) => `"${title}"`);
  if (later.length > 0)
    plan.warnings.push(`Later steps moved the same files, and are undone too: ${listOf(later, 10)}.`);
  for (const { path = "", message } of state.faults)
    if (path.startsWith(HISTORY_FOLDER)) plan.warnings.push(`A step is left out. ${message}.`);

  /** By the path that each file would have. */
  const places = new Map<string, InputFile | Deleted>(state.files);
  for (const { moves } of steps.toReversed()) {
    const files = moves.map(
      ({ to, size }) => places.get(to) ?? (to.startsWith(KEPT_FOLDER) ? { path: to, size } : undefined),
    );
    for (const { to } of moves) places.delete(to);
    const staying = new Map([...places.keys()].map((path) => [foldCase(path), path]));
    for (const [index, { from, to, size, hasTwin }] of moves.entries()) {
      const file = files[index];
      if (!file) {
        plan.warnings.push(`${to} is no longer there, so it cannot be moved back.`);
        continue;
      }
      if (file.size !== size)
        plan.warnings.push(`${baseName(to)} has changed since. It is moved as it is now.`);
      const inTheWay = hasTwin ? from : (staying.get(foldCase(from)) ?? from);
      const newcomer: InputFile | Deleted | undefined = places.get(inTheWay);
      if (newcomer) {
        places.delete(inTheWay);
        places.set(plan.freeKeptPath(inTheWay), newcomer);
        plan.warnings.push(
          `Another ${inTheWay} has been put in its place since. That one is taken out, and kept.`,
        );
      }
      places.set(from.startsWith(NEW_FOLDER) ? plan.freeKeptPath(to) : from, file);
    }
  }
  for (const [path, file] of places) {
    if ("source" in file) {
      if (path !== file.path) plan.move(file, path);
    } else if (!path.startsWith(KEPT_FOLDER))
      throw new HpiError(
        "not-found",
        `step ${number} cannot be undone, because the earlier ${baseName(path)} has been deleted (it was ${file.path})`,
      );
  }
  return plan;
}
