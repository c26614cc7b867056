import { describe, expect, test } from "vitest";
import { limitsOf } from "../check/report.ts";
import { checkFolder, like } from "../dev/testing/checking.ts";
import { inputsOf, workspaceOf, type FolderSpec } from "../dev/testing/game-folders.ts";
import { fbi, section, withBase } from "../dev/testing/made-games.ts";
import { overwritten, programFolder } from "../dev/testing/programs.ts";
import { parseIni } from "../formats/ini/ini.ts";
import { readExeNames, withPatchList } from "../formats/exe/game-exe.ts";
import { readInstalledProgram } from "./installed-program.ts";

const [STOCK, EDITED, LOADER] = (["stock", "edited", "loader"] as const).map(programFolder);
const without = (spec: FolderSpec, ...names: string[]) =>
  Object.fromEntries(Object.entries(spec).filter(([path]) => !names.includes(path)));
const withExe = (texts: Record<number, string>) => ({
  ...EDITED,
  "TotalA.exe": overwritten(EDITED["TotalA.exe"], texts),
});
const gameOf = async (spec: FolderSpec) => (await workspaceOf(spec)).game;
const problemsOf = async (spec: FolderSpec) =>
  (await checkFolder(spec)).findings.filter(({ severity }) => severity !== "note");

describe("the program says which game it is", () => {
  test("a stock one beside ProTA.gp3 is the stock game, and that mod is not running", async () => {
    for (const spec of [STOCK, without(STOCK, "rev31.gp3")]) {
      expect((await gameOf(spec)).profile).toMatchObject({ id: "ta", unitLimit: 511, weaponLimit: 256 });
      expect(await problemsOf(spec)).toMatchObject([
        {
          severity: "warning",
          message: like(
            /ProTA\.gp3, so that mod is not running: TotalA\.exe .* dplayx\.dll is not in the folder/,
          ),
          advice: expect.not.stringMatching(/\.ufo|profile/) as string,
        },
      ]);
    }
  });

  test("an edited one gives its names, and its ini the number of unit types but not of weapons", async () => {
    const { profile, profileBasis, layers } = await gameOf(EDITED);
    expect(profile).toMatchObject({
      name: "NOVA",
      folders: { units: "unitsN", weapons: "weaponN", download: "downloadN", guis: "guis", ai: "ai" },
      unitLimit: 900,
      weaponLimit: 256,
      buildListLimit: 36,
      maxUnitVersion: 3.1,
    });
    expect(profileBasis).toContain("read from TotalA.exe, ndraw.dll and nova.ini");
    expect(layers.map(({ source }) => source.name)).toEqual(["(loose)", "NOVA.gp3", "totala1.hpi"]);
    expect(await problemsOf(EDITED)).toEqual([]);
  });

  test("a patch list changes a stock one, unless that does not load it", async () => {
    expect((await gameOf(LOADER)).profile).toMatchObject({
      revision: "ember",
      folders: { units: "unitsR", download: "downloadsR" },
      unitLimit: 16_000,
    });
    expect(await problemsOf(LOADER)).toEqual([]);
    const deaf = { ...LOADER, "TotalA.exe": overwritten(LOADER["TotalA.exe"], { 0xfe400: "T" }) };
    expect((await gameOf(deaf)).profile).toMatchObject({ id: "ta", unitLimit: 511 });
  });

  test("a patch list is read as people write it, with memory addresses", () => {
    const list = [
      "  [ SETTINGS ] ; names",
      "gp3filename = Mine.GP3 ; ours",
      "MultiplayerVersionMajor=4",
      "MultiplayerVersionMinor=8",
      "[0x00503925]",
      "Patch = 51 00",
      "[00507308] ; the ai folder",
      "patch=5A49",
      "[FFFFFFFF]",
      "patch=00",
    ].join("\r\n");
    expect(
      readExeNames(withPatchList(STOCK["TotalA.exe"] as Uint8Array, parseIni(Buffer.from(list)))),
    ).toMatchObject({
      gp3: "Mine.GP3",
      folders: { units: "unitsQ", ai: "ZI" },
      maxUnitVersion: 4.8,
    });
  });

  test("names are found in any case, and %s is filled", async () => {
    const spec = withExe({ 0x100ecc: "no%s.GP3\0", 0x100ed8: "va\0" });
    const upper = Object.fromEntries(
      Object.entries(spec).map(([path, bytes]) => [path.toUpperCase(), bytes]),
    );
    expect((await gameOf(upper)).profile).toMatchObject({ revision: "nova", unitLimit: 900 });
  });

  test("a stray tdraw.dll raises nothing, and only an old draw DLL raises the weapon IDs", async () => {
    const stray = { ...STOCK, "tdraw.dll": "", "totala.ini": "[Preferences]\nUnitType=900" };
    expect((await gameOf(stray)).profile).toMatchObject({ id: "ta", unitLimit: 511 });
    const old = { ...EDITED, "ndraw.dll": "..MultiGameWeapon.." };
    expect((await gameOf(old)).profile).toMatchObject({ weaponLimit: 16_000, buildListLimit: 30 });
    const settings = { ...old, "Settings.ini": "[preferences]\r\nweapontype=4096\r\nUNITTYPE=2000" };
    expect((await gameOf(settings)).profile).toMatchObject({ weaponLimit: 4096, unitLimit: 2000 });
  });

  test.each([
    Buffer.from("\ufeff[Preferences]\r\nUnitType=700", "utf16le"),
    '[Preferences] ; mine\n UnitType = "700"',
  ])("an ini is read as Windows would (%#)", async (ini) => {
    expect((await gameOf({ ...EDITED, "nova.ini": ini })).profile.unitLimit).toBe(700);
  });

  test("its Version and its ai folder are the ones that Check uses", async () => {
    const mod = {
      "unitsN/LATE.fbi": fbi("LATE", { Version: 4.8 }),
      "maps/m.ota": `[GlobalHeader]{${section("Schema 0", { aiprofile: "hard" })}}`,
    };
    const messagesOf = async (spec: FolderSpec) =>
      (await problemsOf({ ...spec, "mod.ufo": mod })).map(({ message }) => message).join("\n");
    expect(await messagesOf(EDITED)).toMatch(/its Version, 4\.8, is above 3\.1[^]*ai\/hard\.txt/);
    const later = await messagesOf(withExe({ 0x9ddc0: "\x04", 0x9ddc9: "\x08", 0x105908: "aN" }));
    expect([later.includes("Version"), later.includes("aN/hard.txt")]).toEqual([false, true]);
  });

  test("a chosen profile wins, and the summary says that the program differs", async () => {
    const result = await checkFolder(STOCK, { profile: "prota" });
    expect(result.loaded.game.profile.id).toBe("prota");
    expect(limitsOf(result)).toContainEqual(like(/chosen by hand.*program is that of TA 3\.1c/));
  });
});

describe("a program that cannot be trusted", () => {
  test.each<[string, FolderSpec]>([
    ["not a Windows program", { ...EDITED, "TotalA.exe": "" }],
    ["not a Windows program", { ...EDITED, "TotalA.exe": EDITED["TotalA.exe"].slice(0, 300) }],
    ["not version 3.1", withExe({ 0xf400: "x" })],
    ["no usable name at byte 0x101F20", withExe({ 0x101f20: "toolongname" })],
    ["is no name for a file or a folder", withExe({ 0x101f20: "../x\0" })],
    ["two different folders for weapons", withExe({ 0x101f2c: "x" })],
    ["asks for NOVA.gp3, which is not here", without(EDITED, "NOVA.gp3")],
    ["dplayx.dll could not be read", { ...LOADER, "dplayx.dll": "MZ" }],
  ])("falls back, and says why: %s", async (reason, spec) => {
    const result = await checkFolder(spec);
    expect(result.loaded.game.profile.revision).toBe("rev31");
    expect(limitsOf(result).join()).toContain(reason);
  });

  test.each<[RegExp, FolderSpec]>([
    [/needs ndraw\.dll, which is not in the folder/, without(EDITED, "ndraw.dll")],
    [/asks for NOVA\.gp3/, without(EDITED, "NOVA.gp3")],
    [/looks for \*\.SWX in place of \*\.ufo/, withExe({ 0x100ebc: "*.SWX" })],
  ])("is a finding: %s", async (message, spec) => {
    expect(await problemsOf(spec)).toMatchObject([{ code: "program-problem", message: like(message) }]);
  });

  test("a stock one proves nothing where the browser may be hiding the DLLs", async () => {
    const listed = (await inputsOf(STOCK)).map((file) => ({ ...file, isInPartialListing: true }));
    expect(await readInstalledProgram(listed)).toEqual({ whyUnread: like(/browser hides/), companions: [] });
  });
});

describe("with no program", () => {
  const TWO_MODS = withBase({ "rev31.gp3": { a: "" }, "TAESC.gp3": { a: "" }, "ProTA.gp3": { a: "" } });

  test("two big mods are both reported as not running", async () => {
    expect((await problemsOf(TWO_MODS)).map(({ message }) => message)).toEqual([
      like(/ProTA\.gp3, so that mod is not running/),
      like(/TAESC\.gp3, so that mod is not running/),
    ]);
  });

  test("companion files decide, and give the limits", async () => {
    const game = await gameOf({ ...TWO_MODS, "taesc.dll": "", "TAESC.ini": "[Preferences]\nUnitType=1500" });
    expect(game.profile).toMatchObject({ name: "Escalation", unitLimit: 1500 });
    expect(game.profileBasis).toContain("because of taesc.dll and TAESC.ini");
    expect((await gameOf(withBase({ "tdraw.dll": "", "tplayx.dll": "" }))).profile.id).toBe("patch");
    expect((await gameOf(withBase({ "tdraw.dll": "" }))).profile.id).toBe("ta");
  });
});
