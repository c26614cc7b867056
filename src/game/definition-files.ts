import { foldCase } from "../bytes/letter-case.ts";
import { extensionOf, folderOf } from "../bytes/paths.ts";
import { distinct, flatten } from "../collections/collections.ts";
import { filesUnder } from "../layering/key-order.ts";
import type { MergedFile, MergedFiles } from "../layering/merged-files.ts";
import type { MountedGame } from "../layering/mount-game.ts";
import { STOCK, type Profile } from "../layering/profiles.ts";
import type { Copy } from "../layering/source.ts";

export const DEFINITION_KINDS = ["unit", "weapon", "feature"] as const;
export type DefinitionKind = (typeof DEFINITION_KINDS)[number];

const CRUSADES_FOLDER = "unitscb/";
const EXTENSIONS = { unit: "fbi", weapon: "tdf", feature: "tdf" };

export function definitionKey(kind: DefinitionKind, name: string): string {
  return foldCase(`${kind}:${name}`);
}

function homeOf(kind: DefinitionKind, { folders }: Profile): string {
  return `${foldCase({ unit: folders.units, weapon: folders.weapons, feature: "features" }[kind])}/`;
}

function kindWhere(
  path: string,
  isHome: (folder: string, kind: DefinitionKind) => boolean,
): DefinitionKind | undefined {
  const extension = extensionOf(path);
  return DEFINITION_KINDS.find(
    (kind) => EXTENSIONS[kind] === extension && isHome(foldCase(folderOf(path)), kind),
  );
}

/** Kingdoms has a second set of units, for its Crusades balance. */
export function isCrusadesFile(path: string, { game }: Profile): boolean {
  return (
    game === "kingdoms" &&
    foldCase(folderOf(path)) === CRUSADES_FOLDER &&
    extensionOf(path) === EXTENSIONS.unit
  );
}

/** What the game reads from a file at this path. Only features may lie in subfolders. */
export function definitionKindOf(path: string, profile: Profile): DefinitionKind | undefined {
  if (isCrusadesFile(path, profile)) return "unit";
  return kindWhere(path, (folder, kind) =>
    kind === "feature" ? folder.startsWith(homeOf(kind, profile)) : folder === homeOf(kind, profile),
  );
}

/** The same, but also for files that the game never lists: in a subfolder, or in a stock folder that a mod has renamed. */
export function intendedKindOf(path: string, profile: Profile): DefinitionKind | undefined {
  if (isCrusadesFile(path, profile)) return "unit";
  return kindWhere(path, (folder, kind) =>
    [profile, STOCK].some((each) => folder.startsWith(homeOf(kind, each))),
  );
}

/** The files that `intendedKindOf` may find a kind for. */
export function filesInDefinitionFolders(files: MergedFiles, profile: Profile): MergedFile[] {
  const homes = distinct([
    CRUSADES_FOLDER,
    ...[profile, STOCK].flatMap((each) => DEFINITION_KINDS.map((kind) => homeOf(kind, each))),
  ]);
  const outermost = homes.filter((home) => !homes.some((other) => other !== home && home.startsWith(other)));
  return flatten(outermost.map((home) => filesUnder(files.sorted, home)));
}

export function whyUnlisted(kind: DefinitionKind, profile: Profile): string {
  return `the game never lists its file: it reads only ${homeOf(kind, profile)}*.${EXTENSIONS[kind]}`;
}

/** Total Annihilation loads unit and weapon files from archives only. */
export function isIgnoredLoose({ profile }: MountedGame, { source, file }: Copy): boolean {
  if (source.kind !== "loose" || profile.game !== "ta") return false;
  const kind = definitionKindOf(file.path, profile);
  return kind === "unit" || kind === "weapon";
}
