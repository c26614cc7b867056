// Plans that save, switch to and delete a mod set.
import { HpiError } from "../bytes/error.ts";
import { compareText, foldCase } from "../bytes/letter-case.ts";
import { baseName } from "../bytes/paths.ts";
import { memorySource } from "../bytes/source.ts";
import { mapConcurrently } from "../jobs/concurrency.ts";
import type { Work } from "../jobs/work.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { listOf } from "../wording/format.ts";
import { SETS_PATH } from "./folder-paths.ts";
import type { FolderState } from "./folder-state.ts";
import { versionOf } from "./plan-install.ts";
import { arrange } from "./plan-switches.ts";
import { Plan } from "./plan.ts";
import { contentsOfSet, type SetContents } from "./set-members.ts";
import { writeRecord, type ModSet, type SetMember } from "./stored-formats.ts";

const MAX_SET_NAME_LENGTH = 100;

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

/** Sentences on how a set is no longer what was saved. */
export function warningsOfSet({ missing, changed, blocked }: SetContents): string[] {
  return [
    ...(missing.length > 0 ? [`The folder no longer has ${listOf(missing, 10)}.`] : []),
    ...changed.map(
      (name) =>
        `${name} is not the version that was saved in the set, nor an update of it. Install the version that you want, or save the set again.`,
    ),
    ...blocked,
  ];
}

export function planSwitchToSet(state: FolderState, name: string): Plan {
  const set = requireSet(state, name);
  const contents = contentsOfSet(state, set);
  const plan = new Plan(state, "apply", `Switch to the mod set ${set.name}`);
  plan.warnings.push(...warningsOfSet(contents));
  return arrange(plan, contents.on);
}

function planSets(state: FolderState, title: string, sets: ModSet[]): Plan {
  const plan = new Plan(state, "sets", title);
  for (const old of plan.filesAt(SETS_PATH)) plan.move(old, plan.freeKeptPath(old.path));
  const sorted = sets.toSorted((a, b) => compareText(foldCase(a.name), foldCase(b.name)));
  plan.add(SETS_PATH, memorySource(writeRecord({ sets: sorted })));
  return plan;
}

export async function planSaveSet(
  state: FolderState,
  typed: string,
  on: readonly InputFile[],
  work: Work,
): Promise<Plan> {
  requireReadableSets(state);
  const name = typed.trim();
  if (!name || name.length > MAX_SET_NAME_LENGTH)
    throw new HpiError("bad-option", `a mod set needs a name of 1 to ${MAX_SET_NAME_LENGTH} characters`);
  const isOn = new Set(on);
  const mods = await mapConcurrently(
    state.mods.filter(({ files }) => files.some((file) => isOn.has(file))),
    4,
    async (mod): Promise<SetMember> => {
      const off = mod.files.flatMap((file) => (isOn.has(file) ? [] : baseName(file.path)));
      const { files } = await versionOf(mod, state, work);
      return { mod: mod.version?.mod, name: mod.name, files, off: off.length > 0 ? off : undefined };
    },
  );
  const old = findSet(state, name);
  const others = state.sets.filter((each) => each !== old);
  return planSets(state, `${old ? "Replace" : "Save"} the mod set ${name}`, [...others, { name, mods }]);
}

export function planDeleteSet(state: FolderState, name: string): Plan {
  const set = requireSet(state, name);
  const others = state.sets.filter((each) => each !== set);
  return planSets(state, `Delete the mod set ${set.name}`, others);
}
