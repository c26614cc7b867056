import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { baseName, cleanTypedPath, extensionOf, withoutExtension } from "../bytes/paths.ts";
import { groupBy, sumOf } from "../collections/collections.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { listOf } from "../wording/format.ts";
import type { Source } from "./source.ts";

export const FOLDER_ROLES = ["units", "weapons", "gamedata", "download", "guis", "unitpics"] as const;
export type FolderRole = (typeof FOLDER_ROLES)[number];

/** The names and limits that a game's program holds. Big mods patch them. */
export interface Profile {
  id: string;
  name: string;
  game: "ta" | "kingdoms";
  /** The one .gp3 that mounts, without its extension. */
  revision: string;
  folders: Record<FolderRole, string>;
  unitLimit: number;
  weaponLimit: number;
  /** Whether a unit's Version must be 3.1 or less. */
  checksUnitVersion: boolean;
}

const RAISED_LIMITS = { unitLimit: 16_000, weaponLimit: 16_000 };

/** `names` has one word for each of FOLDER_ROLES. */
function foldersOf(names: string): Profile["folders"] {
  const [units, weapons, gamedata, download, guis, unitpics] = names.split(" ");
  return { units, weapons, gamedata, download, guis, unitpics };
}

function mod(id: string, name: string, revision: string, folders: string): Profile {
  return {
    id,
    name,
    game: "ta",
    revision,
    folders: foldersOf(folders),
    ...RAISED_LIMITS,
    checksUnitVersion: false,
  };
}

export const STOCK: Profile = {
  id: "ta",
  name: "TA 3.1c",
  game: "ta",
  revision: "rev31",
  folders: foldersOf(FOLDER_ROLES.join(" ")),
  unitLimit: 512,
  weaponLimit: 256,
  checksUnitVersion: true,
};
export const PATCHED: Profile = { ...STOCK, id: "patch", name: "Patch 3.9.02", ...RAISED_LIMITS };
export const KINGDOMS: Profile = {
  ...PATCHED,
  id: "kingdoms",
  name: "TA: Kingdoms",
  game: "kingdoms",
  revision: "",
  checksUnitVersion: false,
};

/** The mods' names come from published analyses, and vary between releases. */
export const PROFILES: readonly Profile[] = [
  STOCK,
  PATCHED,
  mod("prota", "ProTA 4.8", "ProTA", "units weaponP gamedatP downloadP guiP unitpicsP"),
  mod("escalation", "Escalation 10.2", "TAESC", "unitsE weaponE gamedatE downloadsE guiE unitpicE"),
  mod("zero", "TA Zero alpha 5", "TAZ31", "ZUnits ZWeapon ZGameDat ZBuildMenu ZGui ZUnitPic"),
  mod("mayhem", "Total Mayhem 11.3", "mayhem", "units weaponM gamedata downloadsM guiM unitpicM"),
  KINGDOMS,
];

/** By its id or its name, in any case. */
export function profileNamed(wanted: string): Profile {
  const found = PROFILES.find(({ id, name }) => [id, foldCase(name)].includes(foldCase(wanted.trim())));
  if (found) return found;
  const ids = PROFILES.map(({ id }) => id).join(", ");
  throw new HpiError("bad-option", `there is no profile "${wanted}"; choose one of ${ids}`);
}

export function isRevisionOf(profile: Profile, name: string): boolean {
  return (
    extensionOf(name) === "gp3" && foldCase(withoutExtension(baseName(name))) === foldCase(profile.revision)
  );
}

/** Kingdoms where most archives are version 2, or loose files are its own; a mod by its .gp3, or by its source's folders; else stock. */
export function detectProfile(sources: readonly Source[]): Profile {
  const atTop = sources.filter(
    ({ kind, name, onDisc }) => kind === "archive" && !onDisc && !name.includes("/"),
  );
  const count = (version: number): number =>
    atTop.filter(({ inspection }) => inspection?.version === version).length;
  if (count(2) > count(1) || sources.some(({ game }) => game === "kingdoms")) return KINGDOMS;
  const gp3s = atTop.filter(({ name }) => extensionOf(name) === "gp3");
  const mods = PROFILES.filter(
    (profile) => profile.revision !== STOCK.revision && gp3s.some(({ name }) => isRevisionOf(profile, name)),
  );
  if (mods.length > 0) return mods.length === 1 && mods[0].game === "ta" ? mods[0] : STOCK;

  const folders = filesOfModSource(sources).map(({ path }) => foldCase(path.split("/")[0]));
  const filesRead = (profile: Profile): number => {
    const own = folderKeysOf(profile);
    return folders.filter((folder) => own.includes(folder)).length;
  };
  return PROFILES.reduce((best, profile) => (filesRead(profile) > filesRead(best) ? profile : best));
}

function filesOfModSource(sources: readonly Source[]): GameFile[] {
  return sources.flatMap(({ isModSource, files }) => (isModSource ? files : []));
}

/** The names, without case, of the folders that any release of it reads. */
export function folderKeysOf({ id, folders }: Profile): string[] {
  // Total Mayhem kept its units there up to 10.9.2.
  return [...Object.values(folders), ...(id === "mayhem" ? ["unitsM"] : [])].map(foldCase);
}

/** By role: what a file at the top of such a folder looks like, as a path in lower case. */
const FOLDER_CONTENTS: Record<FolderRole, RegExp> = {
  units: /^[^/]+\/[^/]+\.fbi$/,
  weapons: /^[^/]*weapon[^/]*\/[^/]+\.tdf$/,
  gamedata: /^[^/]+\/(sidedata|moveinfo|sound)\.tdf$/,
  download: /^[^/]*(download|buildmenu)[^/]*\/[^/]+\.tdf$/,
  guis: /^[^/]+\/[^/]+\.gui$/,
  unitpics: /^[^/]*unitpic[^/]*\/[^/]+\.pcx$/,
};

/** A mod's names vary between releases. The fullest folder of a kind in its .gp3 or its source is taken, if that has over twice the usual one's files. */
export function withOwnFolders(profile: Profile, sources: readonly Source[]): Profile {
  const isPreset = profile.revision !== STOCK.revision && PROFILES.some(({ id }) => id === profile.id);
  if (!isPreset) return profile;
  const gp3 = sources.find(({ name }) => !name.includes("/") && isRevisionOf(profile, name));
  const files = gp3?.files ?? filesOfModSource(sources);
  const folders = { ...profile.folders };
  for (const role of FOLDER_ROLES) {
    const paths = files.filter(({ path }) => FOLDER_CONTENTS[role].test(foldCase(path)));
    const found = [...groupBy(paths, ({ path }) => path.slice(0, path.indexOf("/")))].sort(
      ([, a], [, b]) => b.length - a.length,
    );
    const usual = sumOf(found, ([name, own]) =>
      foldCase(name) === foldCase(folders[role]) ? own.length : 0,
    );
    if (found.length > 0 && found[0][1].length > 2 * usual) folders[role] = found[0][0];
  }
  return { ...profile, folders };
}

/** ProTA and TA Zero have taller build menus. */
export function buttonsPerPage({ revision }: Profile): number {
  return ["prota", "taz31"].includes(foldCase(revision)) ? 12 : 6;
}

/** Folder names by role, as a user gives them. */
export function folderNames(pairs: [role: string, name?: string][]): Partial<Profile["folders"]> {
  return Object.fromEntries(
    pairs.map(([typed, name = ""]) => {
      const role = FOLDER_ROLES.find((each) => each === foldCase(typed.trim()));
      const folder = cleanTypedPath(name).replace(/\/$/, "");
      if (role && folder) return [role, folder];
      throw new HpiError(
        "bad-option",
        `a folder is given as ROLE=NAME, where ROLE is ${listOf(FOLDER_ROLES, 9, "or")}`,
      );
    }),
  );
}
