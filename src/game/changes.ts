import type { MergedFiles } from "../layering/merged-files.ts";
import type { Game } from "../layering/mount-game.ts";
import type { Copy } from "../layering/source.ts";
import type { DefinitionKind } from "./definition-files.ts";
import { listedName, type Definition, type NamedDefinitions } from "./definitions.ts";

/** `before` is absent for a new path, and `after` for one that is gone. */
export interface PathChange {
  path: string;
  before?: Copy;
  after?: Copy;
}

export interface DefinitionChange {
  kind: DefinitionKind;
  name: string;
  before?: Definition;
  after?: Definition;
}

function keysOfBoth(before: Map<string, unknown>, after: Map<string, unknown>): string[] {
  return [...before.keys(), ...[...after.keys()].filter((key) => !before.has(key))];
}

/** The paths whose winner is another file. */
export function changedPaths(before: MergedFiles, after: MergedFiles): PathChange[] {
  const winnerIn = (files: MergedFiles, key: string): Copy | undefined => files.byKey.get(key)?.copies[0];
  return keysOfBoth(before.byKey, after.byKey)
    .filter((key) => winnerIn(before, key)?.file !== winnerIn(after, key)?.file)
    .sort()
    .map((key) => {
      const change = { before: winnerIn(before, key), after: winnerIn(after, key) };
      return { path: (change.after ?? change.before)?.file.path ?? key, ...change };
    });
}

/** The names whose winner is another section. */
export function changedDefinitions(
  before: Map<string, NamedDefinitions>,
  after: Map<string, NamedDefinitions>,
): DefinitionChange[] {
  return keysOfBoth(before, after).flatMap((key) => {
    const change = { before: before.get(key)?.winner, after: after.get(key)?.winner };
    const shown = change.after ?? change.before;
    const isSame =
      change.before?.copy.file === change.after?.copy.file && change.before?.line === change.after?.line;
    return shown && !isSame ? [{ kind: shown.kind, name: listedName(shown), ...change }] : [];
  });
}

export function describeDefinitionChange({ kind, name, before, after }: DefinitionChange): string {
  const place = (definition?: Definition): string =>
    definition ? `${definition.copy.file.path} of ${definition.copy.source.name}` : "nowhere";
  return `The ${kind} ${name} would come from ${place(after)}, not from ${place(before)}.`;
}

/** How a game with trials or a draft differs from the folder on disk, in a clause each. */
export function describeWhatIfs(onDisk: Game, game: Game): string[] {
  const namesOnDisk = new Map(onDisk.sources.map(({ id, name }) => [id, name]));
  const off = new Set(game.off);
  return game.sources.flatMap((source) => {
    const name = namesOnDisk.get(source.id);
    if (name === undefined) return off.has(source) ? [] : `the draft ${source.name} is installed`;
    if (off.has(source)) return `${name} is off`;
    return name === source.name ? [] : `${name} is named ${source.name}`;
  });
}
