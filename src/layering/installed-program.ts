// Which game a folder runs, by its TotalA.exe and the DLLs and ini files beside that.
import { asBadInput, HpiError, ignoringBadInput } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { withoutExtension } from "../bytes/paths.ts";
import { decodeText } from "../bytes/text.ts";
import { distinct } from "../collections/collections.ts";
import type { ExeNames } from "../formats/exe/game-exe.ts";
import { parseIni } from "../formats/ini/ini.ts";
import { SILENT_JOB } from "../jobs/job.ts";
import { formatSize } from "../wording/format.ts";
import { openingAsNeeded } from "./lazy-files.ts";
import type { InputFile } from "./open-sources.ts";
import { FOLDER_ROLES, PATCHED, PROFILES, STOCK, type Limits, type Profile } from "./profiles.ts";

const MAX_FILE_BYTES = 32 * 1024 * 1024;
/** Only the draw DLLs up to 2022 have this text, and only they raise the limit on weapon IDs. */
const OLD_DLL_MARK = "MultiGameWeapon";

/** By profile: the files of which one shows that it is installed, its draw DLLs, and its ini. */
const COMPANIONS = [
  { id: "prota", signs: ["ProTA.ini"], draw: ["tdraw.dll"], ini: "ProTA.ini" },
  { id: "mayhem", signs: ["mayhem.ini", "mdraw.dll"], draw: ["mdraw.dll", "tdraw.dll"], ini: "mayhem.ini" },
  {
    id: "escalation",
    signs: ["TAESC.dll", "eplayx.dll", "TAESC.ini"],
    draw: ["TAESC.dll"],
    ini: "TAESC.ini",
  },
  { id: "zero", signs: ["zdraw.dll", "zplayx.dll", "TAZero.ini"], draw: ["zdraw.dll"], ini: "TAZero.ini" },
];

/** A profile that the folder's files point to. */
export interface Evidence {
  profile: Profile;
  /** Such as "TotalA.exe and dplayx.dll". */
  files: string[];
}

export interface InstalledProgram {
  /** What the program itself says. */
  read?: Evidence;
  /** A sentence, where there is a TotalA.exe and that could not be read. */
  whyUnread?: string;
  /** Each mod or patch whose DLLs or ini lie here, the mods first. */
  companions: Evidence[];
  /** A library without which Windows does not start the program. */
  missingDll?: string;
  otherPatterns?: ExeNames["otherPatterns"];
}

/** Whether a file at this path can bear on which game the folder runs. */
export function isProgramFile(path: string): boolean {
  return /^[^/]+\.(exe|dll|ini)$/i.test(path);
}

/** The files at the top of a folder, whatever their case. */
class TopFiles {
  private readonly byKey: Map<string, InputFile>;

  constructor(files: readonly InputFile[]) {
    const atTop = files.filter(({ path }) => isProgramFile(path));
    this.byKey = new Map(atTop.map((file) => [foldCase(file.path), file]));
  }

  get isEmpty(): boolean {
    return this.byKey.size === 0;
  }

  /** Every real install has a DLL, so a listing that may be partial and shows none has left them out. */
  get lacksLibraries(): boolean {
    const files = [...this.byKey];
    return files.some(([, file]) => file.isInPartialListing) && !files.some(([key]) => key.endsWith(".dll"));
  }

  /** As the disk spells it. */
  find(name: string): string | undefined {
    return this.byKey.get(foldCase(name))?.path;
  }

  async read<T>(name: string, parse: (bytes: Uint8Array) => T): Promise<T | undefined> {
    const file = this.byKey.get(foldCase(name));
    if (!file) return undefined;
    try {
      const { size, source } = await openingAsNeeded(() => ({ ...file }), SILENT_JOB);
      if (size > MAX_FILE_BYTES) throw new HpiError("limit", `it is over ${formatSize(MAX_FILE_BYTES)}`);
      return parse(await source.read(0, size));
    } catch (error) {
      throw new HpiError("unreadable", `${file.path} could not be read: ${asBadInput(error).reason}.`);
    }
  }
}

/** Undefined where the folder has no program, DLL or ini. */
export async function readInstalledProgram(
  loose: readonly InputFile[],
): Promise<InstalledProgram | undefined> {
  const top = new TopFiles(loose);
  if (top.isEmpty) return undefined;
  const found = await readExe(top).catch((error: unknown) => ({ whyUnread: asBadInput(error).reason }));
  return { ...found, companions: await findCompanions(top) };
}

async function readExe(top: TopFiles): Promise<Omit<InstalledProgram, "companions">> {
  const exeName = top.find("TotalA.exe");
  if (!exeName) return {};
  const { importsDplayx, patchListOf, readExeNames, requireVersion31, withPatchList } =
    await import("../formats/exe/game-exe.ts");
  const exe = (await top.read(exeName, (bytes) => (requireVersion31(bytes), bytes))) as Uint8Array;
  const [loader, usesLoader] = [top.find("dplayx.dll"), importsDplayx(exe)];
  const list = usesLoader ? await top.read("dplayx.dll", patchListOf) : undefined;
  const names = (await top.read(exeName, () =>
    readExeNames(list ? withPatchList(exe, list) : exe),
  )) as ExeNames;
  const revision = withoutExtension(names.gp3);
  if (top.lacksLibraries && foldCase(revision) === STOCK.revision)
    return {
      whyUnread: "The browser hides the DLLs of a remembered folder. Drop the folder to have them read.",
    };

  const files = list && loader ? [exeName, loader] : [exeName];
  const wanted = list ? "tdraw.dll" : names.drawDll;
  const drawDll = wanted && top.find(wanted);
  const isPatched = Boolean(drawDll ?? (wanted && top.lacksLibraries));
  const { ini, ...limits } = drawDll
    ? await limitsOf(top, drawDll, names.ini)
    : limitsIn(isPatched ? PATCHED : STOCK);
  const preset = PROFILES.find((each) => foldCase(each.revision) === foldCase(revision));
  const known = preset === STOCK && isPatched ? PATCHED : preset;
  // The preset's spelling, since the game ignores case and we make new files under these names.
  const folders = { ...names.folders };
  for (const role of FOLDER_ROLES)
    if (foldCase(folders[role]) === foldCase((known ?? STOCK).folders[role]))
      folders[role] = (known ?? STOCK).folders[role];
  const profile: Profile = {
    ...(known ?? { id: "other", name: revision, game: "ta", revision }),
    ...limits,
    folders,
    maxUnitVersion: names.maxUnitVersion,
    limitsFile: ini,
    program: {
      name: list && loader ? `${exeName}, as ${loader} patches it,` : exeName,
      loader: list ? "used" : !usesLoader ? "not loaded" : "missing",
    },
  };
  return {
    read: {
      profile,
      files: [...files, ...(drawDll ? [drawDll] : []), ...(ini && top.find(ini) ? [ini] : [])],
    },
    missingDll: names.drawDll && !top.find(names.drawDll) && !top.lacksLibraries ? names.drawDll : undefined,
    otherPatterns: names.otherPatterns,
  };
}

function limitsIn({ unitLimit, weaponLimit, buildListLimit }: Profile): Limits & { ini?: string } {
  return { unitLimit, weaponLimit, buildListLimit };
}

/** With the ini that sets them. */
async function limitsOf(top: TopFiles, drawDll: string, ownIni: string): Promise<Limits & { ini?: string }> {
  const isOld = await top.read(drawDll, (bytes) => decodeText(bytes).includes(OLD_DLL_MARK));
  const ini = (isOld ? top.find("Settings.ini") : undefined) ?? top.find(ownIni) ?? ownIni;
  const preferences = (await top.read(ini, parseIni))?.get("preferences");
  const numberAt = (key: string): number => Math.max(Number.parseInt(preferences?.get(key) ?? "", 10), 0);
  return {
    unitLimit: numberAt("unittype") || PATCHED.unitLimit,
    weaponLimit: (isOld && numberAt("weapontype")) || STOCK.weaponLimit,
    buildListLimit: (isOld ? STOCK : PATCHED).buildListLimit,
    ini,
  };
}

async function findCompanions(top: TopFiles): Promise<Evidence[]> {
  // A tdraw.dll by itself is loaded by nothing.
  const loaders = top.find("tdraw.dll") ? ["tplayx.dll", "dplayx.dll"] : [];
  const patch = {
    id: PATCHED.id,
    signs: loaders,
    draw: ["tdraw.dll"],
    ini: top.find("TA.ini") ?? "totala.ini",
  };
  const found: Evidence[] = [];
  for (const { id, signs, draw, ini } of [...COMPANIONS, patch]) {
    const [files, drawDlls] = [signs, draw].map((names) => names.flatMap((name) => top.find(name) ?? []));
    if (files.length === 0) continue;
    const preset = PROFILES.find((each) => each.id === id) as Profile;
    const read =
      drawDlls.length > 0 ? await ignoringBadInput(() => limitsOf(top, drawDlls[0], ini)) : undefined;
    const { ini: limitsFile, ...limits } = read ?? limitsIn(preset);
    found.push({ profile: { ...preset, ...limits, limitsFile }, files: distinct([...drawDlls, ...files]) });
  }
  return found;
}
