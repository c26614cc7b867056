import { foldCase } from "../bytes/text.ts";
import { MergedFiles, type KingdomsRule } from "./merged-files.ts";
import { orderArchives, type Layer, type MountOrder } from "./mount-order.ts";
import { detectProfile, type Profile } from "./profiles.ts";
import type { Source } from "./source.ts";

export interface Settings {
  /** Detected from the archives where it is absent. */
  profile?: Profile;
  discScan: boolean;
  rule: KingdomsRule;
}

export const DEFAULT_SETTINGS: Settings = { discScan: true, rule: "name" };

/** What-ifs, by source id. Nothing on disk changes. */
export interface Trials {
  off: string[];
  names: Record<string, string>;
}

export const NO_TRIALS: Trials = { off: [], names: {} };

/** What a game would see of a folder. */
export interface Game extends MountOrder {
  readonly profile: Profile;
  readonly detectedProfile: Profile;
  readonly settings: Settings;
  /** Every source under the name that it has after the trials, mounted or not. */
  readonly sources: readonly Source[];
  /** Switched off in a trial, or replaced by a planned archive of the same name. */
  readonly off: readonly Source[];
  readonly files: MergedFiles;
}

export function mountGame(opened: readonly Source[], settings = DEFAULT_SETTINGS, trials = NO_TRIALS): Game {
  const detectedProfile = detectProfile(opened.filter((source) => source.kind === "archive"));
  const profile = settings.profile ?? detectedProfile;
  const sources = opened.map((source) =>
    Object.hasOwn(trials.names, source.id) ? { ...source, name: trials.names[source.id] } : source,
  );

  const offIds = new Set(trials.off);
  const planned = sources.filter((source) => source.kind === "draft" && !offIds.has(source.id));
  const isReplaced = (source: Source): boolean =>
    source.kind === "archive" &&
    !source.onDisc &&
    planned.some(({ name }) => foldCase(name) === foldCase(source.name));
  const isOff = (source: Source): boolean => offIds.has(source.id) || isReplaced(source);
  const present = sources.filter((source) => !isOff(source));

  const archives = present.filter((source) => source.kind !== "loose");
  const { layers: mounted, skipped } = orderArchives(archives, profile, settings.discScan);
  const loose = present.filter((source) => source.kind === "loose");
  const layers = [...loose.map((source): Layer => ({ source, group: "loose" })), ...mounted];

  // A lone archive always opens for browsing.
  const isLone = sources.filter((source) => source.kind !== "draft").length === 1;
  const browsed = isLone ? skipped.find(({ source }) => source.inspection?.archive) : undefined;
  if (browsed) layers.push({ source: browsed.source, group: "browsed" });

  const files = new MergedFiles(
    layers.map((layer) => layer.source),
    profile.game === "kingdoms" ? settings.rule : undefined,
  );
  return { profile, detectedProfile, settings, sources, layers, skipped, off: sources.filter(isOff), files };
}

/** The same game with one more archive in its folder. */
export function withArchive(game: Game, archive: Source): Game {
  const isOther = ({ id }: Source): boolean => id !== archive.id;
  const switchedOff = game.off.filter(isOther).map((source) => source.id);
  return mountGame(
    [...game.sources.filter(isOther), archive],
    { ...game.settings, profile: game.profile },
    { off: switchedOff, names: {} },
  );
}

export function layerOf(game: Game, source: Source): Layer | undefined {
  return game.layers.find((layer) => layer.source === source);
}
