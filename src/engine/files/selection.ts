// A selection is the clicks that made it, each with the filter that was on at the time. So it is a few bytes
// however many files it holds, and no later search changes it. It stands for the files as they are mounted now,
// which is what the screen lists.
import { foldCase } from "../../bytes/letter-case.ts";
import type { Work } from "../../jobs/work.ts";
import { filesUnder, inKeyOrder } from "../../layering/key-order.ts";
import { filesOf, type MergedFile } from "../../layering/merged-files.ts";
import { isFolderId, keyOfId, type TreeId } from "../../layering/tree-ids.ts";
import { filterFiles, type FileFilter } from "./file-filter.ts";
import { unmountedFiles } from "./unmounted-files.ts";
import type { CopyRef, Workspace } from "../workspace.ts";

export interface SelectionStep {
  /** A folder stands for those of its files that pass the filter. */
  ids: TreeId[];
  filter: FileFilter;
  /** It takes its files out where all of them are selected, as Ctrl does. */
  toggles?: boolean;
  /** For one file: the copy that was on screen. */
  copy?: CopyRef;
}

/** In key order. Of each path, the selected copy is the first. */
type Selected = readonly MergedFile[];

export async function selectedFiles(
  workspace: Workspace,
  steps: readonly SelectionStep[],
  work: Work,
): Promise<Selected> {
  const [id, ...others] = steps.flatMap(({ ids }) => ids) as [TreeId?, ...TreeId[]];
  if (id && others.length === 0 && !isFolderId(id)) return previewedFile(workspace, steps[0], work);
  const selected = new Map<string, MergedFile>();
  for (const step of steps) {
    const files = await filesOfStep(workspace, step, work);
    const takesOut = step.toggles && files.every(({ key }) => selected.has(key));
    for (const file of files) {
      if (takesOut) selected.delete(file.key);
      // A path that is selected already keeps the copy that it was picked with.
      else if (!selected.has(file.key)) selected.set(file.key, file);
    }
  }
  return inKeyOrder(selected.values());
}

/** One file is the copy that is previewed, which may be the winner in its place, or lie in an archive that is off. */
async function previewedFile(workspace: Workspace, step: SelectionStep, work: Work): Promise<Selected> {
  const own = await filesOfStep(workspace, step, work);
  const [{ game }, key] = [workspace, keyOfId(step.ids[0])];
  const file = own.at(0) ?? game.files.byKey.get(key) ?? unmountedFiles(game, work).byKey.get(key);
  return file ? [file] : [];
}

async function filesOfStep(
  workspace: Workspace,
  { ids, filter, copy: ref }: SelectionStep,
  work: Work,
): Promise<Selected> {
  const copy = ref && workspace.findCopy(ref);
  if (copy) return [{ key: foldCase(copy.file.path), copies: [copy] }];

  const source = filter.source === undefined ? undefined : workspace.findSource(filter.source);
  const files = source ? filesOf(source) : workspace.game.files;
  if (!ids.some(isFolderId)) return inKeyOrder(ids.flatMap((id) => files.byKey.get(keyOfId(id)) ?? []));
  if (filter.source !== undefined && !source) return [];

  const { matches } = await filterFiles(workspace, filter, work);
  const all = ids.flatMap((id) =>
    isFolderId(id) ? filesUnder(matches, keyOfId(id)) : (files.byKey.get(keyOfId(id)) ?? []),
  );
  return inKeyOrder(new Set(all));
}
