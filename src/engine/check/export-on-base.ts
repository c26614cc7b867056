import { isSameName } from "../../bytes/letter-case.ts";
import { folderOf } from "../../bytes/paths.ts";
import { checkGame } from "../../check/check-game.ts";
import { getOrCreate } from "../../collections/collections.ts";
import { baseGameOf, isOwnGame, plainGameOf } from "../../game/base-game.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import { allUsages, usagesOfTarget, type Usage } from "../../game/reference-graph.ts";
import { nameOfTarget } from "../../game/references.ts";
import { findTarget } from "../../game/target-finder.ts";
import type { Work } from "../../jobs/work.ts";
import { withArchive } from "../../layering/mount-game.ts";
import { STOCK, type Profile } from "../../layering/profiles.ts";
import { labelOfSource, type Source } from "../../layering/source.ts";
import { listOf } from "../../wording/format.ts";
import { describeAdded, type AddedFindings } from "./added-findings.ts";

/** What an export does for a player who has only the base game. */
export interface OnBaseGame extends AddedFindings {
  /** A sentence for each open mod that has something that the export needs. */
  needs: string[];
}

/** Undefined where the base game is not open, or is all that is open. */
export async function checkOnBaseGame(
  open: LoadedGame,
  archive: Source,
  work: Work,
): Promise<OnBaseGame | undefined> {
  const hasUnitsFor = ({ folders }: Profile): boolean =>
    archive.files.some(({ path }) => isSameName(folderOf(path), `${folders.units}/`));
  const isForPlainGame =
    isOwnGame(open.game.profile) && hasUnitsFor(STOCK) && !hasUnitsFor(open.game.profile);
  const base = await (isForPlainGame ? plainGameOf : baseGameOf)(open, work);
  const isExtra = (source: Source): boolean =>
    source.files.length > 0 && !base.game.files.sources.includes(source);
  if (!base.hasBaseGame || !open.game.files.sources.some(isExtra)) return undefined;
  const after = await checkGame(withArchive(base.game, archive), work);
  const { loaded } = after;

  const needed = new Map<Source, Set<string>>();
  // It grows as it is walked.
  const waiting = new Map<string, Usage>();
  for (const { usages } of await allUsages(loaded, work))
    for (const usage of usages) if (usage.copy.source.id === archive.id) waiting.set(usage.key, usage);
  for (const { target } of waiting.values()) {
    const found = await findTarget(target, loaded, work);
    const other = found ? undefined : await findTarget(target, open, work);
    if (other) getOrCreate(needed, other.copy.source, () => new Set<string>()).add(nameOfTarget(target));
    if (found?.copy.source.id !== archive.id) continue;
    for (const usage of await usagesOfTarget(loaded, target, work)) waiting.set(usage.key, usage);
  }
  const needs = [...needed].map(
    ([source, names]) => `It needs ${labelOfSource(source)}, for ${listOf([...names], 5)}.`,
  );
  return { ...describeAdded(await checkGame(base.game, work), after), needs };
}
