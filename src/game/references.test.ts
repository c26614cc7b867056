import { describe, expect, it } from "vitest";
import { encodeText } from "../bytes/text.ts";
import { workspaceOf } from "../dev/testing/game-folders.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { parseTdf } from "../formats/tdf/tdf.ts";
import { PROFILES, STOCK } from "../layering/profiles.ts";
import { loadGame } from "./loaded-game.ts";
import { referencesOfSection, referrerOf, targetKey, type Referrer, type Target } from "./references.ts";
import { findTarget } from "./target-finder.ts";

const ZERO = PROFILES.find(({ id }) => id === "zero")!;

function targetsOf(referrer: Referrer, body: string, profile = STOCK) {
  const [section] = parseTdf(encodeText(`[X]{${body}}`)).sections;
  return referencesOfSection(referrer, section, profile).map(({ target }) => targetKey(target));
}

describe("references", () => {
  it("derives a unit's files from its name, under the profile's folders", () => {
    expect(targetsOf("unit", "UNITNAME=Tank; SoundCategory=Tracks;", ZERO)).toEqual([
      "zunits/tank.fbi",
      "scripts/tank.cob",
      "zunitpic/tank.pcx",
      "objects3d/tank.3do",
      "sound-category:zgamedat/sound.tdf:tracks",
    ]);
  });

  it("takes the model from Objectname, and the script still from UnitName", () => {
    const targets = targetsOf("unit", "UnitName=Tank; Objectname=Hull;");
    expect(targets.filter((key) => /3do|cob/.test(key))).toEqual(["scripts/tank.cob", "objects3d/hull.3do"]);
  });

  it("counts the last of a repeated key, and no empty value", () => {
    expect(targetsOf("unit", "Weapon1=A; weapon1=B; Weapon2=C; Weapon2=;")).toEqual(["weapon:b"]);
  });

  it("pairs an entry with its own GAF", () => {
    expect(targetsOf("weapon", "explosionart=x; waterexplosiongaf=fx; waterexplosionart=splash;")).toEqual([
      "anims/fx.gaf",
      "gaf-entry:anims/fx.gaf:splash",
    ]);
  });

  it("takes no caption for a sound", () => {
    expect(targetsOf("sound-category", "cant1=no; cant1text=Cannot;")).toEqual(["sounds/no.wav"]);
  });

  it("knows a file's sections by its path", () => {
    const paths = ["Download/a.TDF", "gamedata/SOUND.tdf", "units/a.fbi", "download/old/a.tdf"];
    expect(paths.map((path) => referrerOf(path, STOCK))).toEqual([
      "menu-entry",
      "sound-category",
      "unit",
      undefined,
    ]);
  });

  it("finds names inside files", async () => {
    const path = "gamedata/moveinfo.tdf";
    const { game } = await workspaceOf({ "a.ufo": { [path]: "[CLASS0]\n{\nName=Boat4;\n}" } });
    const loaded = await loadGame(game, INLINE_WORK);
    const find = (target: Target) => findTarget(target, loaded, INLINE_WORK);
    expect(await find({ kind: "movement-class", path, name: "BOAT4" })).toMatchObject({ line: 3 });
    expect(await find({ kind: "movement-class", path, name: "CLASS0" })).toBeUndefined();
  });
});
