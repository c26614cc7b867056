// Plans for one installed mod: to remove it, to switch it, and to go back to another version.
import { HpiError } from "../bytes/error.ts";
import { baseName } from "../bytes/paths.ts";
import { sumOf } from "../collections/collections.ts";
import type { Work } from "../jobs/work.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { listOf } from "../wording/format.ts";
import { isTopArchive } from "./folder-paths.ts";
import { keptFiles, type FolderState } from "./folder-state.ts";
import {
  hasSameFiles,
  isFileOf,
  isNamedAs,
  requireMod,
  versionsIn,
  type InstalledMod,
} from "./installed-mods.ts";
import { planInstall, versionOf } from "./plan-install.ts";
import { arrange } from "./plan-switches.ts";
import { Plan } from "./plan.ts";
import { membersOf } from "./set-members.ts";
import type { FileRecord } from "./stored-formats.ts";
import type { NewArchive } from "./updated-mods.ts";

export interface OtherVersion {
  /** Its place among the versions of the history. */
  index: number;
  /** Of the step that first recorded it. */
  date: number;
  archives: Required<NewArchive>[];
  /** The room that its kept files take. */
  bytes: number;
}

export async function planRemove(state: FolderState, name: string, work: Work): Promise<Plan> {
  const mod = requireMod(state.mods, name);
  if (mod.isBase)
    throw new HpiError(
      "bad-option",
      `${mod.name} is one of the game's own archives, and no mod. You can switch it off in the app.`,
    );
  const plan = new Plan(state, "remove", `Remove ${mod.name}`);
  for (const file of mod.files) plan.takeOut(file);
  plan.bringBackBaseArchives();
  if (mod.version) plan.takenOut.push(await versionOf(mod, state, work));
  const sets = state.sets
    .filter((set) => membersOf(state, set).some((member) => member.mod === mod))
    .map((set) => set.name);
  if (sets.length > 0)
    plan.warnings.push(
      `It will be missing from the mod ${sets.length > 1 ? "sets" : "set"} ${listOf(sets, 6)}.`,
    );
  return plan;
}

/** A mod that shares an archive's name with it goes off as it comes on. */
export function planSwitchMod(state: FolderState, name: string, isOn: boolean): Plan {
  const mod = requireMod(state.mods, name);
  const sharesName = (other: InstalledMod): boolean =>
    other.files.some(
      (file) => isTopArchive(file.path) && mod.files.some(({ path }) => isNamedAs(file, baseName(path))),
    );
  const going = isOn ? state.mods.filter((other) => other !== mod && sharesName(other)) : [mod];
  const on = new Set(
    state.mods.flatMap((each) =>
      going.includes(each) ? [] : each.files.filter(({ path }) => each === mod || isTopArchive(path)),
    ),
  );
  const plan = arrange(new Plan(state, "apply", `Switch ${mod.name} ${isOn ? "on" : "off"}`), on);
  plan.bringBackBaseArchives();
  return plan;
}

/** Each record's file, among a mod's own and the kept ones. Undefined where one has been deleted. */
export async function findRecordedFiles(
  records: readonly FileRecord[],
  mod: InstalledMod,
  state: FolderState,
  work: Work,
): Promise<Required<NewArchive>[] | undefined> {
  const free = new Set([...mod.files, ...keptFiles(state)]);
  const archives: Required<NewArchive>[] = [];
  for (const record of records) {
    let found: InputFile | undefined;
    for (const file of free)
      if (
        !found &&
        file.size === record.size &&
        isFileOf(record, file, new Map([[file, await state.hashOf(file, work)]]))
      )
        found = file;
    if (!found) return undefined;
    free.delete(found);
    archives.push({ name: record.name, source: found.source, file: found });
  }
  return archives;
}

/** Those whose files are all still kept, the latest first. */
export async function otherVersionsOf(
  mod: InstalledMod,
  state: FolderState,
  work: Work,
): Promise<OtherVersion[]> {
  const dated = state.steps.flatMap((step) =>
    versionsIn([step]).map((version) => ({ version, date: step.date })),
  );
  const seen = mod.version ? [mod.version] : [];
  const found: OtherVersion[] = [];
  for (const [index, { version, date }] of mod.version ? dated.entries() : []) {
    if (version.mod !== mod.version?.mod || seen.some(({ files }) => hasSameFiles(files, version.files)))
      continue;
    seen.push(version);
    const archives = await findRecordedFiles(version.files, mod, state, work);
    if (archives)
      found.unshift({
        index,
        date,
        archives,
        bytes: sumOf(archives, ({ file }) => (mod.files.includes(file) ? 0 : file.size)),
      });
  }
  return found;
}

export async function planRestore(
  state: FolderState,
  name: string,
  index: number,
  work: Work,
): Promise<Plan> {
  const mod = requireMod(state.mods, name);
  const { archives } = (await otherVersionsOf(mod, state, work)).find((each) => each.index === index) ?? {};
  if (!archives) throw new HpiError("not-found", `That version of ${mod.name} is no longer kept.`);
  return planInstall(
    state,
    [{ defaultName: mod.name, archives, replaces: mod, deed: "back to an earlier version" }],
    work,
  );
}
