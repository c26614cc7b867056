import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { baseName } from "../bytes/paths.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { listOf } from "../wording/format.ts";
import { HISTORY_FOLDER, KEPT_FOLDER, NEW_FOLDER } from "./folder-paths.ts";
import { undoneSteps, type FolderState } from "./folder-state.ts";
import { Plan } from "./plan.ts";
import type { Step } from "./stored-formats.ts";

/** A file that was kept, and that the user has deleted. It is missed only where an undo would bring it back. */
type Deleted = Pick<InputFile, "path" | "size">;

/** The last step that changed the game's archives and still stands. */
export function lastUndoable(state: FolderState): Step | undefined {
  const undone = undoneSteps(state);
  return state.steps.findLast(
    ({ kind, number }) => (kind === "install" || kind === "apply") && !undone.has(number),
  );
}

function pathsOf({ moves }: Step): string[] {
  return moves.flatMap(({ from, to }) => [from, to]).map(foldCase);
}

/** A step, and the later ones that built on it. */
function stepsToUndo(state: FolderState, number: number): Step[] {
  const [first, undone] = [state.steps.find((step) => step.number === number), undoneSteps(state)];
  if (!first) throw new HpiError("not-found", `the history has no step ${number}`);
  if (undone.has(number)) throw new HpiError("not-found", `step ${number} has been undone already`);
  const [steps, paths] = [[first], new Set(pathsOf(first))];
  for (const later of state.steps.filter((step) => step.number > number)) {
    if (!pathsOf(later).some((path) => paths.has(path))) continue;
    if (first.kind === "undo")
      throw new HpiError(
        "unsupported",
        `step ${number} is an undo, and step ${later.number} has moved its files since`,
      );
    if (later.kind === "undo" || undone.has(later.number)) continue;
    steps.push(later);
    for (const path of pathsOf(later)) paths.add(path);
  }
  return steps;
}

export function planUndo(state: FolderState, number: number): Plan {
  const steps = stepsToUndo(state, number);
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
