import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { baseName } from "../bytes/paths.ts";
import type { ByteSource } from "../bytes/source.ts";
import { groupBy } from "../collections/collections.ts";
import { findIdentical } from "../formats/hapi/compare-files.ts";
import type { Work } from "../jobs/work.ts";
import { isBaseArchiveName } from "../layering/game-names.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { listOf } from "../wording/format.ts";
import { isTopArchive } from "./folder-paths.ts";
import type { FolderState } from "./folder-state.ts";
import { archivesOfSet, requireArchiveName } from "./plan-switches.ts";
import { Plan } from "./plan.ts";

export interface NewArchive {
  name: string;
  source: ByteSource;
  /** The path of the archive that it is a repaired copy of. */
  repairs?: string;
}

/** By name, for those that the folder has already byte for byte: the file that is on, or else one that is off. */
export async function findInstalled(
  state: FolderState,
  archives: readonly NewArchive[],
  work: Work,
): Promise<Map<string, InputFile>> {
  const off = state.archives.filter(({ path }) => !isTopArchive(path));
  const stored = groupBy(off, ({ path }) => foldCase(baseName(path)));
  const pairs = archives.flatMap(({ name, source }) =>
    [stored.get(foldCase(name)) ?? [], state.files.get(name) ?? []]
      .flat()
      .map((old) => ({ name, source, old })),
  );
  const identical = await findIdentical(
    pairs,
    ({ name, source, old }) => [old, { path: name, size: source.size, source }],
    work,
  );
  return new Map([...identical].map(({ name, old }) => [name, old]));
}

export function planInstall(
  state: FolderState,
  archives: readonly NewArchive[],
  installed: ReadonlyMap<string, InputFile> = new Map(),
): Plan {
  const plan = new Plan(state, "install", `Install ${listOf(archives.map(({ name }) => name))}`);
  const seen = new Set<string>();
  for (const { name, source, repairs } of archives) {
    requireArchiveName(name);
    if (seen.has(foldCase(name)))
      throw new HpiError("bad-name", `Two of the archives to install are named ${name}.`);
    seen.add(foldCase(name));
    const same = installed.get(name);
    if (same && isTopArchive(same.path)) {
      plan.warnings.push(`The folder already has an identical ${name}.`);
      continue;
    }
    for (const old of plan.filesAt(name).filter(({ path }) => isTopArchive(path))) {
      // A mod that ships as rev31.gp3 is an alternative to the game's own, so that stays at hand, as does a set's.
      const isBase = isBaseArchiveName(name);
      const sets = setsWith(state, old);
      const isAlternative = old.path !== repairs && (isBase || sets.length > 0);
      if (isAlternative && sets.length > 0)
        plan.warnings.push(
          `A switch to ${listOf(sets, 6, "or")} brings the old ${old.path} back. To have the new one in a mod set, save that set again.`,
        );
      plan.move(old, isAlternative ? plan.freeOffPath(old.path) : plan.freeKeptPath(old.path));
    }
    if (same) plan.move(same, name);
    else plan.add(name, source);
  }
  return plan;
}

/** The sets that were saved with this file, and not with an earlier one of its name. Copying a folder changes its dates. */
function setsWith(state: FolderState, file: InputFile): string[] {
  return state.sets
    .filter(
      (set) => set.archives.some(({ size }) => size === file.size) && archivesOfSet(state, set).on.has(file),
    )
    .map(({ name }) => name);
}
