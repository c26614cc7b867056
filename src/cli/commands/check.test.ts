import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { FindingRecord } from "../../check/report.ts";
import { damagedArchive, unit, weapon, withBase } from "../../dev/testing/made-games.ts";
import { jsonFrom, runCommand, temporaryFolder } from "../../dev/testing/run-command.ts";
import { FIXTURES } from "../../dev/testing/samples.ts";

const CONFLICTS = join(FIXTURES, "conflicts");
const CLASH = withBase({
  "a.ufo": { ...weapon("A", 9), ...unit("CART", { Weapon1: "A" }) },
  "b.ufo": weapon("B", 9),
});

const codesIn = async (...words: string[]) =>
  (await jsonFrom<FindingRecord[]>("check", ...words)).flatMap(({ code, severity }) =>
    severity === "note" ? [] : code,
  );

describe("check", () => {
  test("prints each finding as JSON, and exits 1 on an error", async () => {
    const { status, stdout } = await runCommand("check", await temporaryFolder(CLASH), "--json");
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toEqual([
      {
        code: "weapon-id-clash",
        severity: "error",
        message: expect.stringMatching(/^A and B share weapon ID 9\./) as string,
        sources: ["a.ufo", "b.ufo"],
        paths: ["weapons/A.tdf", "weapons/B.tdf"],
        count: 1,
        cases: [expect.stringMatching(/^A and B share/)],
        ids: ["weapon-id-clash:id 9 > a", "weapon-id-clash:id 9 > b"],
      },
    ]);
  });

  test("exits 0 on a sound install and on warnings, and follows --profile", async () => {
    expect(await runCommand("check", await temporaryFolder(withBase({})), "--json")).toMatchObject({
      status: 0,
      stdout: "[]\n",
    });
    const folder = await temporaryFolder(withBase({ "mod.ufo": weapon("GUN", 300) }));
    expect((await runCommand("check", folder)).status).toBe(0);
    expect([await codesIn(folder), await codesIn(folder, "--profile", "Escalation 10.2")]).toEqual([
      ["limit-exceeded"],
      [],
    ]);
  });

  test("exits 1 on a folder that is not there, and 2 on wrong usage", async () => {
    expect(await runCommand("check", join(CONFLICTS, "nowhere"), "--json")).toMatchObject({
      status: 1,
      stdout: "",
    });
    expect((await runCommand("check", CONFLICTS, "--fix")).status).toBe(2);
  });

  test("prints the place and the advice, with control characters escaped", async () => {
    const folder = await temporaryFolder(withBase({ "mod.ufo": unit("TANK", { Weapon1: "G\x1b[2JUN" }) }));
    const { stdout } = await runCommand("check", folder);
    expect(stdout).toContain("error missing-reference: Missing: the weapon G\\x1b[2JUN, for the unit TANK.");
    expect(stdout).toContain("mod.ufo: units/TANK.fbi:5\n  What to do: ");
    expect(stdout).toContain("TA 3.1c: 1 error, 0 warnings, 0 notes.");
  });

  test("takes a lone archive, and finds its damage with --verify", async () => {
    const mod = join(await temporaryFolder({ "mod.ufo": await damagedArchive({ "a.txt": "a" }) }), "mod.ufo");
    expect([await codesIn(mod), await codesIn(mod, "--verify")]).toEqual([[], ["archive-damaged"]]);
  });
});

describe("check --fix", () => {
  test("writes an archive that fixes the conflicts fixture, and keeps the JSON clean", async () => {
    const folder = await temporaryFolder();
    cpSync(CONFLICTS, folder, { recursive: true });
    const { status, stdout, stderr } = await runCommand(
      "check",
      folder,
      "--json",
      "--fix",
      join(folder, "0.ufo"),
    );
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toEqual(await jsonFrom("check", CONFLICTS));
    expect(stderr).toContain("Move weapons/loose.tdf out of the game folder");
    expect(stderr).toContain("All players in a match need the same fix.");
    expect(stderr).not.toContain("Warning");
    expect(await codesIn(folder)).toEqual([
      "missing-reference",
      "tdf-syntax",
      "loose-ignored",
      "missing-reference",
      "duplicate-unit",
      "button-art",
      "button-art",
    ]);
  });

  test("chooses a name that wins when it is given a folder", async () => {
    const folder = await temporaryFolder(CLASH);
    await runCommand("check", folder, "--fix", folder);
    expect(readdirSync(folder).sort()).toEqual([
      "0-fix.ufo",
      "_hpi-explorer",
      "a.ufo",
      "b.ufo",
      "totala1.hpi",
    ]);
    expect(await runCommand("check", folder, "--json")).toMatchObject({ status: 0, stdout: "[]\n" });
  });

  test("warns of a name that would lose", async () => {
    const target = join(await temporaryFolder(), "fix.ufo");
    const { stderr } = await runCommand("check", await temporaryFolder(CLASH), "--fix", target);
    expect(stderr).toContain("it must be named 0-fix.ufo");
    expect((await runCommand("cat", target, "weapons/A.tdf")).stdout).toBe(weapon("A", 255)["weapons/A.tdf"]);
  });

  test("replaces no archive of the game folder", async () => {
    const target = join(await temporaryFolder(CLASH), "a.ufo");
    const before = readFileSync(target);
    const { status, stderr } = await runCommand("check", join(target, ".."), "--fix", target);
    expect([status, readFileSync(target)]).toEqual([2, before]);
    expect(stderr).toContain("--fix would replace");
  });

  test("leaves out what changes gameplay, until --also names it", async () => {
    const folder = await temporaryFolder(withBase({ "mod.ufo": weapon("GUN", 9, { rnage: 5 }) }));
    const target = join(await temporaryFolder(), "0.ufo");
    const { stdout, stderr } = await runCommand("check", folder, "--fix", target);
    expect(stdout).toContain("--also mod.ufo:rnage");
    expect(stderr).toMatch(
      /leaves out 1 correction .*\n +--also mod\.ufo:rnage\n +In GUN, rnage becomes range/,
    );
    expect(await runCommand("check", folder, "--fix", target, "--also", "rnage")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("choose mod.ufo:rnage") as string,
    });
    expect((await runCommand("check", folder, "--also", "mod.ufo:rnage")).status).toBe(2);
    expect(existsSync(target)).toBe(false);
    await runCommand("check", folder, "--fix", target, "--also", "mod.ufo:rnage");
    expect((await runCommand("cat", target, "weapons/GUN.tdf")).stdout).toContain("range=5;");
  });

  test("writes nothing when nothing can be mended", async () => {
    const folder = await temporaryFolder(withBase({}));
    const { status, stderr } = await runCommand("check", folder, "--fix", join(folder, "fix.ufo"));
    expect([status, existsSync(join(folder, "fix.ufo"))]).toEqual([0, false]);
    expect(stderr).toContain("none was written");
  });
});

describe("check for a mod's own CI", () => {
  const GAME = withBase({ "other.ufo": unit("OLD", { Weapon1: "GONE" }) });
  const MOD = unit("CART", { Weapon1: "LASER", MaxDamage: "1,5" });

  test("--base reports only what an archive or a source folder adds", async () => {
    const [game, source, packed] = await Promise.all(
      [GAME, MOD, { "mod.ufo": MOD }].map((spec) => temporaryFolder(spec)),
    );
    expect(await codesIn(source, "--base", game)).toEqual(["bad-value"]);
    expect(await codesIn(join(packed, "mod.ufo"), "--base", game)).toEqual(["bad-value"]);
  });

  test("--base puts a source folder over an earlier release, and says what an archive loses to that", async () => {
    const game = await temporaryFolder({ ...GAME, "0-old.ufo": unit("CART") });
    const packed = join(await temporaryFolder({ "mod.ufo": MOD }), "mod.ufo");
    expect(await codesIn(await temporaryFolder(MOD), "--base", game)).toContain("bad-value");
    expect((await runCommand("check", packed, "--base", game)).stdout).toMatch(
      /were not checked, .*: .*units\/CART\.fbi/,
    );
  });

  test("--base fails where the folder holds nothing that the game would read", async () => {
    const wrapped = await temporaryFolder({ "notes/CART.txt": "" });
    const { status, stderr } = await runCommand("check", wrapped, "--base", await temporaryFolder(GAME));
    expect([status, stderr]).toEqual([1, expect.stringMatching(/nothing to check/)]);
  });

  test("--sarif gives a finding its file and line", async () => {
    const { stdout } = await runCommand(
      "check",
      await temporaryFolder(MOD),
      "--base",
      await temporaryFolder(GAME),
      "--sarif",
    );
    const physicalLocation = {
      artifactLocation: { uri: expect.stringMatching(/units\/CART\.fbi$/) as string },
      region: { startLine: 6 },
    };
    expect(JSON.parse(stdout)).toMatchObject({
      version: "2.1.0",
      runs: [{ results: [{ ruleId: "bad-value", level: "warning", locations: [{ physicalLocation }] }] }],
    });
  });

  test("--mod blames an archive that has the game's name, and --folder finds its units", async () => {
    const folder = await temporaryFolder(
      withBase({ "rev31.gp3": { ...MOD, "mine/LOST.fbi": "[UNITINFO]{" } }),
    );
    expect(await codesIn(folder)).toEqual([]);
    expect(await codesIn(folder, "--mod", "rev31.gp3")).toEqual(["bad-value"]);
    expect(await codesIn(folder, "--folder", "units=mine")).toContain("tdf-syntax");
  });
});
