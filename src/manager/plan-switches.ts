// Plans that switch archives on and off: what-ifs made real, and mod sets.
import { HpiError } from "../bytes/error.ts";
import { compareText, foldCase } from "../bytes/letter-case.ts";
import { baseName } from "../bytes/paths.ts";
import { memorySource } from "../bytes/source.ts";
import { getOrCreate, groupBy } from "../collections/collections.ts";
import { safeName } from "../export/safe-paths.ts";
import { isSwitchedOn, type WhatIfs } from "../layering/what-ifs.ts";
import { inputId, type InputFile } from "../layering/open-sources.ts";
import { countOf, listOf } from "../wording/format.ts";
import { isArchivePath, isMovablePath, isTopArchive, SETS_PATH } from "./folder-paths.ts";
import type { FolderState } from "./folder-state.ts";
import { describeMove, Plan } from "./plan.ts";
import { writeRecord, type ModSet, type Step } from "./stored-formats.ts";

const MAX_SET_NAME_LENGTH = 100;

export function requireArchiveName(name: string): void {
  if (isTopArchive(name) && isMovablePath(name) && safeName(name) === name) return;
  throw new HpiError(
    "bad-name",
    `"${name}" cannot be an archive's name in the game folder: it needs to end in .ufo, .hpi, .ccx or .gp3, and to have none of < > : " / \\ | ? *`,
  );
}

function arrange(plan: Plan, on: ReadonlySet<InputFile>, names = new Map<InputFile, string>()): Plan {
  const nameOf = (file: InputFile): string => names.get(file) ?? baseName(file.path);
  for (const [, files] of groupBy([...on], (file) => foldCase(nameOf(file))))
    if (
      files.length > 1 &&
      files.some(({ path }) => !isTopArchive(path) || foldCase(path) !== foldCase(nameOf(files[0])))
    )
      throw new HpiError(
        "bad-name",
        `Two archives would be named ${nameOf(files[0])}. Switch one off, or rename it.`,
      );
  for (const file of plan.state.archives) {
    const name = nameOf(file);
    if (on.has(file) === isTopArchive(file.path) && name === baseName(file.path)) continue;
    if (name !== baseName(file.path)) requireArchiveName(name);
    if (isMovablePath(file.path)) plan.move(file, on.has(file) ? name : plan.freeOffPath(name));
    else
      plan.warnings.push(
        `${file.path} stays where it is, because Windows does not allow its name. Rename it by hand.`,
      );
  }
  return plan;
}

export function switchedOn({ archives }: FolderState, whatIfs: WhatIfs): InputFile[] {
  return archives.filter((file) =>
    isSwitchedOn(whatIfs, { id: inputId(file), isStoredOff: !isTopArchive(file.path) }),
  );
}

export function planWhatIfs(state: FolderState, whatIfs: WhatIfs): Plan {
  const names = state.archives.flatMap((file): [InputFile, string][] =>
    Object.hasOwn(whatIfs.names, inputId(file)) ? [[file, whatIfs.names[inputId(file)]]] : [],
  );
  const plan = new Plan(state, "apply", "Apply the switches and names");
  arrange(plan, new Set(switchedOn(state, whatIfs)), new Map(names));
  const [first, ...others] = plan.moves.map(describeMove);
  if (first)
    plan.title = others.length > 0 ? `${first}, and ${countOf(others.length, "other change")}` : first;
  return plan;
}

export function findSet({ sets }: FolderState, name: string): ModSet | undefined {
  return sets.find((each) => foldCase(each.name) === foldCase(name.trim()));
}

/** Or new sets would take the place of those that cannot be read. */
function requireReadableSets({ faults }: FolderState): void {
  const fault = faults.find(({ path }) => path === SETS_PATH);
  if (fault) throw fault;
}

function requireSet(state: FolderState, name: string): ModSet {
  requireReadableSets(state);
  const set = findSet(state, name);
  if (set) return set;
  const others = state.sets.map((each) => each.name);
  throw new HpiError(
    "not-found",
    `there is no mod set "${name}"${others.length > 0 ? `; the folder has ${listOf(others, 10)}` : ""}`,
  );
}

/** By name without case: every name that an archive of that name has been given since. */
function laterNames(steps: readonly Step[]): Map<string, Set<string>> {
  const later = new Map<string, Set<string>>();
  for (const { from, to } of steps.flatMap(({ moves }) => moves)) {
    const [old, name] = [foldCase(baseName(from)), foldCase(baseName(to))];
    if (old === name || !isArchivePath(from) || !isArchivePath(to)) continue;
    for (const names of later.values()) if (names.has(old)) names.add(name);
    getOrCreate(later, old, () => new Set()).add(name);
  }
  return later;
}

/**
 * Of archives that have a name or had it before a rename, a set takes the one that it was saved with, by its size
 * alone if a copy has changed the dates. Or else one that has the name now: the one that is on, or the newest.
 */
export function archivesOfSet(
  { archives, steps }: FolderState,
  set: ModSet,
): { on: Set<InputFile>; missing: string[] } {
  const byName = groupBy(archives, ({ path }) => foldCase(baseName(path)));
  const later = laterNames(steps);
  const [on, missing] = [new Set<InputFile>(), new Array<string>()];
  for (const { name, size, date } of set.archives) {
    const namesakes = byName.get(foldCase(name)) ?? [];
    const renamed = [...(later.get(foldCase(name)) ?? [])].flatMap((each) => byName.get(each) ?? []);
    const rank = (file: InputFile): number =>
      8 * Number(file.size === size && file.date === date) +
      4 * Number(file.size === size) +
      2 * Number(namesakes.includes(file)) +
      Number(isTopArchive(file.path));
    const best = [...namesakes, ...renamed]
      .filter((file) => !on.has(file))
      .sort((a, b) => rank(b) - rank(a) || (b.date ?? 0) - (a.date ?? 0))
      .at(0);
    if (best) on.add(best);
    else missing.push(name);
  }
  return { on, missing };
}

export function planSwitchToSet(state: FolderState, name: string): Plan {
  const set = requireSet(state, name);
  const { on, missing } = archivesOfSet(state, set);
  const plan = new Plan(state, "apply", `Switch to the mod set ${set.name}`);
  if (missing.length > 0) plan.warnings.push(`The folder no longer has ${listOf(missing, 10)}.`);
  return arrange(plan, on);
}

function planSets(state: FolderState, title: string, sets: ModSet[]): Plan {
  const plan = new Plan(state, "sets", title);
  for (const old of plan.filesAt(SETS_PATH)) plan.move(old, plan.freeKeptPath(old.path));
  const sorted = sets.toSorted((a, b) => compareText(foldCase(a.name), foldCase(b.name)));
  plan.add(SETS_PATH, memorySource(writeRecord({ sets: sorted })));
  return plan;
}

export function planSaveSet(state: FolderState, typed: string, on: readonly InputFile[]): Plan {
  requireReadableSets(state);
  const name = typed.trim();
  if (!name || name.length > MAX_SET_NAME_LENGTH)
    throw new HpiError("bad-option", `a mod set needs a name of 1 to ${MAX_SET_NAME_LENGTH} characters`);
  const old = findSet(state, name);
  const archives = on.map(({ path, size, date }) => ({ name: baseName(path), size, date }));
  const others = state.sets.filter((each) => each !== old);
  return planSets(state, `${old ? "Replace" : "Save"} the mod set ${name}`, [...others, { name, archives }]);
}

export function planDeleteSet(state: FolderState, name: string): Plan {
  const set = requireSet(state, name);
  const others = state.sets.filter((each) => each !== set);
  return planSets(state, `Delete the mod set ${set.name}`, others);
}
