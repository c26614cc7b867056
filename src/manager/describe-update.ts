// What differs between two versions of a mod, in the things that a player counts.
import { foldCase, raiseCase } from "../bytes/letter-case.ts";
import { extensionOf } from "../bytes/paths.ts";
import { distinct } from "../collections/collections.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { findIdentical } from "../formats/hapi/compare-files.ts";
import type { Work } from "../jobs/work.ts";
import { openSource, type InputFile } from "../layering/open-sources.ts";
import { sortedBy } from "../layering/sort-order.ts";
import { countOf } from "../wording/format.ts";
import { archiveNameOf } from "./folder-paths.ts";

const MOUNT_ORDER = ["gp3", "ccx", "ufo", "hpi"];

/** By path without case: the file that wins it among these archives. */
export async function winnersAmong(archives: readonly InputFile[]): Promise<Map<string, GameFile>> {
  const inOrder = sortedBy(
    archives,
    ({ path }) => `${MOUNT_ORDER.indexOf(extensionOf(path))}${raiseCase(archiveNameOf(path))}`,
  );
  const contents = new Map<string, GameFile>();
  for (const archive of inOrder.reverse())
    for (const file of (await openSource(archive)).files) contents.set(foldCase(file.path), file);
  return contents;
}

/** Such as "3 units changed" and "1 map added". Other files are counted only where there are none of those. */
export async function describeUpdate(
  before: readonly InputFile[],
  after: readonly InputFile[],
  work: Work,
): Promise<string[]> {
  const [old, now] = [await winnersAmong(before), await winnersAmong(after)];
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
