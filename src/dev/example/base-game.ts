import { writeModel } from "../../formats/3do/write-model.ts";
import { writeBmp } from "../../formats/bmp/write-bmp.ts";
import { writeGaf } from "../../formats/gaf/write-gaf.ts";
import type { FileInMemory } from "../../formats/hapi/pack-files.ts";
import { writePalette } from "../../formats/pal/write-palette.ts";
import { writePcx } from "../../formats/pcx/write-pcx.ts";
import { numbered, writeTdf, type TdfDraft } from "../../formats/tdf/write-tdf.ts";
import { PALETTE } from "./art/colours.ts";
import { islandMap, isletSection, MAP_FEATURES, START_POSITIONS } from "./art/islands.ts";
import { shell, wreck } from "./art/machines.ts";
import { assemble } from "./art/solids.ts";
import { soundFiles } from "./art/sounds.ts";
import { blast, planet, scenery, splash } from "./art/sprites.ts";
import { LOGOS, TEXTURES } from "./art/textures.ts";
import { filesOf } from "./files-of.ts";
import { BADGER, BEACON, unitButton, unitFiles, WARDEN, WISP } from "./units.ts";
import { cannon, explosion, laser } from "./weapons.ts";

const BUILDABLE = [BADGER, BEACON, WISP];

export function baseFiles(): FileInMemory[] {
  return [...[WARDEN, ...BUILDABLE].flatMap(unitFiles), ...ruleFiles(), ...artFiles()];
}

export function mapFiles(): FileInMemory[] {
  return [
    mapDefinition(20),
    ...filesOf({ "maps/Twin Isles.TNT": islandMap(), "sections/Islet.SCT": isletSection() }),
  ];
}

export function mapDefinition(tidalstrength: number): FileInMemory {
  const starts = START_POSITIONS.map(({ x, z }, index) => ({
    specialwhat: `StartPos${index + 1}`,
    XPos: x,
    ZPos: z,
  }));
  const GlobalHeader = {
    missionname: "Twin Isles",
    missiondescription: "Two wooded islands, joined by a sandy neck",
    numplayers: "2, 4",
    tidalstrength,
    gravity: 112,
    SCHEMACOUNT: 1,
    "Schema 0": {
      Type: "Network 1",
      HumanMetal: 1000,
      HumanEnergy: 1000,
      specials: numbered("special", starts),
    },
  };
  return { path: "maps/Twin Isles.OTA", bytes: writeTdf({ GlobalHeader }) };
}

function ruleFiles(): FileInMemory[] {
  const features = MAP_FEATURES.map((name): [string, TdfDraft] => [
    name,
    { description: name, filename: "scenery", seqname: name, footprintx: 1, footprintz: 1, blocking: 1 },
  ]);
  const classes = [2, 3].map((size) => ({
    Name: `GROUND${size}`,
    FootprintX: size,
    FootprintZ: size,
    MaxSlope: 18,
  }));
  const builds = BUILDABLE.map(({ id }) => id);
  return filesOf({
    "features/isles/scenery.TDF": writeTdf(Object.fromEntries(features)),
    "gamedata/moveinfo.TDF": writeTdf(numbered("CLASS", classes)),
    "gamedata/sidedata.TDF": writeTdf({
      SIDE0: { name: "LUMEN", nameprefix: "LUM", commander: WARDEN.id },
      CANBUILD: { [WARDEN.id]: numbered("canbuild", builds, 1) },
    }),
    "gamedata/sound.TDF": writeTdf({
      LUMEN_UNIT: { select1: "ready", arrived1: "fanfare", underattack: "alert" },
    }),
    [`guis/${WARDEN.id}1.GUI`]: writeTdf(buildPage(builds)),
    "weapons/weapons.TDF": writeTdf({
      PULSE_LASER: laser(1, "Pulse Laser", 60),
      LIGHT_CANNON: cannon(2, "Light Cannon", 85),
      UNIT_BLAST: explosion(3, "Exploding Unit", 120),
    }),
  });
}

function buildPage(units: string[]): TdfDraft {
  const panel = {
    COMMON: { id: 0, name: "HEADER", xpos: 0, ypos: 128, width: 128, height: 352 },
    totalgadgets: units.length,
  };
  const buttons = units.map((name, slot) => ({
    COMMON: { id: 1, name, xpos: (slot % 2) * 64, ypos: 27 + (slot >> 1) * 64, width: 64, height: 64 },
  }));
  return numbered("GADGET", [panel, ...buttons]);
}

function artFiles(): FileInMemory[] {
  return [
    ...filesOf({
      "anims/effects.GAF": writeGaf([blast(), splash()]),
      [`anims/${WARDEN.id}1.GAF`]: writeGaf(BUILDABLE.map(unitButton)),
      "anims/scenery.GAF": writeGaf(scenery("pine")),
      "bitmaps/title.PCX": writePcx(planet("grass"), PALETTE),
      "bitmaps/desert.BMP": writeBmp(planet("sand"), PALETTE),
      "objects3d/shell.3DO": writeModel(assemble(shell(), 1)),
      "objects3d/wreck.3DO": writeModel(assemble(wreck(), 2)),
      "palettes/palette.PAL": writePalette(PALETTE),
      "textures/logos.GAF": writeGaf(
        Object.entries(LOGOS).map(([name, frames]) => ({ name, frames, ticks: 10 })),
      ),
      "textures/plating.GAF": writeGaf(
        Object.entries(TEXTURES).map(([name, frame]) => ({ name, frames: [frame] })),
      ),
    }),
    ...Object.entries(soundFiles()).map(([name, bytes]) => ({ path: `sounds/${name}.WAV`, bytes })),
  ];
}
