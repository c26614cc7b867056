import { compareText, raiseCase } from "../bytes/letter-case.ts";
import { byteOrderKey } from "../bytes/text.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { LOOSE_NAME, type Source } from "./source.ts";

/** Sorted by a key that is worked out once for each item, byte by byte. */
export function sortedBy<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  return items
    .map((item) => ({ item, key: byteOrderKey(keyOf(item)) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ item }) => item);
}

/** As the game lists files on disk: each folder by upper-cased name. Names that differ only in case keep a fixed order. */
export function inLooseOrder<F extends { path: string }>(files: readonly F[]): F[] {
  return sortedBy(files, ({ path }) => `${raiseCase(path).replaceAll("/", "\x01")}\0${path}`);
}

export function looseSource(files: readonly GameFile[]): Source {
  return { id: "loose", kind: "loose", name: LOOSE_NAME, files: inLooseOrder(files) };
}
