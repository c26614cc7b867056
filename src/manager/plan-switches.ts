// Plans that switch archives on and off: what-ifs made real.
import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { baseName } from "../bytes/paths.ts";
import { groupBy } from "../collections/collections.ts";
import { safeName } from "../export/safe-paths.ts";
import { isSwitchedOn, type WhatIfs } from "../layering/what-ifs.ts";
import { inputId, type InputFile } from "../layering/open-sources.ts";
import { countOf } from "../wording/format.ts";
import { isMovablePath, isTopArchive } from "./folder-paths.ts";
import type { FolderState } from "./folder-state.ts";
import { describeMove, Plan } from "./plan.ts";

export function requireArchiveName(name: string): void {
  if (isTopArchive(name) && isMovablePath(name) && safeName(name) === name) return;
  throw new HpiError(
    "bad-name",
    `"${name}" cannot be an archive's name in the game folder: it needs to end in .ufo, .hpi, .ccx or .gp3, and to have none of < > : " / \\ | ? *`,
  );
}

export function arrange(plan: Plan, on: ReadonlySet<InputFile>, names = new Map<InputFile, string>()): Plan {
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
