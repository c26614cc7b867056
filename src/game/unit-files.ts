// Everything that a unit asks the game for, followed through its weapons, wrecks, sounds and models.
import { foldCase } from "../bytes/letter-case.ts";
import type { Work } from "../formats/hapi/runner.ts";
import { cached } from "../jobs/result-cache.ts";
import { isBaseArchive } from "../layering/game-names.ts";
import { mountGame, type MountedGame } from "../layering/mount-game.ts";
import type { Copy } from "../layering/source.ts";
import { menuPageAt } from "./build-menus.ts";
import type { Definition } from "./definitions.ts";
import { readInstall, type Install } from "./install.ts";
import { usagesOfDefinition, usagesOfTarget, usersOf } from "./reference-graph.ts";
import { nameOfTarget, targetKey, type Role } from "./references.ts";
import { findTarget } from "./target-finder.ts";

export interface UnitDependency {
  role: Role | "build menu";
  name: string;
  /** Absent where the open files lack it. */
  copy?: Copy;
  /** Whether an archive of the unit's own has to bring it. */
  isNeeded: boolean;
}

/** What the base game's archives make by themselves. */
const baseGameOf = cached(({ files, profile, settings }: MountedGame) =>
  mountGame(
    files.sources.filter((source) => isBaseArchive(source, profile)),
    { ...settings, profile },
  ),
);

export async function dependenciesOf(
  install: Install,
  unit: Definition,
  work: Work,
): Promise<UnitDependency[]> {
  const { game, isStock } = install;
  const base = await readInstall(baseGameOf(game, work), work);
  const found = new Map<string, UnitDependency>();
  function addOwnFile(role: UnitDependency["role"], copy: Copy): void {
    const { path } = copy.file;
    found.set(targetKey({ kind: "file", path }), { role, name: path, copy, isNeeded: !isStock(copy.source) });
  }

  addOwnFile("unit file", unit.copy);
  const own = (await usagesOfDefinition(install, unit, work)).filter(({ role }) => role !== "unit file");
  const weaponFiles = new Map(install.definitions.listed.map(({ copy, definitions }) => [copy, definitions]));
  // It grows as it is walked.
  const waiting = new Set(own);
  for (const usage of waiting) {
    const { role, target } = usage;
    if (found.has(targetKey(target))) continue;
    await work.job.pause();
    const copy = (await findTarget(target, install, work))?.copy;
    // A mod's version of the unit's own file is part of the unit. Its version of a shared one is not.
    const isOwn = target.kind === "file" && own.includes(usage);
    const isNeeded =
      copy !== undefined && !isStock(copy.source) && (isOwn || !(await findTarget(target, base, work)));
    found.set(targetKey(target), { role, name: nameOfTarget(target), copy, isNeeded });
    // The base game has all that its own things need.
    if (!isNeeded) continue;

    for (const next of await usagesOfTarget(install, target, work)) waiting.add(next);
    if (target.kind !== "weapon") continue;
    // The game loads every weapon of a file, and exits if the model of any is missing.
    for (const weapon of weaponFiles.get(copy) ?? [])
      for (const next of await usagesOfDefinition(install, weapon, work)) waiting.add(next);
    weaponFiles.delete(copy);
  }

  const name = foldCase(unit.name);
  const isMenuArt = (key: string): boolean =>
    key === `anims/${name}_gadget.gaf` ||
    key.replace(/\d\.gaf$/, "") === `anims/${name}` ||
    foldCase(menuPageAt(key, install)?.builder ?? "") === name;
  const downloads = (await usersOf(install, { kind: "unit", name }, work)).filter(
    ({ role }) => role === "unit",
  );
  for (const copy of [
    ...downloads.map((usage) => usage.copy),
    ...game.files.listing(({ key }) => isMenuArt(key)),
  ])
    addOwnFile("build menu", copy);
  return [...found.values()];
}
