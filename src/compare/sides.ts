import { getOrCreate } from "../collections/collections.ts";
import { MergedFiles } from "../layering/merged-files.ts";
import type { MountedGame } from "../layering/mount-game.ts";
import type { Fingerprint } from "./fingerprint.ts";

export interface GameSide {
  label: string;
  game: MountedGame;
}

/** One of the two things that are compared. */
export type Side = GameSide | { label: string; fingerprint: Fingerprint };

export interface Labels {
  before: string;
  after: string;
}

/** Two versions of a mod often have one name. */
export function labelsOf(before: Side, after: Side): Labels {
  return before.label === after.label
    ? { before: `${before.label} (first)`, after: `${after.label} (second)` }
    : { before: before.label, after: after.label };
}

/** `top`'s files over all of `base`'s, whatever the archives are named. */
export function laidOver(base: MountedGame, top: MountedGame): MountedGame {
  const layers = [...top.layers, ...base.layers.filter(({ source }) => !top.files.sources.includes(source))];
  const sources = layers.map(({ source }) => source);
  return { ...base, layers, sources, files: new MergedFiles(sources) };
}

/** The items of two lists side by side, in the order of their keys. */
export function pairUp<T>(
  before: Iterable<T>,
  after: Iterable<T>,
  keyOf: (item: T) => string,
): [before?: T, after?: T][] {
  const pairs = new Map<string, [T?, T?]>();
  for (const item of before) pairs.set(keyOf(item), [item]);
  for (const item of after) getOrCreate(pairs, keyOf(item), (): [T?, T?] => [])[1] = item;
  return [...pairs.keys()].sort().map((key) => pairs.get(key) as [T?, T?]);
}
