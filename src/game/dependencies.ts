// Everything that a unit or a map asks the game for, followed through its weapons, wrecks, sounds and models.
import { sectionContents } from "../formats/tdf/tdf-document.ts";
import { cachedAsync } from "../jobs/result-cache.ts";
import type { Work } from "../jobs/work.ts";
import { mountGame } from "../layering/mount-game.ts";
import type { Copy } from "../layering/source.ts";
import { effectiveDefinition, loadGame, type LoadedGame } from "./loaded-game.ts";
import { usagesOfTarget, type Usage } from "./reference-graph.ts";
import { targetKey, type Role, type Target } from "./references.ts";
import { findTarget } from "./target-finder.ts";

export interface Dependency {
  role: Role;
  target: Target;
  /** Absent where the open files lack it. */
  copy?: Copy;
  /** Whether an archive has to bring it, to work with the base game alone. */
  isNeeded: boolean;
}

/** What the base game's archives make by themselves. */
export const baseGameOf = cachedAsync(
  ({ game: { files, profile, settings }, isStock }: LoadedGame, work: Work) =>
    loadGame(mountGame(files.sources.filter(isStock), { ...settings, profile }), work),
);

/** Whether the two have other values for a weapon or a feature. A weapon's ID is none of its values. */
function differs(target: Target, games: LoadedGame[]): boolean {
  if (target.kind !== "weapon" && target.kind !== "feature") return false;
  const [a, b] = games.map((loaded) => {
    const section = effectiveDefinition(loaded, target.kind, target.name)?.section;
    return section && sectionContents(section, ["id"]);
  });
  return a !== b;
}

/** They are to work with the base game, or `into` another install, which must then get their own values too. */
export async function dependenciesOf(
  loaded: LoadedGame,
  own: readonly Usage[],
  work: Work,
  into?: LoadedGame,
): Promise<Dependency[]> {
  const base = into ?? (await baseGameOf(loaded, work));
  const found = new Map<string, Dependency>();
  const ownUsages = new Set(own);
  // It grows as it is walked.
  const waiting = new Set(own);
  for (const usage of waiting) {
    const { role, target } = usage;
    if (found.has(targetKey(target))) continue;
    await work.job.pause();
    const copy = (await findTarget(target, loaded, work))?.copy;
    // A mod's version of the owner's own file is part of it. Its version of a shared one is not.
    const isOwn = target.kind === "file" && role !== "AI profile" && ownUsages.has(usage);
    const isNeeded =
      copy !== undefined &&
      !loaded.isStock(copy.source) &&
      (isOwn ||
        !(await findTarget(target, base, work)) ||
        (into !== undefined && differs(target, [loaded, into])));
    if (!copy && into && (await findTarget(target, into, work))) continue;
    found.set(targetKey(target), { role, target, copy, isNeeded });
    // The base game has all that its own things need. A sound category can only be added to its table.
    if (!isNeeded || (target.kind === "sound-category" && !base.tables.has("sound.tdf"))) continue;
    for (const next of await usagesOfTarget(loaded, target, work)) waiting.add(next);
  }
  return [...found.values()];
}
