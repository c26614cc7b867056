import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { FindingRecord } from "../check/report.ts";
import { archiveOf } from "../dev/testing/game-folders.ts";
import { damagedArchive, fbi } from "../dev/testing/made-games.ts";
import { jsonFrom, runCommand, temporaryFolder } from "../dev/testing/run-command.ts";
import { FIXTURES, hasSamples, SAMPLES } from "../dev/testing/samples.ts";

const CONTENTS = { "docs/a.txt": "A".repeat(500), "docs/b.txt": "some other text" };
const everythingOf = async (...words: string[]) => {
  const { stdout, stderr } = await runCommand(...words);
  return stdout + stderr;
};

describe("an archive that is cut short", () => {
  async function expectToldAsCut(bytes: Uint8Array) {
    const game = await temporaryFolder({ "cut.hpi": bytes });
    for (const words of [
      ["info", `${game}/cut.hpi`],
      ["archives", game],
      ["check", game],
    ]) {
      const said = await everythingOf(...words);
      expect(said).toMatch(/cut short[^]*download it again/i);
      expect(said).not.toMatch(/repair|repack/i);
    }
    expect((await runCommand("verify", game)).status).toBe(1);
    expect(await jsonFrom("archives", game)).toMatchObject({ skipped: [{ reason: "no-trailer" }] });
  }

  test.each([
    ["in its directory", "v1", 40],
    ["in its last file", "v1", -40],
    ["before its directory", "v2", 60],
  ] as const)("%s is told as that, with no advice to repair it", async (_, format, end) => {
    await expectToldAsCut((await archiveOf(CONTENTS, { format })).subarray(0, end));
  });

  test.skipIf(!hasSamples)("is told as that where it is a real one", async () => {
    await expectToldAsCut(readFileSync(join(SAMPLES, "kingdoms/EnhancedTAK.hpi")).subarray(0, 400_000));
  });
});

test("a repair is advised only where it would work", async () => {
  const game = await temporaryFolder({
    "whole.ufo": (await archiveOf(CONTENTS)).subarray(0, -20),
    "damaged.ufo": (await damagedArchive(CONTENTS)).subarray(0, -36),
  });
  for (const command of ["info", "check"]) {
    expect(await everythingOf(command, `${game}/whole.ufo`)).toContain("Repair it");
    expect(await everythingOf(command, `${game}/damaged.ufo`)).toMatch(/1 damaged file[^]*Download it again/);
  }
});

test("a RAR under an archive's name is named as such", async () => {
  const game = await temporaryFolder({ "mod.ufo": "Rar!\x1a\x07\x00".padEnd(60) });
  expect(await everythingOf("archives", game)).toContain("it is a RAR archive");
});

describe("a wrong Adler-32", () => {
  const [wrong, absent] = ["wrong", "no"].map((kind) => join(FIXTURES, `odd/${kind}-adler.ufo`));

  test("is told wherever the bytes are handed over, which still succeeds", async () => {
    const out = await temporaryFolder();
    for (const words of [
      ["cat", wrong, "docs/a.txt"],
      ["extract", wrong, "-t", `${out}/a`],
      ["flatten", wrong, "-t", `${out}/b`],
    ]) {
      const { status, stderr } = await runCommand(...words);
      expect([status, stderr.match(/Warning: wrong-adler\.ufo: docs\/a\.txt: .*Adler-32/g)?.length]).toEqual([
        0, 1,
      ]);
    }
    expect(
      (await jsonFrom<{ warnings: string[] }>("extract", wrong, "-t", `${out}/c`)).warnings,
    ).toHaveLength(2);
    expect(await everythingOf("extract", absent, "-t", `${out}/d`)).not.toContain("Adler");
  });

  test("is a warning of the full check, and a missing one is not", async () => {
    expect(await jsonFrom<FindingRecord[]>("check", wrong, "--verify")).toMatchObject([
      { code: "archive-damaged", severity: "warning", paths: ["docs/a.txt", "b.bin"] },
    ]);
    expect(await jsonFrom("check", absent, "--verify")).toEqual([]);
  });
});

test.each(["cat", "which"])("%s suggests the path of a bare name", async (command) => {
  for (const name of ["armfark.fbi", "ArmFark", "C:\\TA\\units\\armfark.fbi"]) {
    const { status, stderr } = await runCommand(command, join(FIXTURES, "gog"), name);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/did you mean units\/ARMFARK\.FBI\?/i)]);
  }
});

describe("Kingdoms", () => {
  test("a good map is no fault, and is not to be renamed", async () => {
    const map = join(FIXTURES, "assets/isle.kmp");
    expect(await runCommand("check", map, "--verify", "--json")).toMatchObject({ status: 0, stdout: "[]\n" });
    expect((await everythingOf("info", map)) + (await everythingOf("archives", map))).not.toMatch(
      /because of its name|extension \.ufo/,
    );
  });

  test("the Crusades units are listed beside their namesakes, and their folder is known", async () => {
    const top = await temporaryFolder({
      "in/unitscb/bow.fbi": fbi("BOW"),
      "game/a.hpi": await archiveOf({ "units/bow.fbi": fbi("BOW") }, { format: "v2" }),
    });
    expect(
      await everythingOf("pack", `${top}/in`, "-t", `${top}/game/b.hpi`, "--format", "v2"),
    ).not.toContain("no folder that the game reads");
    expect(await jsonFrom("definitions", `${top}/game`)).toMatchObject([
      { kind: "unit", name: "BOW", path: "units/bow.fbi", source: "a.hpi", line: 3 },
      { kind: "unit", name: "BOW", path: "unitscb/bow.fbi", source: "b.hpi", line: 3, balance: "crusades" },
    ]);
  });
});
