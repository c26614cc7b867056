// What a mod puts in a game folder. Checking and installing both ask here, so they name and judge the same files.
import { foldCase } from "../../bytes/letter-case.ts";
import { isZipLike } from "../../bytes/other-formats.ts";
import { withoutExtension } from "../../bytes/paths.ts";
import { isExtra, isSystemCopy } from "../../export/extras.ts";
import { safeName } from "../../export/safe-paths.ts";
import { nameForLooseFiles } from "../../layering/archive-names.ts";
import { isInGameFolder, looksLikeDefinitionFile } from "../../layering/game-names.ts";
import { winningDate } from "../../layering/kingdoms-rules.ts";
import { mountGame, withArchive, type MountedGame } from "../../layering/mount-game.ts";
import type { InputFile } from "../../layering/open-sources.ts";
import { versionFor } from "../../layering/skip-reasons.ts";
import { looseSource } from "../../layering/sort-order.ts";
import {
  entriesOf,
  hasArchiveExtension,
  plannedArchive,
  type Copy,
  type Source,
} from "../../layering/source.ts";
import { isTopArchive } from "../../manager/folder-paths.ts";

export interface ModFiles {
  title: string;
  inputs: readonly InputFile[];
  /** The paths that a command was given, for advice that names them. */
  typed?: { game: string; mod: string };
}

export interface LooseFiles {
  /** The archive that they go into, under a name that wins their paths. */
  name: string;
  /** Those that the game reads. They may be none. */
  copies: Copy[];
  leftOut: string[];
  /** A sentence for each file that is dropped because another has its path but for letter case. */
  twins: string[];
}

export function archivesOfMod({ inputs }: Pick<ModFiles, "inputs">): InputFile[] {
  return inputs.filter(({ path }) => isTopArchive(path));
}

/** The game with these archives in its folder, each in place of any of its name. */
export function withModArchives(
  game: MountedGame,
  archives: readonly Source[],
  settings = game.settings,
): MountedGame {
  return mountGame([...withoutNamesakes(game.sources, archives), ...archives], settings);
}

export function withoutNamesakes(sources: readonly Source[], archives: readonly Source[]): Source[] {
  const names = new Set(archives.map(({ name }) => foldCase(name)));
  return sources.filter(({ onDisc, name }) => onDisc === true || !names.has(foldCase(name)));
}

/** `game` has the mod's archives in it already. */
export function looseFilesOfMod({ title, inputs }: ModFiles, game: MountedGame): LooseFiles {
  const rest = entriesOf(looseSource(inputs.filter(({ path }) => !isTopArchive(path)))).filter(
    (copy) => !isSystemCopy(copy),
  );
  const isData = (copy: Copy): boolean => {
    const { path } = copy.file;
    const isRead = isInGameFolder(path, game.profile) || looksLikeDefinitionFile(path);
    return isRead && !isExtra(copy) && !hasArchiveExtension(path);
  };
  // Of two that differ only in case, the game finds the one that is listed last.
  const found = new Map(rest.filter(isData).map((copy) => [foldCase(copy.file.path), copy]));
  const kept = ({ file }: Copy): Copy => found.get(foldCase(file.path)) as Copy;
  const data = rest.filter((copy) => isData(copy) && kept(copy) === copy);
  const stem = isZipLike(title) ? withoutExtension(title) : title;
  const name = nameForLooseFiles(
    game,
    withoutExtension(safeName(`${stem}${archivesOfMod({ inputs }).length > 0 ? "-loose" : ""}.ufo`)),
    data.map(({ file }) => file.path),
  );
  // In Kingdoms they need dates that win. The archive that they replace is no rival, or each install would differ.
  const rivals = withArchive(game, plannedArchive("replaced", name, 2, []));
  return {
    name,
    copies: data.map(({ file, ...copy }) => ({
      ...copy,
      file: { ...file, date: Math.max(file.date ?? 0, winningDate(rivals, file.path)) },
    })),
    twins: rest
      .filter((copy) => isData(copy) && kept(copy) !== copy)
      .map(
        (copy) =>
          `${copy.file.path} is dropped, because ${kept(copy).file.path} has the same name but for letter case.`,
      ),
    // An archive in a subfolder is a part that was not chosen, and is told of as that.
    leftOut: rest
      .filter((copy) => !isData(copy) && !hasArchiveExtension(copy.file.path))
      .map(({ file }) => file.path),
  };
}

export function idOfLooseFiles({ title }: Pick<ModFiles, "title">): string {
  return `packed:${title}`;
}

/** Stands for the archive that Install would make of them. */
export function asPacked(mod: ModFiles, { name, copies }: LooseFiles, { profile }: MountedGame): Source {
  const files = copies.map(({ file }) => file);
  return {
    ...plannedArchive(idOfLooseFiles(mod), name, versionFor(profile), files),
    kind: "archive",
    isModSource: true,
  };
}
