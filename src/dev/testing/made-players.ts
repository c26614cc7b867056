// Two players' game folders, for tests of what a lobby makes of them.
import type { Contents, FolderSpec } from "./game-folders.ts";
import { plainMap } from "./made-art.ts";
import { fbi, unit } from "./made-games.ts";

export function map(name: string, gravity = 112): Contents {
  return {
    [`maps/${name}.ota`]: `[GlobalHeader]{gravity=${gravity};[Schema 0]{Type=Network 1;}}`,
    [`maps/${name}.tnt`]: plainMap(),
  };
}

export const BASE: Contents = {
  ...unit("LAB"),
  ...unit("HAM", { Weapon1: "GUN" }),
  "units/HAM.ovr": "[A]{}",
  "weapons/guns.tdf": "[GUN]{ID=1;}",
  ...map("Isle"),
};

export const AIR: Contents = {
  ...unit("JET", { Weapon1: "BOMB" }),
  ...unit("KITE", { Weapon1: "BOMB" }),
  ...unit("BLIMP"),
  "weapons/air.tdf": "[BOMB]{ID=2;}",
};

export const MINE: FolderSpec = { "totala1.hpi": BASE, "air.ufo": AIR };

/** `e2e/fixtures/first-release-fingerprint.json` was saved of this by the first release. */
export const FRIEND: FolderSpec = {
  ...MINE,
  "air-tweak.ufo": { "weapons/air.tdf": "[OTHER]{ID=2;}" },
  "0-drop.ufo": { "units/BLIMP.fbi": fbi("BLIMP", { Copyright: "me" }) },
  "maps.ufo": map("Moon"),
  "scripts/LAB.cob": "loose",
};
