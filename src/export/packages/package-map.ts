import { foldCase } from "../../bytes/letter-case.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import { readMaps } from "../../game/maps.ts";
import { usagesOfMap } from "../../game/reference-graph.ts";
import type { Work } from "../../jobs/work.ts";
import type { Copy } from "../../layering/source.ts";
import { addCopy, addWholeFiles, startPackage } from "./mod-package.ts";
import { addFeatures } from "./package-definitions.ts";

/** What the maps among these copies need beside them: the OTA or the terrain, features and their art. */
export async function companionsOfMaps(
  loaded: LoadedGame,
  copies: readonly Copy[],
  work: Work,
): Promise<GameFile[]> {
  const picked = new Set(copies.map(({ file }) => file));
  const companions = new Map<string, GameFile>();
  for (const map of await readMaps(loaded, work)) {
    if (![map.copy, map.terrain].some((copy) => copy && picked.has(copy.file))) continue;
    const packaging = await startPackage(
      map.name,
      loaded,
      await usagesOfMap(map, loaded.game.profile, work),
      work,
    );
    packaging.needed = packaging.needed.filter(({ copy }) => !picked.has(copy.file));
    addCopy(packaging, "terrain", map.copy);
    await addWholeFiles(packaging);
    await addFeatures(packaging, "maps");
    for (const [key, { file }] of packaging.files) companions.set(key, file);
  }
  for (const { path } of picked) companions.delete(foldCase(path));
  return [...companions.values()];
}
