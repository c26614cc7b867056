import { readdirSync, statSync } from "node:fs";
import { foldCase } from "../bytes/letter-case.ts";
import { getOrCreate } from "../collections/collections.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { diskFile } from "./list-folder.ts";

/** Finds files on disk as Windows would, in any letter case. Paths have "/". Each folder is listed once. */
export function caselessFinder(): (path: string) => InputFile | undefined {
  const [listings, files] = [new Map<string, Map<string, string>>(), new Map<string, InputFile | null>()];

  function spelling(folder: string, name: string): string {
    const names = getOrCreate(listings, folder, () => {
      const found = attempt(() => readdirSync(folder || ".")) ?? [];
      return new Map([
        ...found.map((each) => [foldCase(each), each] as const),
        ...found.map((each) => [each, each] as const),
      ]);
    });
    return names.get(name) ?? names.get(foldCase(name)) ?? name;
  }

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
