import type { Work } from "../../formats/hapi/runner.ts";
import type { Install } from "../../game/install.ts";
import { nameOfCopy } from "../../layering/source.ts";
import { listOf } from "../../wording/format.ts";
import { namesOf, type RawFinding } from "../finding.ts";
import { realLosses } from "../real-losses.ts";

const CONTENTS = {
  "sidedata.tdf": "sides and build lists",
  "sound.tdf": "sound categories",
  "moveinfo.tdf": "movement classes",
};

export async function findReplacedGamedata({ game, isStock }: Install, work: Work): Promise<RawFinding[]> {
  const found: RawFinding[] = [];
  for (const [name, contents] of Object.entries(CONTENTS)) {
    const copies = game.files.find(`${game.profile.folders.gamedata}/${name}`)?.copies ?? [];
    const ofMods = copies.filter(({ source, twin }) => twin === 0 && !isStock(source));
    if (ofMods.length < 2) continue;
    const [winner] = copies;
    const lost = await realLosses(
      ofMods.filter((copy) => copy !== winner),
      game.files,
      work,
    );
    if (lost.length === 0) continue;
    const losers = lost.map(({ source }) => source);
    found.push({
      subject: name,
      severity: "warning",
      message: `The game reads only ${nameOfCopy(winner)} and merges nothing, so the ${contents} of ${listOf(namesOf(losers))} are lost.`,
      advice: "Keep one of these mods, or merge their files by hand in an archive that mounts above them.",
      places: [winner, ...lost].map((copy) => ({ copy })),
      explains: losers,
    });
  }
  return found;
}
