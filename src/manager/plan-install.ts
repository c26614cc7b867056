import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import type { ByteSource } from "../bytes/source.ts";
import { isBaseArchiveName } from "../layering/game-names.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { listOf } from "../wording/format.ts";
import { isTopArchive } from "./folder-paths.ts";
import type { FolderState } from "./folder-state.ts";
import { requireArchiveName } from "./plan-switches.ts";
import { Plan } from "./plan.ts";

export interface NewArchive {
  name: string;
  source: ByteSource;
  /** The path of the archive that it is a repaired copy of. */
  repairs?: string;
}

export function planInstall(state: FolderState, archives: readonly NewArchive[]): Plan {
  const plan = new Plan(state, "install", `Install ${listOf(archives.map(({ name }) => name))}`);
  const seen = new Set<string>();
  for (const { name, source, repairs } of archives) {
    requireArchiveName(name);
    if (seen.has(foldCase(name)))
      throw new HpiError("bad-name", `Two of the archives to install are named ${name}.`);
    seen.add(foldCase(name));
    for (const old of plan.filesAt(name).filter(({ path }) => isTopArchive(path))) {
      // A mod that ships as rev31.gp3 is an alternative to the game's own, so that stays at hand, as does a set's.
      const isBase = isBaseArchiveName(name, "ta") || isBaseArchiveName(name, "kingdoms");
      const isAlternative = old.path !== repairs && (isBase || isInSet(state, old));
      plan.move(old, isAlternative ? plan.freeOffPath(old.path) : plan.freeKeptPath(old.path));
    }
    plan.add(name, source);
  }
  return plan;
}

function isInSet({ sets }: FolderState, { path, size, date }: InputFile): boolean {
  return sets.some(({ archives }) =>
    archives.some(
      (each) => foldCase(each.name) === foldCase(path) && each.size === size && each.date === date,
    ),
  );
}
