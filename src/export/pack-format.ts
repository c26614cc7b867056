import { HpiError } from "../bytes/error.ts";
import type { PlainFile } from "../formats/hapi/archive.ts";
import { resolvePackOptions, type PackOptions } from "../formats/hapi/write-archive.ts";
import { gameOfFiles } from "../layering/game-of-files.ts";
import type { Profile } from "../layering/profiles.ts";

/** The options with the format of the game that the files are for. `usual` is for files that do not tell. */
export async function withFormatFor(
  files: readonly PlainFile[],
  options: PackOptions,
  usual?: Profile["game"],
): Promise<Required<PackOptions>> {
  if (options.format || ((await gameOfFiles(files)) ?? usual) !== "kingdoms")
    return resolvePackOptions(options);
  if (options.method === "lz77" || options.key)
    throw new HpiError(
      "bad-option",
      "these files are for Kingdoms, whose version 2 archives have no LZ77 and no key; leave that option out, or ask for the format v1",
    );
  return resolvePackOptions({ ...options, format: "v2" });
}
