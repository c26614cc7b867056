import { readdirSync, statSync } from "node:fs";
import { getOrCreate } from "../collections/collections.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { diskFile } from "./list-folder.ts";

/** How a folder spells a name, which is the name itself where the folder lacks it. Each folder is listed once. */
export function caselessSpelling(): (folder: string, name: string) => string {
  const listings = new Map<string, Map<string, string>>();
  return (folder, name) => {
    const names = getOrCreate(listings, folder, () => {
      const found = namesIn(folder || ".");
      return new Map([
        ...found.map((each) => [twinKey(each), each] as const),
        ...found.map((each) => [each, each] as const),
      ]);
    });
    return names.get(name) ?? names.get(twinKey(name)) ?? name;
  };
}

function twinKey(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

/** None, where the folder cannot be listed. */
export function namesIn(folder: string): string[] {
  return attempt(() => readdirSync(folder)) ?? [];
}

/** Finds files on disk as Windows would, in any letter case. Paths have "/". */
export function caselessFinder(): (path: string) => InputFile | undefined {
  const [spelling, files] = [caselessSpelling(), new Map<string, InputFile | null>()];
  return (path) =>
    getOrCreate(files, path, () => {
      const place = path
        .split("/")
        .reduce((folder, name) => `${folder}${spelling(folder, name)}/`, "")
        .slice(0, -1);
      const stats = attempt(() => statSync(place));
      return stats?.isFile() ? diskFile(place, place, stats) : null;
    }) ?? undefined;
}

/** What cannot be reached is not found. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
