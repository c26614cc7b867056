import { foldCase } from "../../bytes/letter-case.ts";
import { changedInGame, changedPaths } from "../../game/changes.ts";
import { loadGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import { DRAFT_ID, type Copy } from "../../layering/source.ts";
import { compareOnce, knownComparison } from "../compare/comparisons.ts";
import { capList, viewOfCopy, type CappedList, type CopyView } from "../views.ts";
import { Workspace } from "../workspace.ts";
export interface WinnerChange {
  /** A path, or a definition's kind and name. */
  what: string;
  before?: CopyView;
  after?: CopyView;
}

export interface WinnerChanges {
  paths: CappedList<WinnerChange>;
  definitions: CappedList<WinnerChange>;
}

/** What the what-ifs and the draft change, against the folder as it is on disk. Or what the draft changes by itself. */
export async function winnerChanges(
  { gameOnDisk, gameWithoutDraft, game }: Workspace,
  { isOfDraft }: { isOfDraft?: boolean },
  work: Work,
): Promise<WinnerChanges> {
  const baseline = isOfDraft ? gameWithoutDraft : gameOnDisk;
  const paths = changedPaths(baseline.files, game.files);
  // A draft that takes an archive's place changes only those of its files that differ.
  const standIns = paths.flatMap(({ before, after }) =>
    before && after?.source.id === DRAFT_ID && foldCase(before.source.name) === foldCase(after.source.name)
      ? [[before.file, after.file] as const]
      : [],
  );
  await compareOnce(standIns, work);
  const unchanged = new Map(
    standIns.filter(([before, after]) => knownComparison(before, after, work) === "identical"),
  );
  const differs = (before?: Copy, after?: Copy): boolean =>
    !before || !after || unchanged.get(before.file) !== after.file;

  const definitions = changedInGame(await loadGame(baseline, work), await loadGame(game, work));
  const view = (what: string, before?: Copy, after?: Copy): WinnerChange => ({
    what,
    before: before && viewOfCopy(before),
    after: after && viewOfCopy(after),
  });
  return {
    paths: capList(
      paths.filter(({ before, after }) => differs(before, after)),
      ({ path, before, after }) => view(path, before, after),
    ),
    definitions: capList(
      definitions.filter(
        ({ before, after }) => differs(before?.copy, after?.copy) || before?.line !== after?.line,
      ),
      ({ kind, name, before, after }) => view(`${kind} ${name}`, before?.copy, after?.copy),
    ),
  };
}
