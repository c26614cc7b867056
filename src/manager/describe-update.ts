// What differs between two versions of a mod, in the things that a player counts.
import { foldCase } from "../bytes/letter-case.ts";
import { distinct } from "../collections/collections.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { findIdentical } from "../formats/hapi/compare-files.ts";
import type { Work } from "../jobs/work.ts";
import { openSource, type InputFile } from "../layering/open-sources.ts";
import { countOf } from "../wording/format.ts";

/** By path without case. The first archive that has a path is taken to win it. */
async function contentsOf(archives: readonly InputFile[]): Promise<Map<string, GameFile>> {
  let files: GameFile[] = [];
  for (const archive of archives.toReversed()) files = files.concat((await openSource(archive)).files);
  return new Map(files.map((file) => [foldCase(file.path), file]));
}

/** Such as "3 units changed" and "1 map added". Other files are counted only where there are none of those. */
export async function describeUpdate(
  before: readonly InputFile[],
  after: readonly InputFile[],
  work: Work,
): Promise<string[]> {
  const [old, now] = [await contentsOf(before), await contentsOf(after)];
  const shared = [...now.keys()].filter((key) => old.has(key));
  const same = await findIdentical(
    shared,
    (key) => [old.get(key) as GameFile, now.get(key) as GameFile],
    work,
  );
  const changes = {
    changed: shared.filter((key) => !same.has(key)),
    added: [...now.keys()].filter((key) => !old.has(key)),
    removed: [...old.keys()].filter((key) => !now.has(key)),
  };
  const counted = (noun: string, nameOf: (key: string) => string | undefined): string[] =>
    Object.entries(changes).flatMap(([how, keys]) => {
      const { length } = distinct(keys.flatMap((key) => nameOf(key) ?? []));
      return length > 0 ? `${countOf(length, noun)} ${how}` : [];
    });
  const things = [
    ...counted("unit", (key) => /([^/]+)\.fbi$/.exec(key)?.[1]),
    ...counted("map", (key) => /^maps\/([^/]+)\.(ota|tnt)$/.exec(key)?.[1]),
  ];
  return things.length > 0 ? things : counted("file", (key) => key);
}
