// Tells the two games' files apart where no archive's version does.
import { Cursor } from "../bytes/cursor.ts";
import { ignoringBadInput } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { extensionOf } from "../bytes/paths.ts";
import { decodeText } from "../bytes/text.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { contentsOf } from "../formats/hapi/entry-source.ts";
import { TNT_VERSION } from "../formats/tnt/tnt.ts";
import { SILENT_JOB } from "../jobs/job.ts";
import { isInGameFolder } from "./game-names.ts";
import { openingAsNeeded } from "./lazy-files.ts";
import type { Profile } from "./profiles.ts";
import { inLooseOrder } from "./sort-order.ts";

type Game = Profile["game"];

const FILES_READ_PER_KIND = 3;
const HEAD_BYTES = 16 * 1024;
const KINGDOMS_PATH =
  /^(unitscb|canbuild|canbuildcb|translate|ais|anims\/buildpic|gamedata\/soundclasses)\/|\.(kmp|taf)$/;
const KINGDOMS_SIDE = /^objects3d\/(ara|tar|ver|zon|cre|lif|mon|npc)/;

/** By extension, the surest first. */
const SIGNS: Record<string, (head: Uint8Array) => Game | undefined> = {
  fbi(head) {
    const text = decodeText(head);
    if (/\bbuildcost(metal|energy)\s*=/i.test(text)) return "ta";
    return /\b(buildcost|damagecategory|mogrium\w+)\s*=|\[weapon[123]\]/i.test(text) ? "kingdoms" : undefined;
  },
  tnt: (head) => gameOfVersion(head, TNT_VERSION),
  cob: (head) => gameOfVersion(head, { ta: 4, kingdoms: 6 }),
};

function gameOfVersion(head: Uint8Array, versions: Record<Game, number>): Game | undefined {
  const version = new Cursor(head).u32();
  return (["ta", "kingdoms"] as const).find((game) => versions[game] === version);
}

/** Undefined where nothing tells, as with sounds alone. */
export async function gameOfFiles(files: readonly GameFile[]): Promise<Game | undefined> {
  const content = files.filter(({ path }) => isInGameFolder(path));
  for (const [extension, gameOf] of Object.entries(SIGNS)) {
    const ofKind = inLooseOrder(content.filter(({ path }) => extensionOf(path) === extension));
    let tried = 0;
    for (const file of ofKind) {
      // Opened here, or the whole drop would be read again for each lazy file.
      const size = await openingAsNeeded(() => file.size, SILENT_JOB);
      if (size === 0) continue;
      if (++tried > FILES_READ_PER_KIND) break;
      const game = await ignoringBadInput(async () =>
        gameOf(await contentsOf(file).read(0, Math.min(size, HEAD_BYTES))),
      );
      if (game) return game;
    }
  }
  return hasKingdomsNames(content.map(({ path }) => foldCase(path))) ? "kingdoms" : undefined;
}

/** Both games have models and pictures, but only Kingdoms reads JPEG, and its models are named for its sides. */
function hasKingdomsNames(keys: readonly string[]): boolean {
  const models = keys.filter((key) => extensionOf(key) === "3do");
  const pictures = keys.filter((key) => key.startsWith("anims/"));
  return (
    keys.some((key) => KINGDOMS_PATH.test(key)) ||
    (models.length > 2 && models.every((key) => KINGDOMS_SIDE.test(key))) ||
    (pictures.length > 0 && pictures.every((key) => extensionOf(key) === "jpg"))
  );
}
