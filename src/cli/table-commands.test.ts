import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { DiffRecord } from "../compare/compare-sides.ts";
import { like } from "../dev/testing/checking.ts";
import { workspaceOf } from "../dev/testing/game-folders.ts";
import { fbi, unit } from "../dev/testing/made-games.ts";
import { jsonFrom, runCommand, temporaryFolder } from "../dev/testing/run-command.ts";
import { hasSamples, SAMPLES } from "../dev/testing/samples.ts";
import { saveTable } from "../engine/table/table.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";

const GAME = {
  "totala1.hpi": {
    ...unit("ANT", { Name: "Big Ant", MaxDamage: 100 }),
    ...unit("BEE", { Name: "Bee", canfly: 1, MaxDamage: 55 }),
  },
};

async function folders() {
  return { game: await temporaryFolder(GAME), out: await temporaryFolder() };
}

test("table prints the rows that meet every condition", async () => {
  const { game } = await folders();
  expect(
    await jsonFrom(
      "table",
      game,
      "--where",
      "Name=Big Ant",
      "--where",
      "maxdamage>99",
      "--columns",
      "maxdamage,CanFly,kind",
    ),
  ).toEqual([
    {
      name: "ANT",
      path: "units/ANT.fbi",
      source: "totala1.hpi",
      loads: true,
      fields: { maxdamage: "100", CanFly: null, kind: "building" },
    },
  ]);
  expect(await jsonFrom("table", game, "--where", "bee")).toMatchObject([
    { fields: { CanFly: "1", MaxDamage: "55" } },
  ]);
  expect((await runCommand("table", game, "--columns", "MaxDamage", "--csv")).stdout).toBe(
    "name,MaxDamage\r\nANT,100\r\nBEE,55\r\n",
  );
  expect(await runCommand("table", game, "--columns", "MaxDamag")).toMatchObject({
    status: 2,
    stderr: like(/did you mean MaxDamage/),
  });
});

test("edit packs only the changed files, and diff reads the change back", async () => {
  const { game, out } = await folders();
  const target = join(out, "0.ufo");
  const words = ["edit", game, "--where", "canfly=1", "--set", "MaxDamage*=1.1", "-t", target];
  expect(await jsonFrom(...words, "--dry-run")).toMatchObject([
    { name: "BEE", key: "MaxDamage", before: "55", after: "61" },
  ]);
  expect(existsSync(target)).toBe(false);
  expect((await runCommand(...words)).status).toBe(0);
  expect((await runCommand("list", target)).stdout).toBe("units/BEE.fbi\n");
  expect((await runCommand("cat", target, "units/BEE.fbi")).stdout).toBe(
    fbi("BEE", { Name: "Bee", canfly: 1, MaxDamage: 61 }),
  );
  expect(await runCommand(...words)).toMatchObject({ status: 1, stderr: like(/only --force/) });
  expect((await runCommand("diff", game, target, "--patch", "--markdown")).stdout).toContain(
    "- Bee: health 55 → 61\n",
  );
  expect((await jsonFrom<DiffRecord>("diff", game, target)).files.removed).toHaveLength(7);
});

test("edit writes nothing where any change is refused, and never replaces a source with a part of itself", async () => {
  const { game, out } = await folders();
  const [sheet, target, source] = [join(out, "a.csv"), join(out, "0.ufo"), join(game, "totala1.hpi")];
  writeFileSync(sheet, "\ufeffname;MaxDamage\nANT;1\nBEE;x\n");
  expect(await runCommand("edit", game, "--from", sheet, "-t", target)).toMatchObject({
    status: 1,
    stderr: like(/a\.csv: row 3: BEE/),
  });
  expect(existsSync(target)).toBe(false);
  const before = readFileSync(source);
  for (const operand of [game, source])
    expect((await runCommand("edit", operand, "--set", "MaxDamage=1", "-t", source, "-f")).stderr).toContain(
      "it is one of the sources",
    );
  expect(readFileSync(source)).toEqual(before);
  expect((await runCommand("edit", game, "-t", target)).status).toBe(2);
});

test("a fingerprint under any name stands for its folder, and names no place on the disk", async () => {
  const { game, out } = await folders();
  const print = join(out, "mine.txt");
  expect((await runCommand("fingerprint", game, "-t", print)).status).toBe(0);
  expect(readFileSync(print, "utf8")).not.toContain("hpi-test-");
  const other = await temporaryFolder({ ...GAME, "rev31.gp3": unit("BEE", { Name: "Bee" }) });
  expect(await jsonFrom("diff", print, other)).toMatchObject({
    files: { added: [], removed: [], changed: ["units/BEE.fbi"] },
    definitions: [{ kind: "unit", name: "BEE", change: "changed", fields: [] }],
    multiplayer: {
      culprits: [{ side: "after", archive: "rev31.gp3", units: ["BEE"], maps: [] }],
      units: [{ name: "BEE", why: like(/of totala1\.hpi in mine\.txt.* of rev31\.gp3/) }],
      maps: [],
    },
  });
});

test.skipIf(!hasSamples)("Kingdoms' units have their own keys, and keep their style", async () => {
  const [game, target] = [join(SAMPLES, "kingdoms"), join(await temporaryFolder(), "zz.hpi")];
  await runCommand(
    "edit",
    game,
    "--where",
    "name=ZONFLIES",
    "--set",
    "WEAPON1.DAMAGE.default*=1.011",
    "--set",
    "healtime+=1",
    "-t",
    target,
  );
  expect((await runCommand("cat", target, "units/zonflies.fbi")).stdout).toBe(
    (await runCommand("cat", game, "units/zonflies.fbi")).stdout
      .replace("default = 520;", "default = 526;")
      .replace("0.680555556", "1.680556"),
  );
});

test("a sheet of weapons is not taken for edits to the units that share their names", async () => {
  const weapons = ["CART", "B", "C"].map((name, index) => `[${name}]{ID=${index + 1};}`).join("");
  const folder = await temporaryFolder({
    "game/a.ufo": { "units/CART.fbi": "[UNITINFO]{UnitName=CART;}", "weapons/a.tdf": weapons },
  });
  const [game, sheet] = [join(folder, "game"), join(folder, "weapons.csv")];
  writeFileSync(sheet, (await runCommand("table", game, "--kind", "weapon", "--csv")).bytes);
  expect((await runCommand("edit", game, "--from", sheet, "--dry-run")).stderr).toContain(
    "its rows are weapons",
  );
});

test("table --target writes the app's file, which later undoes no edit", async () => {
  const spec = { ...GAME, "a.ufo": { "units/old/ELK.fbi": fbi("ELK", { Name: "=Élan" }) } };
  const [game, sheet] = [await temporaryFolder(spec), join(await temporaryFolder(), "units.csv")];
  const words = ["table", game, "--csv", "-t", sheet];
  expect(await runCommand(...words)).toMatchObject({ status: 0, stdout: "" });
  const { blob } = await saveTable(await workspaceOf(spec), { kind: "unit", filter: "" }, INLINE_WORK);
  expect(readFileSync(sheet)).toEqual(Buffer.from(await blob.arrayBuffer()));
  expect([(await runCommand(...words)).status, (await runCommand(...words, "-f")).status]).toEqual([1, 0]);
  expect((await runCommand("table", game, "-t", join(game, "a.ufo"), "-f")).status).toBe(1);

  await runCommand("edit", game, "--where", "name=ANT", "--set", "MaxDamage=7", "-t", join(game, "0.ufo"));
  writeFileSync(sheet, readFileSync(sheet, "utf8").replace(",55,", ",56,"));
  expect(await jsonFrom("edit", game, "--from", sheet, "--dry-run")).toMatchObject([
    { name: "BEE", after: "56" },
  ]);
});

test.skipIf(!hasSamples)("the real game's aircraft are all found by that word", async () => {
  const namesBy = async (where: string) =>
    (await jsonFrom<{ name: string }[]>("table", join(SAMPLES, "ta"), "--where", where)).map(
      ({ name }) => name,
    );
  expect(await namesBy("aircraft")).toEqual(expect.arrayContaining(await namesBy("kind=aircraft")));
});
