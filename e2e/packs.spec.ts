import { dotsGaf } from "../src/dev/testing/made-art.ts";
import { addOn, section, unit } from "../src/dev/testing/made-games.ts";
import { writeGameWav } from "../src/formats/wav/game-wav.ts";
import { expect, test } from "./app.ts";
import { textsOf, writeFile, writeFolder, writeZip } from "./files.ts";

const BASE = {
  ...unit("LAB", { Builder: 1, SoundCategory: "VOICE" }),
  ...unit("JEEP", { SoundCategory: "VOICE", Objectname: "LAB" }),
  "textures/base.gaf": dotsGaf({ steel: [1], rust: [2] }),
  "sounds/yes.wav": writeGameWav([new Float32Array(100)], 11_025),
  "gamedata/sound.tdf": section("VOICE", { select1: "yes" }),
};

const download = (code: string, range: number, fields = {}) => ({
  ...addOn(code, 0),
  ...unit(code, { Weapon1: "GUN", ...fields }),
  "weapons/weapon.tdf": section("GUN", { ID: 200, range }),
  "readme.txt": code,
});

test("clashing downloads become one pack, without the unit that does not fit", async ({ app }) => {
  const mods = {
    "a.ufo": download("ONE", 1),
    "b.ufo": download("TWO", 2),
    "c.ufo": download("BAD", 3, { Objectname: "gone" }),
  };
  const zip = await writeZip("three.zip", { "d.ufo": download("THREE", 1), "credits.txt": "By D" });
  await app.open(await writeFolder("game", { "totala1.hpi": BASE, ...mods }), zip);
  await app.view("Archives");
  await app.button("Make a pack…").click();
  await expect(app.dialog).toContainText("these do not fit");
  await expect(app.button("Save", app.dialog)).toBeDisabled();
  await app.button("Leave them out").click();
  await expect(app.dialog).toContainText("TWO: the weapon GUN gets the name GUN_2 and ID 255");
  await app.expectAccessible();
  const texts = await textsOf(await app.download(app.button("Save", app.dialog)));
  expect(texts).toMatchObject({
    "docs/a/readme.txt": "ONE",
    "docs/b/readme.txt": "TWO",
    "docs/three/credits.txt": "By D",
  });
  expect(texts["units/TWO.fbi"]).toContain("Weapon1=GUN_2;");
  expect(texts["units/BAD.fbi"]).toBeUndefined();
});

test("a sound and a texture that are changed from a unit's page are that unit's alone", async ({
  app,
  page,
}) => {
  await app.open(await writeFolder("game", { "totala1.hpi": BASE }));
  await app.view("Definitions");
  await page.getByRole("grid").getByRole("link", { name: "JEEP", exact: true }).click();
  await app.button("Sound…").click();
  await expect(app.dialog).toContainText("LAB uses it too");
  await app.expectAccessible();
  await app.pick(
    app.button("Choose a sound file…"),
    await writeFile("new.wav", writeGameWav([new Float32Array(300)], 11_025)),
  );
  await app.button("Convert", app.dialog).click();
  await expect(app.messages).toContainText("a new sound for JEEP");

  await page.getByRole("link", { name: "objects3d/LAB.3do" }).click();
  await app.button("Swap the texture steel").click();
  await page.keyboard.type("rust\n");
  await expect(app.messages).toContainText("Gave JEEP a model of its own");
  await app.view("Draft");
  expect(Object.keys(await textsOf(await app.export())).sort()).toEqual([
    "gamedata/sound.tdf",
    "objects3d/LAB_2.3do",
    "sounds/yes_2.wav",
    "units/JEEP.fbi",
  ]);
});
