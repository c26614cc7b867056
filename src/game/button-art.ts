import { ignoringBadInput } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { baseName, withoutExtension } from "../bytes/paths.ts";
import type { GafListing } from "../formats/gaf/gaf.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import type { Work } from "../jobs/work.ts";
import { hasSlot, readBuildMenus, type Listing } from "./build-menus.ts";
import { gafListing } from "./gaf-files.ts";
import type { LoadedGame } from "./loaded-game.ts";
import { FIRST_MENU } from "./menu-pages.ts";
import { buttonArtOf } from "./references.ts";
import type { MergedFiles } from "../layering/merged-files.ts";

export interface FoundArt {
  file: GameFile;
  listing: GafListing;
}

/** In the first of these GAFs that has an entry of this name. */
export async function findArt(
  files: MergedFiles,
  paths: string[],
  name: string,
  work: Work,
): Promise<FoundArt | undefined> {
  for (const path of paths) {
    const file = files.winner(path)?.file;
    const listings = file && (await ignoringBadInput(() => gafListing(file, work)));
    const listing = listings?.find((each) => each.frameCount > 0 && foldCase(each.name) === foldCase(name));
    if (file && listing) return { file, listing };
  }
  return undefined;
}

/** Where the art of a menu page's gadgets lies. */
export function artOfPage(guiPath: string): string[] {
  return [`anims/${withoutExtension(baseName(guiPath))}.gaf`, "anims/commongui.gaf"];
}

/** A unit's own button, or else that on a builder's page. */
export async function findButtonArt(
  loaded: LoadedGame,
  unit: string,
  work: Work,
): Promise<FoundArt | undefined> {
  const { buttons } = await readBuildMenus(loaded, work);
  const pages = buttons
    .filter(({ name }) => foldCase(name) === foldCase(unit))
    .flatMap(({ copy }) => artOfPage(copy.file.path));
  return findArt(loaded.game.files, [buttonArtOf(unit).path, ...pages], unit, work);
}

/** Every GAF that a menu may take the unit's button from: its own, and those of the pages that it is on. */
export async function buttonArtPaths(loaded: LoadedGame, unit: string, work: Work): Promise<string[]> {
  const { files, profile } = loaded.game;
  const { buttons, downloads } = await readBuildMenus(loaded, work);
  const isThis = ({ name }: Listing): boolean => foldCase(name) === foldCase(unit);
  const entries = downloads.filter(hasSlot).filter(isThis);
  const pages = [
    ...buttons.filter(isThis).map(({ copy }) => copy.file.path),
    ...entries.map(({ builder, menu }) => `${profile.folders.guis}/${builder}${menu - FIRST_MENU + 1}.gui`),
  ];
  const paths = entries.length > 0 || files.find(buttonArtOf(unit).path) ? [buttonArtOf(unit).path] : [];
  for (const page of pages)
    paths.push(...[(await findArt(files, artOfPage(page), unit, work))?.file.path ?? []].flat());
  return [...new Map(paths.map((path) => [foldCase(path), path])).values()];
}
