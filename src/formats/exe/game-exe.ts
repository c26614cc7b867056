// What TotalA.exe 3.1 holds at fixed offsets, by published notes on the community patches. The program is never run.
import { NtExecutable, NtExecutableResource } from "pe-library";
import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { decodeText, encodeText } from "../../bytes/text.ts";
import { parseIni, type Ini } from "../ini/ini.ts";

const SIGNATURE = { offset: 0xf400, bytes: [0x14, 0x68, 0x78, 0x1b, 0x50, 0x00, 0x8d, 0x4c, 0x24, 0x1b] };
const [RDATA_START, DATA_START] = [0xfae00, 0xff600];
const VERSION_OFFSETS = { multiplayerversionmajor: 0x9ddc0, multiplayerversionminor: 0x9ddc9 };
const [RCDATA, PATCH_LIST_ID] = [10, 1000];

/** Each text's offset, and its room without the NUL. */
const TEXTS = {
  drawDll: [0xfe418, 12],
  guis: [0x100e20, 7],
  hpi: [0x100eb4, 7],
  ufo: [0x100ebc, 7],
  ccx: [0x100ec4, 7],
  gp3: [0x100ecc, 11],
  revision: [0x100ed8, 3],
  gamedata: [0x101960, 11],
  download: [0x101d30, 11],
  units: [0x101f20, 7],
  weapons: [0x101f2c, 7],
  weaponFiles: [0x101f34, 15],
  unitpics: [0x1045e4, 11],
  aiFile: [0x105908, 15],
  ini: [0x107ea3, 12],
} as const;
type TextName = keyof typeof TEXTS;

const TEXT_SETTINGS = { gp3filename: "gp3", downloadpath: "download", configfilename: "ini" } as const;

/** From the highest down: where a section starts in memory, and how far that is from its place in the file. */
const SECTION_SHIFTS = [
  [0x501000, 0x401a00],
  [0x4fc000, 0x401200],
  [0x401000, 0x400c00],
];

export interface ExeNames {
  gp3: string;
  folders: Record<"units" | "weapons" | "gamedata" | "download" | "guis" | "unitpics" | "ai", string>;
  ini: string;
  /** The library that it imports in place of DirectDraw, if any. */
  drawDll?: string;
  maxUnitVersion?: number;
  /** Where it looks for other archives than *.hpi, *.ufo and *.ccx: the pattern, by the usual extension. */
  otherPatterns: [extension: string, pattern: string][];
}

const refuse = (reason: string): HpiError => new HpiError("damaged", reason);

function asWindowsProgram<T>(bytes: Uint8Array, read: (program: NtExecutable) => T): T {
  try {
    return read(NtExecutable.from(bytes, { ignoreCert: true }));
  } catch {
    throw refuse("it is not a Windows program, or it is damaged");
  }
}

export function requireVersion31(exe: Uint8Array): void {
  const data = asWindowsProgram(exe, (program) => program.getAllSections()).find(
    ({ info }) => info.name === ".data",
  );
  const isSigned = SIGNATURE.bytes.every((byte, index) => exe[SIGNATURE.offset + index] === byte);
  if (!isSigned || data?.info.pointerToRawData !== DATA_START) throw refuse("it is not version 3.1");
}

/** Windows then gives it the dplayx.dll of its own folder. */
export function importsDplayx(exe: Uint8Array): boolean {
  return foldCase(decodeText(exe.subarray(RDATA_START, DATA_START))).includes("dplayx.dll\0");
}

/** The changes that a patch's dplayx.dll makes to the program as it starts. Microsoft's own has none. */
export function patchListOf(dll: Uint8Array): Ini | undefined {
  const { entries } = asWindowsProgram(dll, (program) => NtExecutableResource.from(program, true));
  const list = entries.find(({ type, id }) => type === RCDATA && id === PATCH_LIST_ID);
  return list && parseIni(new Uint8Array(list.bin));
}

/** A patched copy. A section that is named by a hex offset or address has the bytes for that place. */
export function withPatchList(exe: Uint8Array, list: Ini): Uint8Array {
  const patched = new Uint8Array(exe);
  function write(offset: number, bytes: ArrayLike<number>): void {
    if (offset + bytes.length <= patched.length) patched.set(bytes, offset);
  }
  for (const [name, keys] of list) {
    if (!/^(0x)?[\da-f]+$/.test(name)) continue;
    const place = Number.parseInt(name, 16);
    const [, shift = 0] = SECTION_SHIFTS.find(([start]) => place >= start) ?? [];
    const pairs =
      keys
        .get("patch")
        ?.replace(/0x/gi, "")
        .match(/[\da-f]{2}/gi) ?? [];
    write(
      place - shift,
      pairs.map((pair) => Number.parseInt(pair, 16)),
    );
  }
  const settings = list.get("settings");
  for (const [key, name] of Object.entries(TEXT_SETTINGS)) {
    const text = settings?.get(key);
    if (text) write(TEXTS[name][0], encodeText(`${text}\0`));
  }
  for (const [key, offset] of Object.entries(VERSION_OFFSETS)) {
    const digits = settings?.get(key) ?? "";
    if (/^\d+$/.test(digits)) write(offset, [Number(digits)]);
  }
  return patched;
}

export function readExeNames(exe: Uint8Array): ExeNames {
  function textAt(name: TextName): string {
    const [offset, room] = TEXTS[name];
    const text = /^([ -~]*)\0/.exec(decodeText(exe.subarray(offset, offset + room + 1)))?.[1];
    if (text || (text === "" && name === "revision")) return text;
    throw refuse(`there is no usable name at byte 0x${offset.toString(16).toUpperCase()}`);
  }
  function asName(text: string): string {
    if (/^\.*$|[\\/:*?"<>|]/.test(text)) throw refuse(`"${text}" is no name for a file or a folder`);
    return text;
  }
  const nameAt = (name: TextName): string => asName(textAt(name));

  const [weapons, drawDll] = [nameAt("weapons"), nameAt("drawDll")];
  if (foldCase(textAt("weaponFiles")) !== foldCase(`${weapons}\\*.tdf`))
    throw refuse("it names two different folders for weapons");
  const gp3 = asName(textAt("gp3").replace("%s", () => textAt("revision")));
  if (!/.\.gp3$/i.test(gp3)) throw refuse(`it names ${gp3} in place of a .gp3`);
  const [major, minor] = Object.values(VERSION_OFFSETS).map((offset) => exe[offset]);
  return {
    gp3,
    folders: {
      units: nameAt("units"),
      weapons,
      gamedata: nameAt("gamedata"),
      download: nameAt("download"),
      guis: nameAt("guis"),
      unitpics: nameAt("unitpics"),
      ai: asName(textAt("aiFile").split("\\")[0]),
    },
    ini: nameAt("ini"),
    drawDll: foldCase(drawDll) === "ddraw.dll" ? undefined : drawDll,
    // The game compares only a Version's first decimal.
    maxUnitVersion: major > 0 ? (major * 10 + Math.min(minor, 9)) / 10 : undefined,
    otherPatterns: (["hpi", "ufo", "ccx"] as const).flatMap((extension): ExeNames["otherPatterns"] =>
      foldCase(textAt(extension)) === `*.${extension}` ? [] : [[extension, textAt(extension)]],
    ),
  };
}
