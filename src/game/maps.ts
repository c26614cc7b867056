import { baseName, withoutExtension } from "../bytes/paths.ts";
import { mapSchemas, type MapSchema } from "../formats/tdf/ota.ts";
import { cachedAsync } from "../jobs/result-cache.ts";
import type { Work } from "../jobs/work.ts";
import type { Copy } from "../layering/source.ts";
import { readTextFiles, type TextFile } from "./documents.ts";
import type { LoadedGame } from "./loaded-game.ts";
import { nameOfTarget, terrainOf } from "./references.ts";

/** A map's OTA, with the terrain of its name. */
export interface GameMap extends TextFile {
  name: string;
  terrain?: Copy;
  schemas: MapSchema[];
}

export function isMapFile(path: string): boolean {
  return /^maps\/[^/]*\.(ota|tnt)$/i.test(path);
}

export const readMaps = cachedAsync(
  async ({ game: { files } }: LoadedGame, work: Work): Promise<GameMap[]> => {
    const otas = files
      .listing(({ key }) => isMapFile(key) && key.endsWith(".ota"), "maps")
      .filter(({ file }) => file.size > 0);
    return (await readTextFiles(otas, work)).map(({ copy, document }) => ({
      copy,
      document,
      name: withoutExtension(baseName(copy.file.path)),
      terrain: files.winner(nameOfTarget(terrainOf(copy.file.path))),
      schemas: mapSchemas(document),
    }));
  },
);
