// Game folders of any size: the example's base game, copies of one of its units, and small files with made-up names.
import assert from "node:assert/strict";
import { foldCase } from "../../bytes/letter-case.ts";
import { decodeText, encodeText } from "../../bytes/text.ts";
import { packFiles, type FileInMemory } from "../../formats/hapi/pack-files.ts";
import { numbered, writeTdf } from "../../formats/tdf/write-tdf.ts";
import { baseFiles } from "../example/base-game.ts";
import { BADGER, menuEntry, unitDefinition, unitFiles } from "../example/units.ts";
import { cannon } from "../example/weapons.ts";
import { writeFolder } from "./disk-data.ts";

export interface GameSize {
  archives: number;
  /** The number of different paths. */
  files: number;
  units: number;
}

export const GAME_SIZES = {
  install: { archives: 30, files: 30_000, units: 500 },
  collection: { archives: 2000, files: 66_000, units: 2000 },
  tenfold: { archives: 300, files: 300_000, units: 5000 },
} satisfies Record<string, GameSize>;

/** Holds a sixth of the small files. */
export const LARGE_FOLDER = "bitmaps";

const KINDS = ["anims/*.gaf", "objects3d/*.3do", "scripts/*.cob", "sounds/*.wav", "textures/*.gaf"];
const SYLLABLES = "Arm Cor Bul Dra Fla Gat Haw Jam Kro Lev Mav Nuk Pee Rai Sol Tor Vam".split(" ");
/** Of its small files, how many an archive also takes over from the one before it. */
const OVERRIDDEN_SHARE = 0.1;
/** Brings a definition to the 70 or so fields of a real one. */
const FURTHER_FIELDS = numbered("FurtherField", Array<string>(45).fill("1000"));

function range(start: number, end: number): number[] {
  return Array.from({ length: Math.round(end) - Math.round(start) }, (_, index) => Math.round(start) + index);
}

/** Names come in no order, as they do across a collection. */
function smallFile(index: number): FileInMemory {
  const name =
    [7, 59, 601].map((step) => SYLLABLES[Math.floor((index * 7919) / step) % 17]).join("") + String(index);
  const path = KINDS.at(index % 6)?.replace("*", `set${index % 97}/${name}`) ?? `${LARGE_FOLDER}/${name}.pcx`;
  return { path, bytes: encodeText(path.padEnd(500, ".")) };
}

export function unitId(index: number): string {
  return `UNIT${String(index).padStart(4, "0")}`;
}

function weaponId(unitIndex: number): number {
  return 4 + (unitIndex % 250);
}

/** As in a real collection, weapon IDs and menu buttons clash. */
function filesOfUnit(index: number, art: FileInMemory[]): FileInMemory[] {
  const id = unitId(index);
  const unit = { ...BADGER, id, traits: { ...BADGER.traits, ...FURTHER_FIELDS, Weapon1: `${id}_GUN` } };
  return [
    unitDefinition(unit),
    menuEntry(unit, index % 6),
    { path: `weapons/${id}.TDF`, bytes: writeTdf({ [`${id}_GUN`]: cannon(weaponId(index), "Gun", 90) }) },
    ...art.map(({ path, bytes }) => ({
      path: path.replace(BADGER.id, id),
      bytes: path.endsWith(".TDF") ? encodeText(decodeText(bytes).replace(BADGER.id, id)) : bytes,
    })),
  ];
}

/** Writes totala1.hpi, mod1.ufo, mod2.ufo and so on. Gives the paths, in the order of the tree. */
export async function writeGame(folder: string, { archives, files, units }: GameSize): Promise<string[]> {
  const base = baseFiles();
  const art = unitFiles(BADGER).filter(({ path }) => !path.startsWith("units/"));
  const addedUnits = units - base.filter(({ path }) => path.startsWith("units/")).length;
  const smallFiles = files - base.length - addedUnits * filesOfUnit(0, art).length;
  const [unitShare, fileShare] = [addedUnits / archives, smallFiles / archives];
  const paths = new Map<string, string>();
  for (const index of range(0, archives)) {
    const contents = [
      ...(index === 0 ? base : []),
      ...range(index * unitShare, (index + 1) * unitShare).flatMap((unit) => filesOfUnit(unit, art)),
      ...range(Math.max(index - OVERRIDDEN_SHARE, 0) * fileShare, (index + 1) * fileShare).map(smallFile),
    ];
    for (const { path } of contents) paths.set(foldCase(path), path);
    writeFolder(folder, [
      { path: index === 0 ? "totala1.hpi" : `mod${index}.ufo`, bytes: await packFiles(contents) },
    ]);
  }
  assert.equal(paths.size, files);
  return [...paths.keys()].sort().map((key) => paths.get(key) as string);
}

export function smallFilesOf(count: number): FileInMemory[] {
  return range(0, count).map(smallFile);
}
