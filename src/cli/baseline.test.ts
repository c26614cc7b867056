import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { FindingRecord } from "../check/report.ts";
import type { Contents } from "../dev/testing/game-folders.ts";
import { fbi, section, unit, withBase } from "../dev/testing/made-games.ts";
import { jsonFrom, runCommand, temporaryFolder } from "../dev/testing/run-command.ts";

const stray = (name: string) => `[${name}]\n{\nstray\nrange=1;\nID=${name.charCodeAt(0)};\n}\n`;
const OLD: Contents = {
  ...unit("A", { Weapon1: "GONE", MaxDamage: "1,000" }),
  "weapons/w.tdf": stray("B") + section("C", { ID: 9, rnage: 1 }),
};
const gameWith = (mod: Contents, name = "mod.ufo") => temporaryFolder(withBase({ [name]: mod }));

async function baselineOf(write = (records: FindingRecord[]): string | Buffer => JSON.stringify(records)) {
  const path = `${await temporaryFolder()}/known.json`;
  writeFileSync(path, write(await jsonFrom<FindingRecord[]>("check", await gameWith(OLD))));
  return path;
}

test.each<[string, (records: FindingRecord[]) => string | Buffer]>([
  ["reworded", (records) => JSON.stringify(records.map((each) => ({ ...each, message: "", cases: [] })))],
  ["with no ids", (records) => JSON.stringify(records.map((each) => ({ ...each, ids: undefined })))],
  ["saved by PowerShell", (records) => Buffer.from(`\ufeff${JSON.stringify(records)}\r\n`, "utf16le")],
])("a baseline that is %s survives moved lines and a renamed archive", async (_, write) => {
  const moved = Object.fromEntries(
    Object.entries(OLD).map(([path, text]) => [path, typeof text === "string" ? `// v2\n\n${text}` : text]),
  );
  const game = await gameWith(moved, "mod-2.ufo");
  expect((await runCommand("check", game)).status).toBe(1);
  const { status, stdout } = await runCommand("check", game, "--baseline", await baselineOf(write));
  expect([status, stdout.split("\n")[0]]).toEqual([
    0,
    "No new problem was found. This leaves out 4 known problems.",
  ]);
});

test.each<[string, Contents, number]>([
  ["unit B", unit("B", { Weapon1: "GONE" }), 1],
  ["MaxDamage=2,000", { "units/A.fbi": fbi("A", { Weapon1: "GONE", MaxDamage: "2,000" }) }, 0],
  ["line 3", { "weapons/w.tdf": stray("A") + (OLD["weapons/w.tdf"] as string) }, 0],
  ["weapon D", { "weapons/w.tdf": (OLD["weapons/w.tdf"] as string) + section("D", { ID: 8, rnage: 1 }) }, 0],
])("one more case of a known mistake is new: %s", async (mention, change, status) => {
  const result = await runCommand(
    "check",
    await gameWith({ ...OLD, ...change }),
    "--baseline",
    await baselineOf(),
    "--json",
  );
  const messages = (JSON.parse(result.stdout) as FindingRecord[]).map(({ message }) =>
    message.replace("units A and", "unit"),
  );
  expect([result.status, messages]).toEqual([status, [expect.stringContaining(mention)]]);
});

test("a finding that has got worse is new", async () => {
  const milder = await baselineOf((records) =>
    JSON.stringify(records.map((each) => ({ ...each, severity: "warning" }))),
  );
  expect((await runCommand("check", await gameWith(OLD), "--baseline", milder)).status).toBe(1);
});

test.each([
  ["", "it is empty"],
  ["[{", "it is not JSON"],
  ['{"runs":[]}', "it is not a list of findings"],
])("a baseline %j is refused, with another status than findings give", async (text, cause) => {
  const { status, stderr } = await runCommand(
    "check",
    await gameWith(OLD),
    "--baseline",
    await baselineOf(() => text),
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining(`known.json: ${cause}`)]);
});
