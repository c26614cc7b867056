import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { like } from "../dev/testing/checking.ts";
import { archiveOf, readJson } from "../dev/testing/game-folders.ts";
import { jsonFrom, runCommand, temporaryFolder } from "../dev/testing/run-command.ts";
import { FIXTURES, hasSamples, readEntryTable, SAMPLES, sha256 } from "../dev/testing/samples.ts";

const GOG = join(FIXTURES, "gog");
const KINGDOMS = join(FIXTURES, "kingdoms");
const ODD = join(FIXTURES, "odd");
const BROKEN = join(FIXTURES, "broken");
const gog = readJson(`${GOG}.expected.json`) as {
  mounted: string[];
  late: string[];
  skipped: Record<string, string>;
  sources: Record<string, string[]>;
  definitions: object[];
};
const oddEntries = readEntryTable(join(FIXTURES, "odd.entries.tsv"));

interface Mounts {
  profile: string;
  mounted: { name: string; late: boolean; disc: boolean }[];
  skipped: { name: string; reason: string }[];
}
interface Verified {
  files: number;
  damaged: { path: string; source: string; message: string }[];
}
const sourcesOf = async (...words: string[]) =>
  (await jsonFrom<{ source: string }[]>("which", ...words)).map(({ source }) => source);
const pathsOf = async (...words: string[]) =>
  (await runCommand("list", ...words)).stdout.trimEnd().split("\n");

describe("info", () => {
  test.each([
    ["totala1.hpi", 1, 6, null],
    ["notrailer.hpi", 1, 2, "no-trailer"],
    ["kingdoms.hpi", 2, 1, "version"],
    ["broken.hpi", 1, null, "bad-directory"],
    ["download.ufo", null, null, "not-an-archive"],
    ["saved.ufo", null, null, "saved-game"],
  ])("gives a verdict on %s, and exits 0", async (name, version, files, reason) => {
    expect(await jsonFrom("info", join(GOG, name))).toMatchObject({
      version,
      files,
      wouldMount: !reason,
      reason,
    });
    const { status, stdout } = await runCommand("info", join(GOG, name));
    expect(stdout).toContain(`TA 3.1c would mount: ${reason ? `no, ${reason}` : "yes"}`);
    expect(status).toBe(0);
  });

  test("gives advice on a fault, and none on a sound Kingdoms archive", async () => {
    expect((await runCommand("info", join(GOG, "notrailer.hpi"))).stdout).toContain("Repair it");
    expect((await runCommand("info", join(KINGDOMS, "data.hpi"))).stdout).toMatch(
      /would mount: no, version .*\n$/,
    );
  });

  test("remarks on a name that would keep an archive out", async () => {
    expect((await runCommand("info", join(GOG, "rev30.gp3"))).stdout).toMatch(
      /mount: yes\n.*only one \.gp3, rev31/,
    );
  });
});

describe("list", () => {
  test("gives an archive's entries in stored order", async () => {
    const wanted = oddEntries.filter(({ archive }) => archive === "chunk-edges.ufo");
    expect(await jsonFrom("list", join(ODD, "chunk-edges.ufo"))).toEqual(
      wanted.map(({ path, size, archive }) => ({ path, size, source: archive })),
    );
  });

  test("gives a folder's winners", async () => {
    const rows = await jsonFrom<{ path: string; source: string }[]>("list", GOG);
    for (const [key, [winner]] of Object.entries(gog.sources))
      expect(rows.find(({ path }) => path.toLowerCase() === key)?.source).toBe(winner);
  });

  test("matches globs without case, and a bare name at any depth", async () => {
    expect(await pathsOf(GOG, "-p", "arm*.fbi")).toEqual([
      "Units/ARMCOM.FBI",
      "units/ARMFARK.FBI",
      "units/old/ARMOLD.FBI",
    ]);
    expect(await pathsOf(GOG, "-p", "WEAPONS\\*.tdf", "-p", "los.tdf")).toEqual([
      "GameData/LOS.tdf",
      "weapons/fark.tdf",
      "weapons/lasers.tdf",
    ]);
  });

  test.each(["units/", "UNITS\\"])("takes %s for the whole folder", async (glob) => {
    expect(await pathsOf(GOG, "-p", glob)).toEqual([
      "Units/ARMCOM.FBI",
      "units/ARMFARK.FBI",
      "units/old/ARMOLD.FBI",
    ]);
  });

  test("adds sizes, method, source and the verdict with -v", async () => {
    const { stdout } = await runCommand("list", join(ODD, "v2-lz77.hpi"), "-v");
    expect(stdout).toMatch(/^150,000 +[\d,]+ +lz77 +v2-lz77\.hpi +sounds\/long\.txt$/m);
    expect(stdout).toContain("TA 3.1c would mount: no, version");
    expect((await runCommand("list", GOG, "-v")).stdout).toContain("would mount 19 of 27 archives");
  });

  test("browses an archive that would not mount, but not as part of a folder", async () => {
    const folder = await temporaryFolder({ "a.hpi": readFileSync(join(GOG, "notrailer.hpi")) });
    expect(await pathsOf(join(folder, "a.hpi"))).toEqual(["docs/everywhere.txt", "docs/never.txt"]);
    expect(await jsonFrom("list", folder)).toEqual([]);
  });
});

describe("cat", () => {
  test.each(["grows.bin", "size/0.txt", "size/131072.txt"])("writes the bytes of %s", async (path) => {
    const { bytes } = await runCommand(
      "cat",
      join(ODD, "chunk-edges.ufo"),
      path.toUpperCase().replace("/", "\\"),
    );
    expect(sha256(bytes)).toBe(oddEntries.find((entry) => entry.path === path)!.hash);
  });

  test("writes a folder's winner", async () => {
    expect((await runCommand("cat", GOG, "gamedata/los.tdf")).bytes).toEqual(
      readFileSync(join(GOG, "GameData/LOS.tdf")),
    );
  });
});

describe("archives", () => {
  test("gives the mount order and each skipped archive's reason", async () => {
    const { mounted, skipped } = await jsonFrom<Mounts>("archives", GOG);
    expect(mounted.map(({ name }) => name)).toEqual(gog.mounted);
    expect(mounted.filter(({ late }) => late).map(({ name }) => name)).toEqual(gog.late);
    expect(Object.fromEntries(skipped.map(({ name, reason }) => [name, reason]))).toEqual(gog.skipped);
    expect((await runCommand("archives", GOG)).stdout).toMatch(
      /19 +worlds\.hpi \(late\)[^]*rev30\.gp3 +revision/,
    );
  });

  test("skips the late archives with --no-disc-scan", async () => {
    const { skipped } = await jsonFrom<Mounts>("archives", GOG, "--no-disc-scan");
    expect(skipped.filter(({ reason }) => reason === "mount-limit").map(({ name }) => name)).toEqual(
      gog.late,
    );
  });

  test("mounts the top of a disc before the late archives", async () => {
    const disc = await temporaryFolder({ "cd.hpi": { "docs/late.txt": "" }, "deep/x.hpi": {}, "y.ufo": {} });
    const { mounted } = await jsonFrom<Mounts>("archives", GOG, "--disc", disc);
    expect(mounted.filter((row) => row.disc)).toMatchObject([{ name: "cd.hpi", late: false }]);
    expect(await sourcesOf(GOG, "docs/late.txt", "--disc", disc)).toEqual([
      "totala2.hpi",
      "cd.hpi",
      ...gog.late,
    ]);
  });

  test("takes a profile by id or by name, in any case", async () => {
    expect((await jsonFrom<Mounts>("archives", GOG, "--profile", "Kingdoms")).mounted).toMatchObject([
      { name: "kingdoms.hpi" },
    ]);
    expect((await jsonFrom<Mounts>("archives", GOG, "--profile", "prota 4.8")).profile).toBe("prota");
  });

  test("opens the game where it lies one folder down, and points to a source folder there", async () => {
    const folder = await temporaryFolder({ "game/TA/a.ufo": {}, "source/Mod/units/a.fbi": "" });
    expect(await runCommand("archives", `${folder}/game`)).toMatchObject({
      stdout: like(/1 +a\.ufo/),
      stderr: like(/its subfolder TA was opened/),
    });
    expect((await runCommand("archives", `${folder}/source`)).stderr).toContain(
      "Did you mean its subfolder Mod?",
    );
  });
});

test("which gives a path's sources, winner first", async () => {
  for (const [path, sources] of Object.entries(gog.sources))
    expect(await sourcesOf(GOG, path)).toEqual(sources);
  expect((await runCommand("which", GOG, "GAMEDATA\\los.tdf")).stdout).toBe(
    "(loose)\nrev31.gp3\ntotala1.hpi\n",
  );
  expect((await runCommand("which", GOG, "docs/never.txt")).status).toBe(1);
});

test("which and cat name the unmounted archives that have a path", async () => {
  const folder = await temporaryFolder({ "a.ufo": { both: "" }, "old/b.ufo": { both: "", only: "" } });
  expect((await runCommand("which", folder, "both")).stderr).toContain(
    "a copy too, but are not mounted: old/b.ufo (subdirectory).",
  );
  for (const command of ["which", "cat"])
    expect(await runCommand(command, folder, "ONLY")).toMatchObject({
      status: 1,
      stderr: "hpi-explorer: ONLY: no mounted archive has it, only old/b.ufo (subdirectory)\n",
    });
  expect((await runCommand("which", join(GOG, "notrailer.hpi"), "docs/never.txt")).stderr).not.toContain(
    "a copy",
  );
});

test("which follows either rule of Kingdoms", async () => {
  const rules = readJson(`${KINGDOMS}.expected.json`) as Record<string, Record<string, string[]>>;
  for (const [rule, paths] of Object.entries(rules))
    for (const [path, sources] of Object.entries(paths))
      expect(await sourcesOf(KINGDOMS, path, "--rule", rule)).toEqual(sources);
});

test("stats gives totals, wins and losses", async () => {
  const folder = await temporaryFolder({
    "a.ufo": { x: "1", y: "22" },
    "b.ufo": { x: "333", z: "4444" },
    "c.ufo": "no archive, though long enough for one",
    y: "55555",
  });
  expect(await jsonFrom("stats", folder)).toMatchObject({
    files: 3,
    bytes: 10,
    contested: 2,
    sources: [
      { name: "(loose)", won: 1, lost: 0, unique: 0 },
      { name: "a.ufo", won: 1, lost: 1, unique: 0 },
      { name: "b.ufo", won: 0, lost: 1, unique: 1 },
    ],
    skipped: [{ name: "c.ufo", reason: "not-an-archive" }],
  });
  expect((await runCommand("stats", folder)).stdout).toMatch(
    /^b\.ufo +2 +0 +1 +1$[^]*c\.ufo +not-an-archive/m,
  );
});

describe("definitions", () => {
  test("lists the winners", async () => {
    const found = await jsonFrom<object[]>("definitions", GOG);
    expect(found).toHaveLength(gog.definitions.length);
    for (const each of gog.definitions) expect(found).toContainEqual(expect.objectContaining(each));
  });

  test("names a file that it could not read, and exits 1", async () => {
    const bytes = await archiveOf({ "weapons/a.tdf": "[A]{ }", "weapons/b.tdf": "[B]{ }" });
    bytes[bytes.length - 38] ^= 1;
    const { status, stdout, stderr } = await runCommand(
      "definitions",
      await temporaryFolder({ "m.ufo": bytes }),
    );
    expect(stdout).toBe("weapon  A  m.ufo  weapons/a.tdf:1\n");
    expect(stderr).toContain("m.ufo: weapons/b.tdf: ");
    expect(status).toBe(1);
  });

  test.each([
    ["a missing brace", "[A]{ ID=1;\n[B]{ }", "1: [A] is never closed"],
    ["an open comment", "[A]{ }\n/* [B]{ }", "2: "],
    ["UTF-16", Buffer.from("\ufeff[B]{ }", "utf16le"), "1: it is saved as UTF-16"],
  ])("warns where %s costs a definition", async (_, text, warning) => {
    const { stdout, stderr } = await runCommand(
      "definitions",
      await temporaryFolder({ "weapons/w.tdf": text }),
    );
    expect(stdout).not.toContain(" B ");
    expect(stderr).toContain(`Warning: (loose): weapons/w.tdf:${warning}`);
  });

  test.skipIf(!hasSamples)("lists every unit of a real mod", async () => {
    const found = await jsonFrom<{ kind: string }[]>("definitions", join(SAMPLES, "ta/reimagined.ufo"));
    expect(found.filter(({ kind }) => kind === "unit")).toHaveLength(278);
  });
});

describe("verify", () => {
  test("passes every odd archive", async () => {
    expect(await jsonFrom("verify", ODD)).toMatchObject({ files: oddEntries.length, damaged: [] });
    const { status, stdout } = await runCommand("verify", join(ODD, "wrong-adler.ufo"));
    expect(stdout).toMatch(/^remark: .*Adler[^]*2 files, none damaged\n$/);
    expect(status).toBe(0);
  });

  test.each(readdirSync(BROKEN))("names the damage in %s", async (name) => {
    const { status, stdout } = await runCommand("verify", join(BROKEN, name), "--json");
    const { damaged } = JSON.parse(stdout) as Verified;
    expect(damaged).toMatchObject([{ source: name, message: expect.stringMatching(/\w/) as string }]);
    expect(damaged[0].path === name).toBe(name.startsWith("directory-"));
    expect(status).toBe(1);
  });

  test("counts a folder's broken archives as damage, and not its saved games", async () => {
    const { damaged } = await jsonFrom<Verified>("verify", GOG);
    expect(damaged.map(({ path }) => path)).toEqual(["broken.hpi", "download.ufo"]);
  });
});
