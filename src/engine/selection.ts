// A selection is the clicks that made it, each with the filter that was on at the time. So it is a few bytes
// however many files it holds, and no later search changes it.
import { compareText, foldCase } from "../bytes/letter-case.ts";
import type { Work } from "../formats/hapi/runner.ts";
import { cacheStore } from "../jobs/result-cache.ts";
import { filesUnder } from "../layering/key-order.ts";
import { filesOf, type MergedFile } from "../layering/merged-files.ts";
import type { MountedGame } from "../layering/mount-game.ts";
import type { Source } from "../layering/source.ts";
import { isFolderId, keyOfId, type TreeId } from "../layering/tree-ids.ts";
import { filterFiles, type FileFilter } from "./file-filter.ts";
import type { CopyRef, Workspace } from "./workspace.ts";

export interface SelectionStep {
  /** Tells it from every other step. */
  serial: number;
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

interface Resolved {
  game: MountedGame;
  /** By serial. Kept, so that a step stands for the same copies after the mount order has changed. */
  steps: Map<number, Selected>;
  signature: string;
  all: Selected;
}

const lastResolved = cacheStore(() => new WeakMap<Workspace, Resolved>());

export async function selectedFiles(
  workspace: Workspace,
  steps: readonly SelectionStep[],
  work: Work,
): Promise<Selected> {
  // One file is the copy on screen, which follows an edit or a switch.
  const [first] = steps;
  if (steps.length === 1 && first.ids.length === 1 && !isFolderId(first.ids[0]))
    return filesOfStep(workspace, first, work);

  const { game } = workspace;
  const last = lastResolved(work).get(workspace);
  const signature = steps.map(({ serial }) => serial).join();
  if (last?.game === game && last.signature === signature) return last.all;

  const resolved = new Map<number, Selected>();
  for (const step of steps) {
    const known = last?.steps.get(step.serial);
    const kept = known && (last?.game === game ? known : stillOpen(workspace, known));
    resolved.set(step.serial, kept ?? (await filesOfStep(workspace, step, work)));
  }
  const all = combine(
    steps.map(({ serial, toggles }) => ({ files: resolved.get(serial) as Selected, toggles })),
  );
  lastResolved(work).set(workspace, { game, steps: resolved, signature, all });
  return all;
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
  // One folder holds no file twice, and flatMap is slow on 50,000 of them.
  if (ids.length === 1) return filesUnder(matches, keyOfId(ids[0]));
  const all = ids.flatMap((id) =>
    isFolderId(id) ? filesUnder(matches, keyOfId(id)) : (files.byKey.get(keyOfId(id)) ?? []),
  );
  return inKeyOrder(new Set(all));
}

/** A path that is selected already keeps the copy that it was picked with. */
function combine(steps: { files: Selected; toggles?: boolean }[]): Selected {
  if (steps.length === 1) return steps[0].files;
  const selected = new Map<string, MergedFile>();
  for (const { files, toggles } of steps) {
    const takesOut = toggles && files.every(({ key }) => selected.has(key));
    for (const file of files) {
      if (takesOut) selected.delete(file.key);
      else if (!selected.has(file.key)) selected.set(file.key, file);
    }
  }
  return inKeyOrder(selected.values());
}

function inKeyOrder(files: Iterable<MergedFile>): Selected {
  return [...files].sort((a, b) => compareText(a.key, b.key));
}

/** The same copies after a change to what is open, less those that have gone. */
function stillOpen(workspace: Workspace, files: Selected): Selected {
  const sources = new Map<string, Source>(workspace.allSources.map((source) => [source.id, source]));
  return files.flatMap((file) => {
    const [{ source: old }] = file.copies;
    const source = sources.get(old.id);
    return source === old ? file : ((source && filesOf(source).byKey.get(file.key)) ?? []);
  });
}
