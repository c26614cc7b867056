import { encode } from "fast-png";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readPicture } from "../art/read-picture.ts";
import { decodeText } from "../bytes/text.ts";
import { baseFiles, mapFiles } from "../dev/example/base-game.ts";
import { archiveContents } from "../dev/testing/archive-contents.ts";
import { gafEntriesOf } from "../dev/testing/asset-readers.ts";
import { specOfFolder, type FolderSpec } from "../dev/testing/game-folders.ts";
import { jsonFrom, runCommand, temporaryFolder } from "../dev/testing/run-command.ts";
import { parsePcx, requireGamePcx } from "../formats/pcx/pcx.ts";

const BASE = Object.fromEntries([...baseFiles(), ...mapFiles()].map(({ path, bytes }) => [path, bytes]));
const PNG = encode({
  width: 200,
  height: 100,
  data: new Uint8Array(80_000).map((_, at) => (at % 4 === 3 ? 255 : at % 251)),
});

async function setUp(more: FolderSpec = {}) {
  const root = await temporaryFolder({ "game/totala1.hpi": BASE, "art.png": PNG, ...more });
  return { at: (path: string) => join(root, path), game: join(root, "game") };
}

async function textsOf(path: string) {
  return Object.fromEntries(
    (await archiveContents(readFileSync(path), "x.ufo")).map((file) => [file.path, decodeText(file.bytes)]),
  );
}

test.each([
  ["LUMTANK", []],
  ["lumtank", ["--copy-weapons", "--copy-wreck", "--name", "Red Fox"]],
  ["LUMCOM", ["--builder", "lumcom"]],
])("a clone of %s with %j adds nothing to Check", async (unit, options) => {
  const { at, game } = await setUp();
  const before = await jsonFrom("check", game);
  expect((await runCommand("clone", game, unit, "FOX", "--target", at("fox.ufo"), ...options)).status).toBe(
    0,
  );
  copyFileSync(at("fox.ufo"), at("game/fox.ufo"));
  expect(await jsonFrom("check", game)).toEqual(before);
  const texts = await textsOf(at("fox.ufo"));
  expect(texts["units/FOX.fbi"]).toMatch(
    new RegExp(`UnitName=FOX;[^]*Objectname=${unit};[^]*Downloadable=1;`, "i"),
  );
  expect(texts["download/FOX.tdf"]).toMatch(/UNITMENU=LUMCOM;\s+MENU=\d;\s+BUTTON=\d;\s+UNITNAME=FOX;/);
  expect(Object.keys(texts)).toEqual(
    expect.arrayContaining(["scripts/FOX.cob", "unitpics/FOX.pcx", "anims/FOX_gadget.gaf"]),
  );
  expect("guis/FOX1.gui" in texts).toBe(unit === "LUMCOM");
  if (options.includes("--name")) {
    expect(texts["units/FOX.fbi"]).toMatch(/Name=Red Fox;[^]*Corpse=FOX_DEAD;[^]*Weapon1=FOX_LIGHT_CANNON;/);
    expect(texts["weapons/FOX_weapons.tdf"]).toMatch(/^\[FOX_LIGHT_CANNON\][^]*ID=255;/);
  }
});

test("a clone says what it could not do, and a bad or taken code is refused", async () => {
  const full = Array.from({ length: 30 }, (_, index) => `canbuild${index + 1}=U${index};`).join("");
  const { at, game } = await setUp({
    "game/_hpi-explorer/off/b.ufo": { "units/shelved.fbi": "" },
    "game/a.ufo": {
      "gamedata/sidedata.tdf": `[SIDE0]{name=LUMEN;commander=LUMCOM;}[CANBUILD]{[LUMCOM]{${full}}}`,
      "weapons/a.tdf": "[SLAYER]{ID=99;[DAMAGE]{default=1;lumtank=900;}}",
      "scripts/USED.cob": "",
      ...Object.fromEntries(
        Array.from({ length: 30 }, (_, index) => [`units/U${index}.fbi`, `[UNITINFO]{UnitName=U${index};}`]),
      ),
    },
  });
  const { warnings } = await jsonFrom<{ warnings: string[] }>(
    "clone",
    game,
    "LUMTANK",
    "FOX",
    "-t",
    at("fox.ufo"),
  );
  expect(warnings.join()).toMatch(/its list is full.*only the default damage from SLAYER/);
  expect((await runCommand("clone", game, "LUMTANK", "SHELVED", "-t", at("shelved.ufo"))).stderr).toContain(
    "b.ufo, which is not mounted, has a unit SHELVED too",
  );
  for (const [code, cause, ...options] of [
    ["lumcom", "is taken"],
    ["USED", "scripts/USED.cob already"],
    ["my tank", "only the letters"],
    ["A".repeat(16), "15 characters"],
    ["CON", "Windows"],
    ["FOX", "LUMTANK is not a builder", "--builder", "LUMTANK"],
    ["FOX", 'cannot hold ";"', "--name", "a;b"],
    ["FOX", "one of the sources", "-f", "-t", at("game/a.ufo")],
  ])
    expect(
      (await runCommand("clone", game, "LUMTANK", code, "-t", at("no.ufo"), ...options)).stderr,
    ).toContain(cause);
  expect(readdirSync(at(""))).not.toContain("no.ufo");
});

test("a picture becomes what the target's path needs, and only with the game's palette", async () => {
  const { at, game } = await setUp();
  const convert = async (target: string, ...options: string[]) => {
    expect(
      (await runCommand("convert", at("art.png"), "--target", at(target), "--game", game, ...options)).status,
    ).toBe(0);
    return readFileSync(at(target));
  };
  const picture = await convert("unitpics/FOX.pcx", "--dither");
  requireGamePcx(picture);
  expect([parsePcx(picture), parsePcx(await convert("plain.pcx"))]).toMatchObject([
    { width: 96, height: 96 },
    { width: 200 },
  ]);
  const raw = (width: number) => ({ width, encoding: 0, ticks: 10, anchorX: 0 });
  expect(await gafEntriesOf(await convert("FOX_gadget.gaf"))).toMatchObject([
    { name: "FOX", frames: [raw(64), raw(64), raw(64)] },
  ]);
  expect(
    await gafEntriesOf(await convert("textures/a.gaf", "--entry", "rust", "--size", "32x32")),
  ).toMatchObject([{ name: "rust", frames: [raw(32)] }]);
  expect((await runCommand("convert", at("art.png"), "-t", at("guess.pcx"))).stderr).toContain(
    "would be a guess",
  );
  expect(
    (await runCommand("convert", at("art.png"), "-t", at("plain.pcx"), "--game", game)).stderr,
  ).toContain("--force");
  expect((await runCommand("convert", at("art.png"), "-t", at("a.wav"))).stderr).toContain(
    "art.png: it can only become .pcx, .gaf or .png",
  );
});

test("a GAF goes to a folder and back, and other files both ways", async () => {
  const { at, game } = await setUp({
    "in.gaf": BASE["anims/scenery.GAF"],
    "in.pal": BASE["palettes/palette.PAL"],
    "in.cob": BASE["scripts/LUMCOM.COB"],
  });
  for (const [kind, between] of [
    ["gaf", "frames"],
    ["pal", "a.gpl"],
    ["cob", "a.bos"],
  ]) {
    await runCommand("convert", at(`in.${kind}`), "-t", at(between));
    expect((await runCommand("convert", at(between), "-t", at(`out.${kind}`))).status).toBe(0);
    expect(readFileSync(at(`out.${kind}`))).toEqual(readFileSync(at(`in.${kind}`)));
  }
  expect((await runCommand("convert", at("in.gaf"), "-t", at("a.gif"))).stderr).toContain("--entry");
  await runCommand("convert", "objects3d/lumtank.3do", "-t", at("tank.pcx"), "--game", game);
  expect(parsePcx(readFileSync(at("tank.pcx"))).width).toBe(96);
});

test("extract converts in bulk, with a game's palette, and keeps what it cannot convert", async () => {
  const { at, game } = await setUp({
    "mod.ufo": { "anims/a.gaf": BASE["anims/effects.GAF"], "bad.pcx": "text" },
  });
  expect((await runCommand("extract", game, "-t", at("out"), "--convert")).status).toBe(0);
  const files = specOfFolder(at("out"));
  expect(Object.keys(files)).toEqual(
    expect.arrayContaining([
      "unitpics/LUMCOM.png",
      "objects3d/LUMCOM.glb",
      "scripts/LUMCOM.BOS",
      "scripts/LUMCOM.COB.bos",
      "anims/effects/index.json",
      "units/LUMCOM.FBI",
      "sounds/ready.wav",
    ]),
  );
  expect(readPicture(files["maps/Twin Isles.png"] as Uint8Array).width).toBeGreaterThan(500);
  const { status, stderr } = await runCommand(
    "extract",
    at("mod.ufo"),
    "-t",
    at("mod"),
    "--convert",
    "--gif",
    "--game",
    game,
  );
  expect([status, stderr.includes("greys"), stderr]).toEqual([
    1,
    false,
    expect.stringContaining("bad.pcx is left as it is"),
  ]);
  expect(
    Object.keys(specOfFolder(at("mod")))
      .map((path) => path.slice(-3))
      .sort(),
  ).toEqual(["gif", "gif", "pcx"]);
});
