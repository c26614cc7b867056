import { ignoringBadInput } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import type { GafListing } from "../formats/gaf/gaf.ts";
import { cachedAsync } from "../jobs/result-cache.ts";
import type { Work } from "../jobs/work.ts";
import { MergedFiles } from "../layering/merged-files.ts";
import type { Copy } from "../layering/source.ts";
import { gafListing } from "./gaf-files.ts";
import { isTextureFile } from "./references.ts";

export interface TexturePlace {
  copy: Copy;
  entry: GafListing;
}

/** Every entry of `textures/*.gaf` by its name in lower case. Of two with one name, the first listed is taken. */
export const textureIndex = cachedAsync(async (files: MergedFiles, work: Work) => {
  const index = new Map<string, TexturePlace>();
  for (const copy of files.listing(({ key }) => isTextureFile(key), "textures")) {
    for (const entry of (await ignoringBadInput(() => gafListing(copy.file, work))) ?? []) {
      const name = foldCase(entry.name);
      if (entry.frameCount > 0 && !index.has(name)) index.set(name, { copy, entry });
    }
  }
  return index;
});
