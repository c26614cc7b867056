// A base game with any number of add-on units, made from the example's.
import { decodeText, encodeText } from "../../bytes/text.ts";
import { packFiles, type FileInMemory } from "../../formats/hapi/pack-files.ts";
import { numbered, writeTdf } from "../../formats/tdf/write-tdf.ts";
import { baseFiles } from "../example/base-game.ts";
import { BADGER, menuEntry, unitDefinition, unitFiles } from "../example/units.ts";
import { cannon } from "../example/weapons.ts";
import { writeFolder } from "./disk-data.ts";

const UNITS_IN_AN_ARCHIVE = 10;
/** Brings a definition to the 70 or so fields of a real one. */
const FURTHER_FIELDS = numbered("FurtherField", Array<string>(45).fill("1000"));

export function unitId(index: number): string {
  return `UNIT${String(index).padStart(4, "0")}`;
}

/** Gives the number of different paths. As in a real collection, weapon IDs and menu buttons clash. */
export async function writeUnitGame(folder: string, units: number): Promise<number> {
  const art = unitFiles(BADGER).filter(({ path }) => !path.startsWith("units/"));

  function filesOfUnit(index: number): FileInMemory[] {
    const id = unitId(index);
    const unit = { ...BADGER, id, traits: { ...BADGER.traits, ...FURTHER_FIELDS, Weapon1: `${id}_GUN` } };
    return [
      unitDefinition(unit),
      menuEntry(unit, index % 6),
      { path: `weapons/${id}.TDF`, bytes: writeTdf({ [`${id}_GUN`]: cannon(4 + (index % 250), "Gun", 90) }) },
      ...art.map(({ path, bytes }) => ({
        path: path.replace(BADGER.id, id),
        bytes: path.endsWith(".TDF") ? encodeText(decodeText(bytes).replace(BADGER.id, id)) : bytes,
      })),
    ];
  }

  let paths = 0;
  async function write(path: string, files: FileInMemory[]): Promise<void> {
    paths += files.length;
    writeFolder(folder, [{ path, bytes: await packFiles(files) }]);
  }
  await write("totala1.hpi", baseFiles());
  for (let first = 0; first < units; first += UNITS_IN_AN_ARCHIVE) {
    const files = Array.from({ length: UNITS_IN_AN_ARCHIVE }, (_, offset) => filesOfUnit(first + offset));
    await write(`${unitId(first)}.ufo`, files.flat());
  }
  return paths;
}
