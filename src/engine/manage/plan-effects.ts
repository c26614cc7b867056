// What the game would load otherwise once a plan is made.
import { foldCase } from "../../bytes/letter-case.ts";
import { checkGame } from "../../check/check-game.ts";
import { realLosses } from "../../check/real-losses.ts";
import { findIdentical } from "../../formats/hapi/compare-files.ts";
import { changedInGame, changedPaths, describeDefinitionChange } from "../../game/changes.ts";
import { loadGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import type { MountedGame } from "../../layering/mount-game.ts";
import { inputId } from "../../layering/open-sources.ts";
import type { Copy } from "../../layering/source.ts";
import type { Plan } from "../../manager/plan.ts";
import { describeAdded, type AddedFindings } from "../check/added-findings.ts";
import { capList, type CappedList } from "../views.ts";
import type { GameFolder, Workspace } from "../workspace.ts";

export interface ChangeEffects {
  /** A line for each path that another source loses. */
  overrides: CappedList<string>;
  /** A line for each file of an installed archive that the game would not use. */
  losses: CappedList<string>;
  /** Counts of paths. */
  added: number;
  gone: number;
  /** A sentence for each unit, weapon or feature that would come from another file. */
  definitions: CappedList<string>;
  findings: AddedFindings;
}

async function gamesAround(
  workspace: Workspace,
  { files, disc }: GameFolder,
  { moves, newFiles }: Plan,
  { job }: Work,
): Promise<MountedGame[]> {
  const targets = new Map(moves.map(({ from, to }) => [from, to]));
  const moved = [...files, ...newFiles].map((file) => {
    const path = targets.get(file.path);
    return path === undefined ? file : { ...file, path };
  });
  return [await workspace.gameOf([...files, ...disc], job), await workspace.gameOf([...moved, ...disc], job)];
}

/** The files of the archives that are installed which another source would hide, unless that has the same bytes. */
async function lossesOf(
  { kind, moves }: Plan,
  { files }: MountedGame,
  work: Work,
): Promise<CappedList<string>> {
  const installed = new Set(kind === "install" ? moves.map(({ to }) => inputId({ path: to })) : []);
  const hidden = files.contested.flatMap(({ copies }) =>
    copies.slice(1).filter(({ source, twin }) => twin === 0 && installed.has(source.id)),
  );
  const lineOf = ({ file, source }: Copy): string => {
    const winner = (files.winner(file.path) as Copy).source;
    return `${file.path} of ${source.name} loses to ${winner.kind === "loose" ? "the loose file" : winner.name}`;
  };
  return capList(await realLosses(files.inListingOrder(hidden), files, work), lineOf, 200);
}

export async function effectsOf(
  workspace: Workspace,
  folder: GameFolder,
  plan: Plan,
  work: Work,
): Promise<ChangeEffects> {
  const [before, after] = await gamesAround(workspace, folder, plan, work);
  const findings = describeAdded(await checkGame(before, work), await checkGame(after, work));
  const paths = changedPaths(before.files, after.files);
  const definitions = changedInGame(await loadGame(before, work), await loadGame(after, work)).filter(
    (change) =>
      change.before &&
      change.after &&
      foldCase(change.before.copy.file.path) !== foldCase(change.after.copy.file.path),
  );
  // A renamed archive reads the bytes that it did.
  const bytesOf = ({ file }: Copy): unknown => file.archive?.source ?? file;
  const replaced = paths.flatMap(({ path, before, after }) =>
    before && after && bytesOf(before) !== bytesOf(after) ? { path, before, after } : [],
  );
  // A new build of an archive has most of the old one's files.
  const unchanged = await findIdentical(
    replaced.filter(({ before, after }) => before.source.name === after.source.name),
    ({ before, after }) => [before.file, after.file],
    work,
  );
  const overrides = replaced
    .filter((each) => !unchanged.has(each))
    .map(
      ({ path, before, after }) =>
        `${path}: ${after.source.name}, in place of ${before.source.name === after.source.name ? "the old one" : before.source.name}`,
    );
  return {
    overrides: capList(overrides, (line) => line, 200),
    losses: await lossesOf(plan, after, work),
    added: paths.filter((path) => !path.before).length,
    gone: paths.filter((path) => !path.after).length,
    definitions: capList(definitions, describeDefinitionChange, 200),
    findings,
  };
}
