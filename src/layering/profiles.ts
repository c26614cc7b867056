import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { baseName, cleanTypedPath, extensionOf, withoutExtension } from "../bytes/paths.ts";
import { formatNumber, listOf } from "../wording/format.ts";

export const FOLDER_ROLES = ["units", "weapons", "gamedata", "download", "guis", "unitpics", "ai"] as const;
export type FolderRole = (typeof FOLDER_ROLES)[number];

export interface Limits {
  unitLimit: number;
  weaponLimit: number;
  /** The room in the list that the computer player builds from, for each builder. */
  buildListLimit: number;
}

/** The names and limits that a game's program holds. Big mods patch them. */
export interface Profile extends Limits {
  id: string;
  name: string;
  game: "ta" | "kingdoms";
  /** The one .gp3 that mounts, without its extension. */
  revision: string;
  folders: Record<FolderRole, string>;
  /** The highest Version that a unit may have, where that is known. */
  maxUnitVersion?: number;
  /** The ini that sets the limits, where that is known. */
  limitsFile?: string;
  /** Only where all this was read from the program. `loader` is what became of a dplayx.dll with a patch list. */
  program?: { name: string; loader: "used" | "missing" | "not loaded" };
}

/** Those of today's draw DLL, with no ini. */
const RAISED_LIMITS: Limits = { unitLimit: 16_000, weaponLimit: 256, buildListLimit: 36 };

/** `names` has one word for each of FOLDER_ROLES. */
function foldersOf(names: string): Profile["folders"] {
  const [units, weapons, gamedata, download, guis, unitpics, ai] = names.split(" ");
  return { units, weapons, gamedata, download, guis, unitpics, ai };
}

function mod(id: string, name: string, revision: string, folders: string): Profile {
  return { id, name, game: "ta", revision, folders: foldersOf(folders), ...RAISED_LIMITS };
}

export const STOCK: Profile = {
  id: "ta",
  name: "TA 3.1c",
  game: "ta",
  revision: "rev31",
  folders: foldersOf(FOLDER_ROLES.join(" ")),
  // Type 0 is reserved.
  unitLimit: 511,
  weaponLimit: 256,
  buildListLimit: 30,
  maxUnitVersion: 3.1,
};
export const PATCHED: Profile = { ...STOCK, id: "patch", name: "Patched TA", ...RAISED_LIMITS };
export const KINGDOMS: Profile = {
  ...PATCHED,
  id: "kingdoms",
  name: "TA: Kingdoms",
  game: "kingdoms",
  revision: "",
  weaponLimit: 16_000,
  maxUnitVersion: undefined,
};

/** For a folder whose program cannot be read. The mods' names come from published analyses, and vary between releases. */
export const PROFILES: readonly Profile[] = [
  STOCK,
  PATCHED,
  mod("prota", "ProTA", "ProTA", "units weaponP gamedatP downloadP guiP unitpicsP ai"),
  mod("escalation", "Escalation", "TAESC", "unitsE weaponE gamedatE downloadsE guiE unitpicE aE"),
  mod("zero", "TA Zero", "TAZ31", "ZUnits ZWeapon ZGameDat ZBuildMenu ZGui ZUnitPic ZI"),
  mod("mayhem", "Total Mayhem", "mayhem", "units weaponM gamedata downloadsM guiM unitpicM ai"),
  KINGDOMS,
];

/** By its id or its name, in any case, and with or without a version number. */
export function profileNamed(wanted: string): Profile {
  const plain = (text: string): string => foldCase(text.trim()).replace(/ (alpha )?\d\S*$/, "");
  const found = PROFILES.find(({ id, name }) => [id, plain(name)].includes(plain(wanted)));
  if (found) return found;
  const ids = PROFILES.map(({ id }) => id).join(", ");
  throw new HpiError("bad-option", `there is no profile "${wanted}"; choose one of ${ids}`);
}

export function isRevisionOf(profile: Profile, name: string): boolean {
  return (
    extensionOf(name) === "gp3" && foldCase(withoutExtension(baseName(name))) === foldCase(profile.revision)
  );
}

/** The names, without case, of the folders that any release of it reads. */
export function folderKeysOf({ id, folders }: Profile): string[] {
  // Total Mayhem kept its units there up to 10.9.2.
  return [...Object.values(folders), ...(id === "mayhem" ? ["unitsM"] : [])].map(foldCase);
}

/** Whether it has the stock game's .gp3, which the patches keep too. */
export function hasStockRevision({ revision }: Profile): boolean {
  return foldCase(revision) === STOCK.revision;
}

export function describeLimits({ unitLimit, weaponLimit }: Limits): string {
  return `It has room for ${formatNumber(unitLimit)} unit types and ${formatNumber(weaponLimit)} weapon IDs.`;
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
