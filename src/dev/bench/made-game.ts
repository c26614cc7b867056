// Game folders of any size, with made-up names and small files.
import { encodeText } from "../../bytes/text.ts";
import { packFiles, type FileInMemory } from "../../formats/hapi/pack-files.ts";
import { writeFolder } from "./disk-data.ts";

/** Holds a sixth of all files. */
export const CROWDED_FOLDER = "unitpics";

const KINDS = ["anims/*.gaf", "objects3d/*.3do", "scripts/*.cob", "sounds/*.wav", "textures/*.gaf"];
const SYLLABLES = "Arm Cor Bul Dra Fla Gat Haw Jam Kro Lev Mav Nuk Pee Rai Sol Tor Vam".split(" ");
/** Of its files, how many an archive also takes over from the one before it. */
const OVERRIDDEN_SHARE = 0.1;

/** Names come in no order, as they do across a collection. */
function pathOf(index: number): string {
  const name =
    [7, 59, 601].map((step) => SYLLABLES[Math.floor((index * 7919) / step) % 17]).join("") + String(index);
  const kind = KINDS.at(index % 6);
  return kind ? kind.replace("*", `set${index % 97}/${name}`) : `${CROWDED_FOLDER}/${name}.pcx`;
}

export function madeFiles(start: number, end: number): FileInMemory[] {
  return Array.from({ length: end - start }, (_, offset) => {
    const path = pathOf(start + offset);
    return { path, bytes: encodeText(path.padEnd(500, ".")) };
  });
}

/** `files` is the number of different paths. */
export async function writeGame(folder: string, archives: number, files: number): Promise<string> {
  const share = files / archives;
  for (let index = 0; index < archives; index++) {
    const start = Math.max(Math.round((index - OVERRIDDEN_SHARE) * share), 0);
    const bytes = await packFiles(madeFiles(start, Math.round((index + 1) * share)), { method: "stored" });
    writeFolder(folder, [{ path: `mod${index}.ufo`, bytes }]);
  }
  return folder;
}

export function writeLooseGame(folder: string, files: number): string {
  return writeFolder(folder, madeFiles(0, files));
}

export function gamePaths(files: number): string[] {
  return Array.from({ length: files }, (_, index) => pathOf(index));
}
