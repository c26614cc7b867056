import { extensionOf } from "../../bytes/paths.ts";
import { writeGaf } from "../../formats/gaf/write-gaf.ts";
import { packFiles, type FileInMemory } from "../../formats/hapi/pack-files.ts";
import { TRAILER } from "../../formats/hapi/trailer.ts";
import { writePcx } from "../../formats/pcx/write-pcx.ts";
import { writeTdf, writeText } from "../../formats/tdf/write-tdf.ts";
import { PALETTE } from "./art/colours.ts";
import { soundFiles } from "./art/sounds.ts";
import { planet, scenery } from "./art/sprites.ts";
import { baseFiles, mapDefinition, mapFiles } from "./base-game.ts";
import { filesOf } from "./files-of.ts";
import {
  BADGER,
  BULWARK,
  HORNET,
  MAYFLY,
  menuEntry,
  SUNFLOWER,
  unitDefinition,
  unitFiles,
  unitPicture,
  WARDEN,
} from "./units.ts";
import { cannon, laser } from "./weapons.ts";

export const EXAMPLE_FOLDER = "Example game";

const FIXED_DATE = Date.UTC(1999, 5, 25) / 1000;
const CONTESTED = { weaponId: 40, button: 1 };

const README = `A made-up game folder for HPI Explorer. Its art, sounds and units are all generated.

These things are wrong with it on purpose:
- Bulwark.ufo and Hornets.ufo use the same weapon ID and the same menu button.
- The Mayfly of Hornets.ufo has a Copyright line that the game refuses.
- Every file of Old balance.ufo is hidden by another archive.
- winter.hpi is the eleventh .hpi, so it mounts late; its snowy trees lose.
- Red planet.ufo has no trailer, Backup holds an archive that is never looked for,
  and kingdoms.hpi is for another game.
`;

const BRIEFINGS = [
  "Land on the western isle and raise a Beacon.",
  "Send a Wisp across the shallows.",
  "Hold the beach until the tide turns.",
  "Clear the pines from the northern ridge.",
  "Escort three Badgers to the sandbar.",
  "Reclaim the wrecks before the enemy does.",
  "Take the eastern summit.",
  "Bring the Warden home.",
];

/** The example game folder, with paths from its top. */
export async function exampleFiles(): Promise<FileInMemory[]> {
  const redPlanet = await packFiles(filesOf({ "bitmaps/title.PCX": writePcx(planet("red"), PALETTE) }));
  const kingdomsNote = {
    path: "about.txt",
    bytes: writeText("In the format of TA: Kingdoms.\n"),
    date: FIXED_DATE,
  };
  const archives = await Promise.all(
    Object.entries(archiveContents()).map(async ([path, files]) => ({
      path,
      bytes: await packFiles(files, { method: extensionOf(path) === "hpi" ? "zlib" : "lz77" }),
    })),
  );
  return [
    ...archives,
    ...filesOf({
      "Red planet.ufo": redPlanet.subarray(0, -TRAILER.length),
      "kingdoms.hpi": await packFiles([kingdomsNote], { format: "v2" }),
      "readme.txt": writeText(README),
    }),
    mapDefinition(28),
    unitPicture(BADGER, 1),
  ];
}

/** Valid files for a fuzzer to start from: the smallest with each extension, every WAV and every kind of frame. */
export function assetSamples(): FileInMemory[] {
  const files = [...baseFiles(), ...mapFiles()].sort((a, b) => a.bytes.length - b.bytes.length);
  return files.filter(
    ({ path }, index) =>
      /^sounds\/|^anims\/effects|^textures\/plating/.test(path) ||
      files.findIndex((other) => extensionOf(other.path) === extensionOf(path)) === index,
  );
}

function archiveContents(): Record<string, FileInMemory[]> {
  // With maps.hpi and totala1.hpi, these fill the ten slots.
  const missions = BRIEFINGS.map((briefing, index): [string, FileInMemory[]] => [
    `mission${index + 1}.hpi`,
    filesOf({ [`camps/briefs/mission${index + 1}.txt`]: writeText(`${briefing}\n`) }),
  ]);
  return {
    "totala1.hpi": baseFiles(),
    "maps.hpi": mapFiles(),
    ...Object.fromEntries(missions),
    "winter.hpi": filesOf({
      "anims/scenery.GAF": writeGaf(scenery("snow")),
      "bitmaps/winter.PCX": writePcx(planet("snow"), PALETTE),
    }),
    "rev31.gp3": [unitDefinition({ ...WARDEN, health: 3500 }, "The patch toughens the commander.")],
    "sunrise.ccx": [...unitFiles(SUNFLOWER), menuEntry(SUNFLOWER, 0)],
    "Bulwark.ufo": [
      ...unitFiles(BULWARK),
      menuEntry(BULWARK, CONTESTED.button),
      unitDefinition({ ...BADGER, metal: 110, health: 1050 }, "Cheaper, to make a better escort."),
      ...unitFiles({ ...BADGER, shape: BULWARK.shape }).filter(({ path }) =>
        /^(objects3d|scripts)\//.test(path),
      ),
      ...filesOf({
        "weapons/bulwark.TDF": writeTdf({ SIEGE_CANNON: cannon(CONTESTED.weaponId, "Siege Cannon", 310) }),
        "sounds/cannon.WAV": soundFiles().cannon,
      }),
    ],
    "Hornets.ufo": [
      ...[HORNET, MAYFLY].flatMap(unitFiles),
      menuEntry(HORNET, CONTESTED.button),
      menuEntry(MAYFLY, 2),
      ...filesOf({ "weapons/hornets.TDF": writeTdf({ STINGER: laser(CONTESTED.weaponId, "Stinger", 35) }) }),
    ],
    "Old balance.ufo": [
      unitDefinition({ ...WARDEN, health: 5000 }),
      unitDefinition({ ...BADGER, metal: 180 }),
    ],
    "Backup/Bulwark 1.0.ufo": [unitDefinition({ ...BULWARK, metal: 600 })],
  };
}
