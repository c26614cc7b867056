import { foldCase } from "../bytes/letter-case.ts";
import { folderOf } from "../bytes/paths.ts";
import { groupBy } from "../collections/collections.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import type { LoadedGame } from "../game/loaded-game.ts";
import { isGameFolder } from "../layering/game-names.ts";
import { hasBaseName } from "../layering/mount-game.ts";
import { isRevisionOf, KINGDOMS, PROFILES, STOCK, type Profile } from "../layering/profiles.ts";
import { isMapArchive, refusalOfName } from "../layering/skip-reasons.ts";
import type { Copy } from "../layering/source.ts";
import { countOf, listOf } from "../wording/format.ts";

/** What could surprise someone who installs an archive of these files. */
export function exportWarnings(
  copies: readonly Copy[],
  format: "v1" | "v2",
  { game, isStock }: Pick<LoadedGame, "game" | "isStock">,
): string[] {
  const { profile } = game;
  const warnings: string[] = [];
  // A main archive with a fault has been altered, yet most of it is still Cavedog's.
  const main = game.sources.find(
    (source) => foldCase(source.name) === "totala1.hpi" && hasBaseName(game, source),
  );
  const fromBase = copies.filter(({ source }) => source === main || isStock(source));
  if (fromBase.length > 0) {
    const names = listOf([...new Set(fromBase.map(({ source }) => source.name))]);
    warnings.push(
      `It holds ${countOf(fromBase.length, "file")} of the base game, from ${names}. They can hide other mods' files, and are not yours to share.`,
    );
  }
  const isKingdoms =
    copies.some(({ source }) => source.inspection?.version === 2) || profile.game === "kingdoms";
  if (format === "v1" && isKingdoms) {
    warnings.push("This turns Kingdoms content into version 1, which Kingdoms does not mount.");
  }
  const files = copies.map((copy) => copy.file);
  return [...warnings, ...packingWarnings(files, format, profile)];
}

/** A draft outlasts its folder and a what-if is easily forgotten, so neither may shape an export unsaid. */
export function whatIfWarnings(copies: readonly Copy[], whatIfs: readonly string[]): string[] {
  const warnings: string[] = [];
  const drafted = copies.filter(({ source }) => source.kind === "draft");
  if (drafted.length > 0) {
    warnings.push(
      `It holds ${countOf(drafted.length, "file")} of the draft ${drafted[0].source.name}. To export without the draft, switch the draft off in Archives.`,
    );
  }
  if (whatIfs.length > 0) {
    warnings.push(`All this follows your what-if changes, not the folder on disk: ${listOf(whatIfs)}.`);
  }
  return warnings;
}

/** The warnings that hold wherever the files came from. */
export function packingWarnings(
  files: readonly GameFile[],
  format: "v1" | "v2",
  profile?: Profile,
): string[] {
  const warnings: string[] = [];
  const byKey = groupBy(files, (file) => foldCase(file.path));
  const folders = new Set([...byKey.keys()].map(folderOf));
  for (const folder of folders) if (folder) folders.add(folderOf(folder.slice(0, -1)));

  if (files.length > 0 && ![...folders].some((folder) => isGameFolder(folder.slice(0, -1), profile))) {
    warnings.push("It has no folder that the game reads, such as units or maps, at its root.");
  }
  const readOfTwins = [...byKey.values()]
    .filter((same) => same.length > 1)
    .map((same) => same[same.length - 1].path);
  if (readOfTwins.length > 0) {
    warnings.push(
      `Some file names differ only in letter case. All are stored, and the game will read ${listOf(readOfTwins)}.`,
    );
  }
  const clashes = [...byKey].filter(([key]) => folders.has(`${key}/`)).map(([, [file]]) => file.path);
  if (clashes.length > 0) {
    warnings.push(
      `A file and a folder share the name ${listOf(clashes)}. The game will find only the one stored last.`,
    );
  }
  if (format === "v2") {
    warnings.push(
      "Only Cavedog could sign version 2 archives. Kingdoms needs its -disablecavedogverification switch for this one.",
    );
  }
  return warnings;
}

/** Where its game would not mount an archive because of its name. */
export function nameWarnings(name: string, format: "v1" | "v2", profile = STOCK): string[] {
  // Without a program to say otherwise, a known mod's .gp3 is meant for that mod.
  const meant = (!profile.program && PROFILES.find((each) => isRevisionOf(each, name))) || profile;
  const refusal =
    format === "v1"
      ? refusalOfName(name, meant.game === "ta" ? meant : STOCK)
      : !isMapArchive(name, KINGDOMS) && refusalOfName(name, KINGDOMS);
  return refusal ? [`The game would not mount it under this name: ${refusal.detail}.`] : [];
}
